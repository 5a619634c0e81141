"""`run --watch`: a round of grading after each save, for the solutions that it changed."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from judge.cli.run_round import RoundOptions, grade_somewhere, looked_into, report, submissions_for
from judge.cli.saves import Saves, Stamps, Superseded, stamps_of
from judge.cli.shared import here
from judge.cli.streams import stdout_error
from judge.errors import JudgeError
from judge.execution import Language, language_of, load_languages, sources_of
from judge.execution.command import language_for
from judge.folders import list_files
from judge.grading.engine import Listener
from judge.grading.results import CaseResult, SolutionResult, Ungraded
from judge.grading.solution_files import find_solutions
from judge.grading.solution_run import Submission
from judge.reports.console import say, warn
from judge.reports.terminal import badge, show_solution
from judge.suites.file_pairs import pair_files
from judge.suites.manifest import FILE_NAME
from judge.text import one_line

# Some editors move the old file away before they write the new one.
_MISSING_SECONDS = 0.5
# Each is looked at five times a second.
_MOST_OUTSIDE_FILES = 2000


def watch_and_grade(request: RoundOptions) -> None:
    """Ends by an interrupt, when nobody reads on, or by an error in the first round."""
    watch = _Watch(request)
    while not stdout_error():
        watch.round()
        say(f"\n[{time.strftime('%H:%M:%S')}] Saved.")


class _Watch:
    def __init__(self, request: RoundOptions) -> None:
        self.request = request
        self.submissions: list[Submission] = []
        self.ungraded: list[Ungraded] = []
        self.listed: list[Path] | None = None
        self.setting: Stamps = {}  # of the files that the graders came from
        self.graded: dict[Path, tuple[Stamps, SolutionResult]] = {}
        self.last_failures: dict[Path, str] = {}
        self.is_first = True
        self.collect()

    def round(self) -> None:
        """Grade, then wait for a save."""
        deadline = time.monotonic() + _MISSING_SECONDS
        while not all(map(Path.exists, self.request.solutions)) and time.monotonic() < deadline:
            time.sleep(0.01)
        folders, fault = stamps_of(self.folders()), None
        if not self.is_first and self.needs_collecting():
            try:
                self.collect()
            except JudgeError as error:
                fault = error
        sources = {
            each.path: stamps_of(self.files_of(each.path, each.languages)) for each in self.submissions
        }
        used = {path: stamp for stamps in (self.setting, *sources.values()) for path, stamp in stamps.items()}
        seen = self.survey() if fault else set(used)
        files = stamps_of({*used, *seen}) if fault else used
        with Saves(files, folders, lambda: self.survey() != seen) as saves, suppress(Superseded):
            try:
                if fault:
                    raise fault
                self.grade(sources, saves)
            except JudgeError as error:
                if self.is_first:
                    raise
                warn(f"judge: {error}")
            finally:
                self.is_first = False
            say("Watching for saves. Ctrl-C stops.")
            if not stdout_error():
                saves.wait()

    def collect(self) -> None:
        # Stamps are taken before files are read, so that a save in between still counts.
        self.listed, listed, earlier = None, self.listing(), stamps_of(self.grader_files())
        self.submissions, self.ungraded = submissions_for(self.request)
        setting = {path: earlier.get(path, stamp) for path, stamp in stamps_of(self.grader_files()).items()}
        if setting != self.setting:
            self.graded.clear()
        self.listed, self.setting = listed, setting

    def needs_collecting(self) -> bool:
        # The problem of a solution that did not build is not known yet.
        untold = any(not each.grader.cases for each in self.submissions)
        return untold or self.listing() != self.listed or stamps_of(self.grader_files()) != self.setting

    def listing(self) -> list[Path]:
        try:
            languages = load_languages(here().root)
            return find_solutions(self.request.solutions, languages, self.request.options.command).programs
        except (JudgeError, OSError):
            return []

    def grader_files(self) -> list[Path]:
        graders = {each.grader for each in self.submissions}
        cases = [
            path for grader in graders for folder in grader.suite.folders for path in _case_files(folder)
        ]
        return [
            here().root / "judge.toml",
            *cases,
            *(path.absolute() for grader in graders for path in grader.files()),
        ]

    def folders(self) -> set[Path]:
        """Where a new solution, module or case may appear."""
        trees = {*filter(Path.is_dir, self.request.solutions)}
        trees |= {folder for each in self.submissions for folder in each.grader.suite.folders}
        below = {Path(folder) for tree in trees for folder, _, _ in os.walk(tree)}
        return trees | below | {path.parent for path in self.request.solutions}

    def survey(self) -> set[Path]:
        """All files that a round would read now."""
        languages = self.submissions[0].languages
        return {
            *self.grader_files(),
            *(file for path in self.listing() for file in self.files_of(path, languages)),
        }

    def files_of(self, solution: Path, languages: Mapping[str, Language]) -> list[Path]:
        """With the link that may lead to it, and what its command or judge.toml lets it read."""
        request = self.request
        if not request.options.command and not language_of(solution, languages):
            return [solution]
        readable = map(Path, language_for(solution, languages, request.options.command).readable)
        outside = (
            file for path in readable for file in (list_files(path).files if path.is_dir() else [path])
        )
        reports = {path.resolve() for path in (request.json, request.junit, request.html) if path}
        watched = islice((file for file in outside if file.resolve() not in reports), _MOST_OUTSIDE_FILES)
        return [solution, *sources_of(solution, languages), *watched]

    def grade(self, sources: dict[Path, Stamps], saves: Saves) -> None:
        stale = [
            each
            for each in self.submissions
            if each.path not in self.graded or self.graded[each.path][0] != sources[each.path]
        ]
        alone = len(stale) == 1
        first = self.last_failures.get(stale[0].path) if alone else None
        results: dict[int, SolutionResult] = {}
        told: list[str] = []

        def on_case(index: int, case: CaseResult) -> None:
            """Tell the first verdict at once, and the first failure too."""
            is_news = case.verdict != "AC" or case.name == first or not (told or first)
            if alone and is_news and set(told) <= {"AC", "NV"} and case.verdict not in told:
                told.append(case.verdict)
                _show_early(case, case.name == first)

        request = replace(self.request, options=replace(self.request.options, first=first))
        with saves.interrupting():
            if stale:
                grade_somewhere(request, stale, Listener(results.__setitem__, on_case))
            for index, result in results.items():
                if result.failure:
                    self.last_failures[stale[index].path] = result.failure.result.name
                elif result.passed:
                    self.last_failures.pop(stale[index].path, None)
            if alone:
                results[0] = looked_into(request, stale[0], results[0])
        self.graded |= {each.path: (sources[each.path], results[at]) for at, each in enumerate(stale)}
        if alone and len(self.submissions) > 1:
            show_solution(results[0])
        report(
            request,
            [self.graded[each.path][1] for each in self.submissions],
            self.submissions,
            self.ungraded,
        )


def _case_files(folder: Path) -> list[Path]:
    """A solution or a report may lie among them."""
    files = [path.relative_to(folder) for path in list_files(folder).files]
    pairs = [path for pair in pair_files(files).answers.items() for path in pair if path]
    return [
        folder / path for path in (*pairs, *(p for p in files if p.suffix == ".yaml" or p.name == FILE_NAME))
    ]


def _show_early(case: CaseResult, failed_before: bool) -> None:
    passed = case.verdict == "AC"
    rest = case.detail if not passed else "which failed last time" if failed_before else "and going on"
    print(badge(f"{case.verdict:<3}", passed), one_line(f"on {case.name}, {rest}"), flush=True)
