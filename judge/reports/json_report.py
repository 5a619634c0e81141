"""--json. docs/ci.md documents each field; a field is never removed or changed within a format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.files import replacing
from judge.grading.results import CaseResult, SolutionResult, Ungraded

if TYPE_CHECKING:
    from judge.grading.verification import Verification

FORMAT = 1


def _case(case: CaseResult) -> dict[str, Any]:
    plain = {
        name: getattr(case, name)
        for name in ("name", "family", "verdict", "advisory", "cpu_seconds", "memory_mb", "detail")
    }
    plain |= {"excused": case.excused, "excuse": case.excuse, "judged": round(case.judged, 4)}
    if case.hint:
        plain["detail"] += f". {case.hint}"
    if wrong := case.mismatch:
        plain["mismatch"] = {
            name: getattr(wrong, name) for name in ("kind", "line", "cell", "got", "answer", "accepted")
        }
    return plain


def _solution(result: SolutionResult) -> dict[str, Any]:
    return {
        "path": str(result.path),
        "problem": result.problem,
        "language": result.language,
        "precision": result.precision,
        "verdict": result.verdict,
        "judged": round(result.judged, 4),
        "no_verdict": result.lack_of_verdict if result.verdict == "NV" else None,
        "diagnoses": [each.id for each in result.diagnoses],
        "first_failure": result.failure and result.failure.result.name,
        "small_input": result.shrunk and result.shrunk.input,
        "flaky": result.flaky,
        "build_message": result.build_message,
        "total_cases": result.total,
        "cases": list(map(_case, result.cases)),
    }


def _write(path: Path, results: Iterable[SolutionResult], **extra: Any) -> None:
    """One solution is held in memory at a time."""
    with replacing(path) as file:
        file.write(json.dumps({"format": FORMAT, **extra})[:-1] + ', "solutions": [')
        for number, result in enumerate(results):
            file.write(("," if number else "") + "\n" + json.dumps(_solution(result)))
        file.write("\n]}\n")


def write_run_json(
    path: Path,
    results: Iterable[SolutionResult],
    ungraded: Sequence[Ungraded],
    notes: Sequence[str],
    *,
    interrupted: bool,
) -> None:
    left_out = [{"path": str(each.path), "reason": each.reason, "error": each.is_error} for each in ungraded]
    _write(path, results, interrupted=interrupted, not_graded=left_out, notes=notes)


def write_verification_json(path: Path, reports: Sequence[Verification]) -> None:
    problems = [
        {
            "problem": report.problem,
            "passed": report.passed,
            "no_verdict": report.verdict == "NV",
            "advisory_share": round(report.advisory_share, 4),
            "excused_share": round(report.excused_share, 4),
            "widened_share": round(report.widened_share, 4),
            "other_version": report.other_version,
            "alike_share": round(report.alike_share, 4),
            "warnings": report.warnings,
            "strength": report.strength
            and {
                "mutants": report.strength.mutants,
                "killed": report.strength.killed,
                "share": round(report.strength.share, 4),
                "survivors": list(map(vars, report.strength.survivors)),
            },
            "checks": [
                {name: getattr(check, name) for name in ("kind", "name", "status", "detail")}
                for check in report.checks
            ],
        }
        for report in reports
    ]
    solutions = (result for report in reports for result in report.solutions)
    _write(path, solutions, passed=all(report.passed for report in reports), problems=problems)
