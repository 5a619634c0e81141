"""Running a reference and its mutants in plain floats: a formula in this process, and a program confined."""

import ast
import inspect
import json
import marshal
import operator
import sys
import threading
from base64 import b64decode, b64encode
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import prod
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from judge.errors import AuthorError, UsageError
from judge.execution import Limits
from judge.imports import top_level_names
from judge.mutants import faults
from judge.mutants.catalogue import known_mistakes, mutants_of
from judge.mutants.mutant import Mutant
from judge.mutants.probe import Gaps, OutOfWork, Probe, Seen, rounding_gaps
from judge.mutants.syntax import SITES_PER_FILE, Instrumenter, Replacer, numbered
from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import half_away
from judge.numerics.graph import ancestry
from judge.numerics.passes import simulate
from judge.problems.answer_writer import Printable, print_cells
from judge.problems.author_errors import blamed_on
from judge.problems.case import Case
from judge.problems.input_writer import write_case
from judge.problems.printed_digits import rounding_of
from judge.problems.problem import Problem
from judge.problems.trace import Named, node_named, printed_nodes, replace_values, trace
from judge.problems.worked import repeats_of
from judge.references.running import METER, run_hosted, sources, text_of

# Work is counted in operations, and weighted so that a unit takes about a microsecond.
_NODE, _CELL, _COMPILING, _HOSTING, _HOSTED_RUN = 30, 0.03, 4000, 8000, 300
_OBSERVED_SITE, _OBSERVED_OPERATION = 35, 2
_PLAIN_OPERATION, _OPERATIONS = 0.15, {"numpy": 1.2, "fractions": 0.5, "decimal": 0.5}
_QUICK_RUN = 20_000
_MOST_OPERATIONS = 3_000_000
# A mutant that takes this many times as long as the reference is taken to loop.
_PATIENCE, _LEAST_PATIENCE = 10, 2000
_LIMITS = Limits(cpu_seconds=60, memory_mb=2048)


@dataclass
class Run:
    output: Hashable = None  # equal where the texts are; None if it failed
    text: Callable[[], str] = str
    operations: int = 0
    work: float = 0  # of such a run, without observing
    seen: Mapping[int, Seen] = field(default_factory=dict)
    gaps: Mapping[str, Gaps] = field(default_factory=dict)


class Job(NamedTuple):
    case: Case
    mutant: Mutant | None = None
    reference: Run | None = None  # its own run on that input, which limits a mutant's work

    @property
    def most_operations(self) -> int:
        return _LEAST_PATIENCE + _PATIENCE * self.reference.operations if self.reference else _MOST_OPERATIONS


class MutantRunner:
    parameter = ""

    def __init__(self, problem: Problem, sources: Mapping[str, str]) -> None:
        self.problem, self.sources = problem, sources
        self._work, self._metered = 0.0, METER.seconds
        self._runs = 0
        self._codes: dict[Hashable, CodeType] = {}

    @property
    def spent(self) -> float:
        """The work of all runs, with what this thread has spent on the author's programs meanwhile."""
        return self._work + (METER.seconds - self._metered) * 1e6

    @spent.setter
    def spent(self, work: float) -> None:
        self._work, self._metered = work, METER.seconds

    @property
    def is_quick(self) -> bool:
        """As far as the runs so far have shown."""
        return self._runs > 0 and self._work < _QUICK_RUN * self._runs

    def run(self, jobs: Sequence[Job], *, observes: bool = False, with_gaps: bool = True) -> list[Run]:
        raise NotImplementedError

    def mutants(self, runs: Sequence[Run]) -> list[Mutant]:
        """The author's, and those at the places that these runs observed."""
        seen: dict[int, Seen] = {}
        for site, values in (pair for run in runs for pair in run.seen.items()):
            seen[site] = seen.get(site, values).joined(values)
        own = [known_mistakes(self.problem, each) for each in self.problem.mistakes]
        return own + mutants_of(self.sources, seen, self.parameter)

    def _code(self, file: int, mutant: Mutant | None, observes: bool) -> CodeType:
        change = mutant.change if mutant else None
        change = change if change and change.sites[0] // SITES_PER_FILE == file else None
        if (key := (file, change, observes)) not in self._codes:
            name, source = list(self.sources.items())[file]
            tree = self._needed(numbered(source, file)[0])
            path = str(self.problem.path.with_name(Path(name).name))
            try:
                if change:
                    code = change.code.replace("$c,", "_probe.strength,").replace("($c)", "_probe.strength")
                    tree = Replacer(change.sites, code.replace("$", "_faults.")).visit(tree)
                self._codes[key] = Instrumenter(file, observes=observes).compiled(tree, path)
            except SyntaxError:  # a change that cannot stand in this place fails like any other crash
                self._codes[key] = compile("raise SyntaxError", path, "exec")
            self.spent += _COMPILING
        return self._codes[key]

    def _needed(self, tree: ast.Module) -> ast.Module:
        return tree

    def _charge(self, runs: Sequence[Run]) -> None:
        self._runs += len(runs)
        for run in runs:
            observing = _OBSERVED_SITE * len(run.seen) + _OBSERVED_OPERATION * run.operations
            self.spent += run.work + (observing if run.seen else 0)


