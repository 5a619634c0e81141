"""A grader whose cases are a model file's inputs. One process of a candidate runs them all."""

import atexit
import glob
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Any

from judge.errors import AuthorError, JudgeFault, UsageError
from judge.execution import Language, Limits, Outcome, Program, Runner, build
from judge.execution.snapshot import read_sources
from judge.execution.toolchains import tools_of
from judge.files import checksum, label, read_bytes
from judge.grading.grader import Grader, ReadyCase
from judge.grading.options import Options
from judge.grading.range_cache import judge_checksum
from judge.grading.results import CaseResult
from judge.grading.solution_run import Submission
from judge.suites.suite import StoredCase, Suite

# For a build and all cases together.
_SECONDS = 300
# PyTorch and a compiler need the first. An unfused kernel holds several tensors of the model's size.
_BASE_MB, _TENSOR_COPIES = 8192, 6
_DRIVER = Path(__file__).with_name("candidate.py")
_COMPILED_SUFFIXES = (".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp")
_GPU_VARIABLES = ("CUDA_HOME", "CUDA_VISIBLE_DEVICES", "TORCH_CUDA_ARCH_LIST")
# Our packages come last, since the user's interpreter has its own numpy.
_START = "import sys; sys.path += sys.argv[2:]; from judge.models.examiner import main; main(sys.argv[1])"


