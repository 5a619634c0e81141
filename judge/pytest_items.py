"""The checks of `judge verify`, each as one pytest test."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from judge.diagnosis import diagnose
from judge.errors import JudgeError
from judge.execution import MissingToolchain, load_languages, require_toolchain
from judge.files import label
from judge.grading import verification
from judge.grading.engine import grade_one
from judge.grading.grader import Grader
from judge.grading.options import Options, default_jobs
from judge.grading.solution_files import kept_solutions
from judge.grading.solution_run import Submission
from judge.problems.problem import Problem
from judge.problems.workspace import Workspace
from judge.reports.result_text import detail_lines
from judge.suites.suite import StoredCase, Suite, load_suite, require_cases
from judge.text import harmless, one_line


class WorkspaceTests:
    """Adds the problems to whatever else pytest collects, so that `testpaths` cannot hide them."""

    def __init__(self, root: Path) -> None:
        self.workspace = Workspace(root)
        try:
            own, known = self.workspace.own_names(), self.workspace.names()
        except JudgeError as error:
            raise pytest.UsageError(harmless(error)) from None
        # A workspace may hold solutions or cases for a built-in problem.
        self.names = [
            name
            for name in known
            if name in own or any((root / part / name).is_dir() for part in ("cases", "solutions"))
        ]
        if not self.names:
            raise pytest.UsageError(
                f"{harmless(root)} has no references, cases or solutions of any problem. "
                "Name the workspace with --judge-workspace=DIR."
            )

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session) and report.passed:
            report.result += [
                ProblemTests.from_parent(
                    collector, name=name, nodeid=f"judge/{name}", workspace=self.workspace
                )
                for name in self.names
            ]
        return report


class ProblemTests(pytest.Collector):
    def __init__(self, *, workspace: Workspace, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.workspace = workspace
        self.seeded: dict[str, dict[str, str]] = {}  # by family, then by case
        self.add_marker("judge")

    @cached_property
    def problem(self) -> Problem:
        return self.workspace.problem(self.name)

    @cached_property
    def suite(self) -> Suite:
        return require_cases(load_suite(self.workspace, self.problem.name), self.name)

    @cached_property
    def graders(self) -> dict[str, Grader]:
        make = partial(verification.gate_grader, self.workspace, self.problem, self.suite, Options())
        return {kind: make(kind) for kind in ("accepted", "wrong")}

    def collect(self) -> Iterator[pytest.Item]:
        try:
            for name, path, check in self._checks():
                yield CheckItem.from_parent(self, name=one_line(name), path=path, check=check)
        except JudgeError as error:
            raise self.CollectError(harmless(error)) from None

    def _checks(self) -> Iterator[tuple[str, Path, Callable[[], str | None]]]:
        root, languages = self.workspace.root, load_languages(self.workspace.root)
        cases = [case for case in self.suite.cases if case.path.is_relative_to(root / "cases")]
        for case in cases:
            yield f"case[{case.name}]", case.path, partial(self._case_fault, case)
        if cases:
            yield "suite[sharp]", self.problem.path, self._bluntness
        for kind in ("accepted", "wrong"):
            if not (root / "solutions" / self.name / kind).exists():
                continue
            kept = kept_solutions(self.workspace, self.name, kind, languages)
            for path in kept.programs:
                yield f"{kind}[{path.name}]", path, partial(self._solution_fault, kind, path)
            for each in kept.ungraded:
                yield f"{kind}[{each.path.name}]", each.path, partial(pytest.skip, harmless(each.reason))

    def _case_fault(self, case: StoredCase) -> str | None:
        if case.family not in self.seeded:
            family = replace(self.suite, cases=tuple(c for c in self.suite.cases if c.family == case.family))
            self.seeded[case.family] = verification.regenerated(self.workspace, self.problem, family)
        return verification.case_fault(
            self.workspace, self.problem, case, self.seeded[case.family].get(case.name)
        )[0]

    def _bluntness(self) -> str | None:
        ranges = [
            verification.as_counted(self.workspace, self.problem, case, self.graders["wrong"].expected(case))
            for case in self.suite.cases
        ]
        checks = verification.sharpness(
            verification.Verification(self.name, self.suite.origin), ranges, enforce=True
        )
        return "\n".join(check.detail for check in checks if check.status == "failed")

    def _solution_fault(self, kind: str, path: Path) -> str | None:
        languages = load_languages(self.workspace.root)
        try:
            require_toolchain(path, languages)
        except MissingToolchain as error:
            pytest.skip(harmless(error))
        # Under xdist the other cores have tests of their own.
        jobs = 1 if hasattr(self.config, "workerinput") else default_jobs()
        options = Options(jobs=jobs, fail_fast=kind == "wrong")
        result = grade_one(Submission(path, self.graders[kind], languages), options)
        fault = verification.solution_fault(kind, result)
        result = diagnose(self.graders[kind], result) if fault else result
        return fault and "\n".join([fault, *(detail_lines(result) if result.failure else ())])


class CheckItem(pytest.Item):
    def __init__(self, *, check: Callable[[], str | None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.check = check

    def runtest(self) -> None:
        try:
            fault = self.check()
        except JudgeError as error:
            fault = f"judge: {error}"
        if fault:
            pytest.fail(harmless(f"{label(self.path)}: {fault}"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid.removeprefix("judge/")