class FormulaRunner(MutantRunner):
    def __init__(self, problem: Problem) -> None:
        function = problem.formula
        texts = {problem.path: problem.source, **dict(problem.dependencies)}
        path = Path(getattr(getattr(function, "__code__", None), "co_filename", ""))
        # Only functions are made anew, since the rest of the file may be slow.
        is_plain = path in texts and function.__globals__.get(function.__name__) is function
        path = path if is_plain else problem.path
        super().__init__(problem, {path.name: texts[path]})
        self.parameter, self._is_plain = next(iter(inspect.signature(function).parameters)), is_plain
        self._scopes: dict[CodeType, dict[str, Any]] = {}
        self._lock = threading.Lock()

    def _needed(self, tree: ast.Module) -> ast.Module:
        return (
            ast.Module([each for each in tree.body if isinstance(each, ast.FunctionDef)], [])
            if self._is_plain
            else tree
        )

    def traced(
        self, case: Case, mutant: Mutant | None, probe: Probe | None = None, *, observes: bool = False
    ) -> Named:
        """Raises AuthorError if the mutant cannot be worked out."""
        problem, probe = self.problem, probe or Probe(mutant and mutant.strength, _MOST_OPERATIONS)
        with self._lock:
            code = self._code(0, mutant, observes)
            if (scope := self._scopes.get(code)) is None:
                scope = dict(getattr(problem.formula, "__globals__", {}))
                scope.update(
                    _probe=Probe(probe.strength, _MOST_OPERATIONS), _faults=faults, _operator=operator
                )
                with blamed_on(problem.path):
                    exec(code, scope)
            self._scopes[code], scope["_probe"] = scope, probe
            formula = (
                scope[problem.formula.__name__] if self._is_plain else scope.get("problem", problem).formula
            )
            try:
                named = trace(problem, case, formula=formula)
            except OutOfWork:
                raise AuthorError("the formula does not end") from None
        return with_mistakes(problem, case, named, mutant) if mutant else named

    def run(self, jobs: Sequence[Job], *, observes: bool = False, with_gaps: bool = True) -> list[Run]:
        runs = []
        for job in jobs:
            try:
                with np.errstate(all="ignore"):
                    runs.append(self._run(job, observes, with_gaps))
            except (AuthorError, SyntaxError, ValueError, IndexError, OverflowError):
                runs.append(Run(work=job.reference.work if job.reference else _HOSTED_RUN))
        self._charge(runs)
        return runs

    def _run(self, job: Job, observes: bool, with_gaps: bool) -> Run:
        problem, probe = self.problem, Probe(job.mutant and job.mutant.strength, job.most_operations)
        named = self.traced(job.case, job.mutant, probe, observes=observes)
        printed = printed_nodes(problem, named)
        masks = [node_named(problem, named, each.only) if each.only else None for each in problem.printed]
        nodes = [*printed, *filter(None, masks), *(probe.nodes() if observes or with_gaps else ())]
        known = dict(zip(nodes, simulate(nodes), strict=True))
        work = _HOSTED_RUN + sum(_NODE + _CELL * prod(each.shape) for each in ancestry(nodes))
        columns, gaps = [], probe.gaps(known) if with_gaps else {}
        for each, node, mask in zip(problem.printed, printed, masks, strict=True):
            shown = np.broadcast_to(known[mask] != 0 if mask else True, node.shape)
            values = np.where(shown, known[node], 0)
            positions = rounding_of(each, problem.ties).positions(Bound(values, np.zeros(node.shape)))[0]
            if not np.isfinite(values + positions).all():
                return Run(work=work)
            if each.decimals:
                gaps[f"printed:0:{each.name}"] = rounding_gaps(np.asarray(positions))
            columns.append(
                (each, np.asarray((np.rint if problem.ties == "even" else half_away)(positions) + 0.0), shown)
            )
        output = tuple((steps.shape, steps.tobytes(), shown.tobytes()) for _, steps, shown in columns)
        return Run(
            output,
            partial(_printed, problem, repeats_of(problem, named), columns),
            probe.work,
            work,
            probe.seen(known),
            gaps,
        )


