"""The regression gate: are the stored cases what they should be, and do they tell right from wrong?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from judge.authoring.generator_version import generator_version
from judge.authoring.suite_writer import check_sample
from judge.comparison.compare import compare
from judge.comparison.expected import ENOUGH_JUDGED, Expected
from judge.drawing.family_inputs import families_of, generate
from judge.drawing.generator_source import generator_warning
from judge.drawing.strength import Strength, alike_share, measure, telling_first
from judge.errors import AuthorError, InputError, JudgeError, UsageError
from judge.execution import MissingToolchain, load_languages, require_toolchain
from judge.files import label, read_text
from judge.grading.engine import Listener, grade
from judge.grading.grader import Grader, check_answer, is_answer, make_grader, summary
from judge.grading.options import Options
from judge.grading.results import SolutionResult, share_judged
from judge.grading.solution_files import kept_solutions, misplaced_solutions
from judge.grading.solution_run import Submission
from judge.mutants.runners import mutant_runner_for
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.workspace import Workspace
from judge.references.solving import solve
from judge.suites.family_names import KILLERS, SAMPLE
from judge.suites.manifest import FILE_NAME
from judge.suites.suite import StoredCase, Suite, load_suite, require_cases

# Past these shares of advisory cases, or of cells with a widened range, a suite tests too little.
# A case with excused cells counts as advisory by their share.
MAX_ADVISORY_SHARE = 0.25
MAX_WIDENED_SHARE = 0.25
MAX_ALIKE_SHARE, _ENOUGH_CASES = 0.5, 5

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Check:
    kind: str  # case, suite, accepted or wrong
    name: str
    status: str  # passed, failed or skipped
    detail: str = ""
    lacks_evidence: bool = False  # it failed only for want of a verdict


@dataclass
class Verification:
    problem: str
    origin: str
    checks: list[Check] = field(default_factory=list)
    solutions: list[SolutionResult] = field(default_factory=list)
    advisory_share: float = 0
    excused_share: float = 0  # the mean, over all cases, of the share of their cells
    widened_share: float = 0  # the mean, over the cases that count, of the share of their cells
    strength: Strength | None = None
    alike_share: float = 0
    other_version: int = 0  # generated cases whose seeds mean nothing to this generator
    warnings: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return all(check.status != "failed" for check in self.checks)

    @property
    def verdict(self) -> str:
        failed = [check for check in self.checks if check.status == "failed"]
        return "AC" if not failed else "NV" if all(each.lacks_evidence for each in failed) else "WA"


def _check(kind: str, name: str, fault: str | None, *, lacks_evidence: bool = False) -> Check:
    return Check(kind, name, "failed" if fault else "passed", fault or "", bool(fault) and lacks_evidence)


def problems_to_verify(
    workspace: Workspace, names: Sequence[str] | None, cases: Path | None
) -> list[Problem]:
    """Without names: the problems that the folder of suites, or else the workspace, has files for."""
    if cases is None and not names:
        own, folders = workspace.own_names(), [workspace.root / each for each in ("cases", "solutions")]
        names = [n for n in workspace.names() if n in own or any((each / n).is_dir() for each in folders)]
    if cases is not None and not names:
        found = [name for name in workspace.names() if (cases / name).is_dir()]
        names = found or [name for name in workspace.names() if name == cases.resolve().name]
        if not names:
            raise UsageError(f"there are no cases for any known problem in {label(cases)}. Name the problem.")
    return workspace.chosen(names)


def ownerless_files(workspace: Workspace, cases: Path | None) -> list[Path]:
    """What belongs to no problem, and so is never checked, as after a renaming."""
    names, root = workspace.names(), workspace.root
    parents = [cases] if cases else [root / "cases", root / "solutions"]
    folders = (folder for parent in parents for folder in sorted(parent.glob("[!.]*/")))
    found = [
        each for each in folders if any((each / part).exists() for part in (FILE_NAME, "accepted", "wrong"))
    ]
    for folder, mark in (("references", "problem = Problem("), ("generators", "@family")):
        found += (path for path in sorted(root.glob(f"{folder}/*.py")) if mark in read_text(path))
    return [path for path in found if path.name.removesuffix(".py") not in names]


def verify(
    workspace: Workspace,
    problem: Problem,
    cases: Path | None,
    options: Options,
    progress: Progress = lambda *_: None,
    least_strength: float = 0,
) -> Verification:
    suite = require_cases(load_suite(workspace, problem.name, cases), problem.name)
    report = Verification(problem.name, suite.origin)
    seeded = regenerated(workspace, problem, suite)
    generated = [case.entry for case in suite.cases if case.entry and case.entry.seed is not None]
    report.other_version = sum(each.generator != generator_version(workspace, problem) for each in generated)
    ranges: list[Expected] = []
    for done, case in enumerate(suite.cases):
        progress(done, len(suite.cases))
        fault, expected = case_fault(workspace, problem, case, seeded.get(case.name))
        report.checks.append(_check("case", case.name, fault))
        if expected:
            ranges.append(as_counted(workspace, problem, case, expected))
    cases_hold = report.passed
    report.checks += [Check("suite", "files", "skipped", note) for note in suite.notes]
    report.checks += () if suite.bare else _faulty_new_samples(workspace, problem, suite)
    report.checks += sharpness(report, ranges, enforce=not suite.bare)
    report.alike_share = alike_share(ranges)
    if report.alike_share > MAX_ALIKE_SHARE and len(suite.cases) >= _ENOUGH_CASES:
        report.warnings.append(
            f"{report.alike_share:.0%} of the answers are alike, so most inputs test little. "
            "Set `typical` values, or write a generator"
        )
    # The stored cases hold without their generator, which may not even run on this machine.
    with suppress(JudgeError):
        report.warnings += filter(None, [generator_warning(problem)])
    report.strength = _strength(problem, suite) if cases_hold else None
    if least_strength and cases_hold:
        report.checks.append(_check("suite", "strength", _weakness(report.strength, least_strength)))
    # A user's own folder is not expected to catch every wrong solution.
    if not suite.bare and cases_hold:
        _grade_solutions(workspace, problem, suite, options, report, progress)
    return report


def _strength(problem: Problem, suite: Suite) -> Strength | None:
    if (runner := mutant_runner_for(problem)) is None:
        return None
    found, others = (
        telling_first(
            problem, ((case.family, case.input) for case in suite.cases if (case.family == KILLERS) == wanted)
        )
        for wanted in (True, False)
    )
    strength = measure(runner, found, others)
    return strength if strength.mutants else None


def _weakness(strength: Strength | None, least: float) -> str | None:
    if strength is None:
        return "it cannot be measured, since the reference has no mutants"
    return (
        f"{strength.share:.1%} of the mutants are killed, below {least:.1%}"
        if strength.share < least
        else None
    )


def _faulty_new_samples(workspace: Workspace, problem: Problem, suite: Suite) -> Iterator[Check]:
    """Those that the statement has gained since the suite was made."""
    stored = {case.entry.index for case in suite.cases if case.entry and case.family == SAMPLE}
    for index, sample in enumerate(statement_of(workspace, problem.name).samples):
        if index not in stored:
            try:
                check_sample(workspace, solve(problem, read_case(problem, sample.input)), index)
            except (AuthorError, InputError) as error:
                yield Check("suite", f"sample {index + 1}", "failed", str(error))


def regenerated(workspace: Workspace, problem: Problem, suite: Suite) -> dict[str, str]:
    """Return what its seed gives, or "" for nothing, for each case that this version generated."""
    version = generator_version(workspace, problem)
    listed = (case.entry for case in suite.cases if case.entry)
    entries = [entry for entry in listed if entry.seed is not None and entry.generator == version]
    families = families_of(workspace, problem) if entries else {}
    entries = [
        each for each in entries if each.family not in families or families[each.family].is_regenerated
    ]
    texts: dict[str, str] = {}
    for name, seed in dict.fromkeys((entry.family, entry.seed) for entry in entries):
        wanted = {entry.index: entry.name for entry in entries if (entry.family, entry.seed) == (name, seed)}
        count = max(wanted) + 1
        made = generate(problem, families[name], seed or 0, count) if name in families else iter(())
        texts |= dict.fromkeys(wanted.values(), "")
        texts |= {
            wanted[at]: write_case(problem, case)
            for at, case in enumerate(islice(made, count))
            if at in wanted
        }
    return texts


def case_fault(
    workspace: Workspace, problem: Problem, case: StoredCase, seeded: str | None
) -> tuple[str | None, Expected | None]:
    if case.damage:
        return case.damage, None
    try:
        parsed = read_case(problem, case.input, label(case.path))
    except InputError as error:
        return f"the input is not valid: {error}", None
    solved = solve(problem, parsed)
    expected = solved.expected()
    if not solved.is_reproducible:
        return "floats and high precision disagree, which is a fault of the judge", expected
    if case.entry is None:
        return check_answer(expected, case), expected
    if not is_answer(problem, expected, case.answer or ""):
        alone = Expected(expected.answer, expected.runs, expected.marks, cuts_words=expected.cuts_words)
        wrong = compare(alone, case.answer or "").mismatch
        where = f" at {summary(wrong)} (stored {wrong.got!r}, recomputed {wrong.answer!r})" if wrong else ""
        # gen leaves an added case alone, so it does not mend this one.
        renew = ". To renew it, delete its .ans and run `judge gen`" if case.entry.seed is None else ""
        return f"the answer has drifted{where}{renew}", expected
    if seeded is not None and seeded != case.input:
        return f"the family {case.family} no longer gives this input for seed {case.entry.seed}", expected
    if case.entry.generator == generator_version(workspace, problem):
        advisory_at = {each for each in solved.precisions if solved.unjudged(each).advisory}
        if case.entry.advisory.keys() != advisory_at:
            return "the precisions at which it is advisory have drifted", expected
    if case.family == SAMPLE and case.entry.index < len(statement_of(workspace, problem.name).samples):
        try:
            check_sample(workspace, solved, case.entry.index)
        except AuthorError as error:
            return str(error), expected
    return None, expected


def sharpness(report: Verification, ranges: list[Expected], *, enforce: bool) -> Iterator[Check]:
    counting = [each for each in ranges if not each.advisory]
    report.advisory_share = 1 - len(counting) / len(ranges) if ranges else 0
    report.excused_share = sum(len(each.excused) / max(each.word_count, 1) for each in ranges) / max(
        len(ranges), 1
    )
    shares = [_widened(each) / max(each.word_count, 1) for each in counting]
    report.widened_share = sum(shares) / max(len(shares), 1)
    reason = next(filter(None, (each.advisory or each.excuse for each in ranges)), "")
    is_unjudged = share_judged([each.judged for each in ranges]) < ENOUGH_JUDGED
    advice = (
        "Tighten the input's bounds, print fewer decimals, or give such inputs a small family of their own"
    )
    for name, share, limit, what in (
        (
            "advisory",
            report.advisory_share + report.excused_share,
            MAX_ADVISORY_SHARE,
            f"of the suite is not judged{reason and f', since {reason}'}",
        ),
        ("widened", report.widened_share, MAX_WIDENED_SHARE, "of the cells have a widened range"),
    ):
        fault = (
            f"{share:.0%} {what}, and over {limit:.0%} blunts the suite. {advice}" if share > limit else None
        )
        if enforce or (is_unjudged and ranges and name == "advisory"):
            yield _check("suite", name, fault, lacks_evidence=is_unjudged)


def _widened(expected: Expected) -> int:
    """A number that may be written in any way always has a range, so that does not count."""
    words = set(expected.widened).union(*expected.paths)
    return sum(expected.place(word).spelling != "any" for word in words)


def _was_advisory(workspace: Workspace, problem: Problem, case: StoredCase) -> bool:
    """For the version that stored it. Tighter ranges must not turn a gate red before the next `gen`."""
    entry = case.entry
    return bool(
        entry
        and problem.precision in entry.advisory
        and entry.generator != generator_version(workspace, problem)
    )


def as_counted(workspace: Workspace, problem: Problem, case: StoredCase, expected: Expected) -> Expected:
    return replace(expected, widened={}, paths=()) if _was_advisory(workspace, problem, case) else expected


def gate_grader(workspace: Workspace, problem: Problem, suite: Suite, options: Options, kind: str) -> Grader:
    """For the solutions that are kept as "accepted", or as "wrong"."""
    cases = tuple(
        each for each in suite.cases if kind == "wrong" or not _was_advisory(workspace, problem, each)
    )
    return make_grader(problem, replace(suite, cases=cases or suite.cases), options)


def _grade_solutions(
    workspace: Workspace,
    problem: Problem,
    suite: Suite,
    options: Options,
    report: Verification,
    progress: Progress,
) -> None:
    languages = load_languages(workspace.root, options.python)
    kinds, submissions = [], []
    for path in misplaced_solutions(workspace, problem.name, languages):
        report.checks.append(Check("suite", label(path), "skipped", "it is in neither accepted/ nor wrong/"))
    for kind in ("accepted", "wrong"):
        grader = gate_grader(workspace, problem, suite, options, kind)
        kept = kept_solutions(workspace, problem.name, kind, languages)
        report.checks += [Check(kind, each.path.name, "skipped", each.reason) for each in kept.ungraded]
        for path in kept.programs:
            try:
                require_toolchain(path, languages, confine=options.confine)
            except MissingToolchain as error:
                report.checks.append(Check(kind, path.name, "skipped", str(error)))
                continue
            kinds.append(kind)
            submissions.append(Submission(path, grader, languages))
    results: dict[int, SolutionResult] = {}

    def on_result(index: int, result: SolutionResult) -> None:
        results[index] = result
        progress(len(results), len(submissions))

    grade(submissions, replace(options, fail_fast=True), Listener(on_result))
    for index, kind in enumerate(kinds):
        result = results[index]
        report.solutions.append(result)
        if kind == "wrong" and result.verdict == "RE" and result.failure and result.failure.result.hint:
            doubt = f"it crashes, perhaps not for its mistake. {result.failure.result.hint}"
            report.checks.append(Check(kind, result.path.name, "skipped", doubt))
        else:
            fault = solution_fault(kind, result)
            report.checks.append(_check(kind, result.path.name, fault, lacks_evidence=result.verdict == "NV"))


def solution_fault(kind: str, result: SolutionResult) -> str | None:
    if result.verdict == "CE":
        return f"it does not build: {result.build_message.strip()}"
    if result.verdict == "NV":
        return f"NV: {result.lack_of_verdict}"
    if kind == "wrong":
        return "it passes every case: strengthen the generators" if result.passed else None
    first = result.failure.result if result.failure else None
    return (
        f"{first.verdict} on {first.name}: {first.detail}{first.hint and f'. {first.hint}'}"
        if first
        else None
    )