class _Examiner:
    """Our end of the process that holds the model. That ends when its stdin closes."""

    def __init__(self, path: Path, python: str) -> None:
        self._path, self._python, self._lock = path, python, threading.Lock()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115  (it lives as long as the process)
        packages = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
        self._process = subprocess.Popen(
            [python, "-P", "-B", "-c", _START, path.absolute(), *packages],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            start_new_session=True,
        )
        atexit.register(self._process.kill)

    def ask(self, question: object = None) -> Any:
        """Its first reply, the plan, comes unasked."""
        assert self._process.stdin and self._process.stdout
        with self._lock:
            with suppress(BrokenPipeError):
                if question:
                    print(json.dumps(question), file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        if not line:
            status = self._process.wait()
            self._stderr.seek(0)
            last = self._stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise UsageError(
                f"{self._python} could not examine {label(self._path)}: {last or f'exit status {status}'}. "
                "It must be Python 3.11 or later, with PyTorch and numpy. --python names another."
            )
        if "error" in (reply := json.loads(line)):
            raise AuthorError(reply["error"])
        return reply


class ModelGrader(Grader):
    is_diagnosable = False

    def __init__(self, path: Path, languages: Mapping[str, Language], options: Options) -> None:
        self.path, self._languages, self._options = path, languages, options
        self._sources = read_sources(path, languages, ())
        self._examiner = _Examiner(path, tools_of(languages["python"])[languages["python"].run[0]].path)
        self.plan = self._examiner.ask()
        stored = tuple(
            StoredCase(each["name"], each["name"], each["about"], path, self.plan["inputs"], "")
            for each in self.plan["cases"]
        )
        suite = Suite(stored, label(path), ()).only(options.only)
        memory_mb = options.memory_limit or _BASE_MB + (_TENSOR_COPIES * self.plan["bytes"] >> 20)
        # In base64, a cell of 8 bytes takes 11.
        output_bytes = (1 << 20) + 11 * self.cells("sample") * len(stored)
        limits = Limits(options.time_limit or _SECONDS, memory_mb, output_bytes)
        super().__init__(None, suite, "float64", limits, options.tolerance)
        self.cases = [ReadyCase(each, each.input.encode(), "", None) for each in suite.cases]
        self._results: dict[Program, dict[str, CaseResult]] = {}

    def cells(self, part: str) -> int:
        """Of the results' "shape", or of their "sample"."""
        return sum(prod(each[part]) for each in self.plan["results"])

    @cached_property
    def checksum(self) -> str:
        return checksum(judge_checksum(), repr((self._sources, self.limits, self.plan["device"])))

    def built(self, path: Path) -> Program:
        sources = read_sources(path, self._languages, ())
        text = b"".join(sources.values())
        beside = {
            os.path.join(os.path.dirname(next(iter(sources))), each.name): read_bytes(each)
            for each in sorted(path.parent.iterdir())
            if each.suffix in _COMPILED_SUFFIXES and (os.fsencode(each.name) in text or "h" in each.suffix)
        }
        files = {"judge_candidate.py": read_bytes(_DRIVER)}
        for folder, own in (("kernel", sources), ("model", self._sources)):
            files |= {f"{folder}/{name}": content for name, content in own.items()}
        data = tuple((f"kernel/{name}", content) for name, content in beside.items())
        program = build(
            path, languages=self._languages, confine=self._options.confine, files=files, data=data
        )
        mains = (f"kernel/{next(iter(sources))}", f"model/{next(iter(self._sources))}")
        environment = (*program.environment, *zip(("JUDGE_KERNEL", "JUDGE_MODEL"), mains, strict=True))
        program = replace(program, environment=environment, shares_memory=True)
        return _with_gpu(program) if self.plan["device"] == "cuda" else program

    def run(self, ready: ReadyCase, program: Program, runner: Runner) -> CaseResult:
        with self._locks.setdefault(program.fingerprint, threading.Lock()):
            if program not in self._results:
                results = list(self._graded(program, runner, "ModelNew"))
                if self.cells("sample") < self.cells("shape"):
                    results = [self._confirmed(each, runner) for each in results]
                self._results[program] = {each.name: each for each in results}
        return self._results[program][ready.stored.name]

    def _confirmed(self, result: CaseResult, runner: Runner) -> CaseResult:
        """A sample is found by trial, so it convicts a kernel only where Model itself passes at full size."""
        if result.verdict != "WA":
            return result
        with self._locks.setdefault("Model", threading.Lock()):
            if (model := self.built(self.path)) not in self._results:
                limits = replace(self.limits, cpu_seconds=max(_SECONDS, self.limits.cpu_seconds))
                self._results[model] = {
                    each.name: each for each in self._graded(model, runner, "Model", limits)
                }
        if (own := self._results[model][result.name]).verdict == "AC":
            return result
        doubt = f"Model itself gets {own.verdict} at full size ({own.detail}). Give the file smaller sizes"
        return replace(result, verdict="NV", judged=0, unjudged=doubt)

    def _graded(
        self, program: Program, runner: Runner, name: str, limits: Limits | None = None
    ) -> Iterator[CaseResult]:
        names = [ready.stored.name for ready in self.cases]
        request = self.plan | {
            "class": name,
            "cases": [each for each in self.plan["cases"] if each["name"] in names],
        }
        outcome = runner.run(program, json.dumps(request).encode(), limits or self.limits)
        replies = _replies(outcome)
        if replies[:1] == [{"has_device": False}]:
            raise JudgeFault(
                "the GPU cannot be reached from the sandbox. If you trust the kernel, use --no-sandbox"
            )
        is_built, reports = len(replies) > 1, replies[2:]
        if len(reports) == len(names) and outcome.status != "OK":
            reports = []  # it is not known on which case it broke its limit
        for at, case in enumerate(names):
            result = CaseResult(
                name=case, family=case, verdict="AC", advisory=False,
                cpu_seconds=round(outcome.cpu_seconds, 4), memory_mb=round(outcome.memory_mb, 1),
            )  # fmt: skip
            if at < len(reports):
                yield _judged(result, self._examiner.ask([case, reports[at]]))
            else:
                yield _broken(result, outcome, is_built=is_built)


def _replies(outcome: Outcome) -> list[Any]:
    replies = []
    with suppress(ValueError):  # the last may be cut off
        for line in outcome.stdout.splitlines():
            replies.append(json.loads(line))
    return replies


def _judged(result: CaseResult, reply: Mapping[str, Any]) -> CaseResult:
    if "doubt" in reply:
        return replace(
            result, verdict="NV", judged=0, unjudged=reply["doubt"], detail="its results were not judged"
        )
    if "wrong" in reply:
        return replace(result, verdict="WA", detail=reply["wrong"], hint=reply.get("cause", "").rstrip("."))
    blunt = "zeros would pass in the other cells, where a sound kernel may lose every digit"
    return replace(result, judged=reply["judged"], unjudged=blunt if reply["judged"] < 1 else "")


def _broken(result: CaseResult, outcome: Outcome, *, is_built: bool) -> CaseResult:
    stderr = outcome.stderr.replace('File "kernel/', 'File "')
    verdict, detail = str(outcome.status), outcome.detail
    if outcome.status in ("OK", "RE"):
        verdict = "RE" if is_built and "Error building extension" not in stderr else "CE"
        last = stderr.strip().rpartition("\n")[2] if outcome.exit_code == 1 else ""
        detail = last[:200] or detail or "it ended before it gave a result"
    return replace(result, verdict=verdict, detail=detail, stderr=stderr, hint=outcome.hint)


def _with_gpu(program: Program) -> Program:
    """CUDA does not survive a fork, so the start is cold."""
    variables = {name: os.environ[name] for name in _GPU_VARIABLES if name in os.environ}
    return replace(
        program,
        preloads=(),
        devices=tuple(glob.glob("/dev/nvidia*")),
        readable=(*program.readable, "/sys", variables.get("CUDA_HOME", "/usr/local/cuda")),
        environment=(*program.environment, *variables.items()),
    )


@dataclass(frozen=True)
class KernelFile(Submission):
    grader: ModelGrader

    def build(self, options: Options, hidden: Sequence[Path]) -> Program:
        return self.grader.built(self.path)