def with_mistakes(problem: Problem, case: Case, named: Named, mutant: Mutant) -> Named:
    changes = {name: new for each in mutant.mistakes for name, new in each.changes.items()}
    return replace_values(problem, case, named, changes)


def _printed(problem: Problem, repeats: list[tuple[int, ...]], columns: list[Any]) -> str:
    whole = np.frompyfunc(int, 1, 1)
    try:
        return print_cells(
            problem.output,
            [Printable(f, np.asarray(whole(steps), object), shown) for f, steps, shown in columns],
            repeats,
        ).text
    except AuthorError:  # the mutant's values have another shape
        return ""


class ProgramRunner(MutantRunner):
    def __init__(self, problem: Problem) -> None:
        files = sources(problem)
        super().__init__(
            problem, {name: text_of(data) for name, data in files.items() if name.endswith(".py")}
        )
        self.imported = {name for each in self.sources.values() for name in top_level_names(each)}
        self._weight = max(_PLAIN_OPERATION, *(_OPERATIONS.get(name, 0) for name in self.imported), 0)

    def run(self, jobs: Sequence[Job], *, observes: bool = False, with_gaps: bool = True) -> list[Run]:
        runs: list[Run] = []
        while len(runs) < len(jobs):
            # A mutant that ends the process has failed, and the others go on in a new one.
            runs = [*runs, *self._hosted(jobs[len(runs) :], observes, with_gaps), Run()][: len(jobs)]
        self._charge(runs)
        return runs

    def _hosted(self, jobs: Sequence[Job], observes: bool, with_gaps: bool) -> list[Run]:
        codes: dict[CodeType, int] = {}
        inputs: dict[str, int] = {}
        runs = [
            (
                [
                    codes.setdefault(self._code(file, job.mutant, observes), len(codes))
                    for file in range(len(self.sources))
                ],
                job.mutant and job.mutant.strength,
                inputs.setdefault(write_case(self.problem, job.case), len(inputs)),
                job.most_operations,
            )
            for job in jobs
        ]
        request = {
            "main": next(iter(self.sources)),
            "files": list(self.sources),
            "codes": [b64encode(marshal.dumps(each)).decode() for each in codes],
            "inputs": list(inputs),
            "runs": runs,
            "with_gaps": with_gaps,
        }
        self.spent += _HOSTING
        lines = run_hosted(self.problem, "mutants.host", request, "", _LIMITS).stdout.split(b"\n")[:-1]
        return [self._read(line) for line in lines]

    def _read(self, line: bytes) -> Run:
        output, operations, seen, packed = json.loads(line)
        gaps = {}
        for place, (data, is_periodic) in packed.items():
            positions, scales = np.frombuffer(b64decode(data)).reshape(2, -1)
            gaps[place] = Gaps(positions, scales, is_periodic)
        work = _HOSTED_RUN + 2 * self._weight * operations
        values = {int(site): Seen(*each) for site, each in seen.items()}
        return Run(output, lambda: output or "", operations, work, values, gaps)


def mutant_runner_for(problem: Problem) -> MutantRunner | None:
    """None for a reference that is only run natively, or whose files a cluster's worker lacks."""
    if not problem.program:
        return FormulaRunner(problem)
    if not problem.is_traced or not problem.program_path.is_file():
        return None
    try:
        runner = ProgramRunner(problem)
    except UsageError:  # the file is there, but cannot be read
        return None
    own = {part for name in runner.sources for part in Path(name).with_suffix("").parts}
    # Each batch of mutants would pay for importing another package.
    return None if runner.imported - {"numpy", *sys.stdlib_module_names, *own} else runner


shared_mutant_runner = lru_cache(maxsize=16)(mutant_runner_for)
