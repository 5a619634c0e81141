"""An author's generator. It prints every input itself, so each keeps its rules, stated or not.

One in Python runs warm, with its draws recorded and forced. Any other has only its seed.
"""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from judge.cachedir import cache_directory, mark_used
from judge.drawing.plans import Drawn, Plan
from judge.errors import AuthorError, InputError
from judge.execution import Limits, Program
from judge.files import checksum, label, write_text
from judge.imports import top_level_names
from judge.problems.case import TextCase, count_numbers
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.recording.recorder import REAL, Site
from judge.references.running import LIMITS, METER, authored, ending, hosted, run, text_of, with_request

_PLAIN_SECONDS = 10
# A forced run may take so many times as long as the slowest plain one. A larger size may need the least.
_PATIENCE, _LEAST_SECONDS, _SHORT_SECONDS = 20, 1, 0.02
# Seconds lost to failed runs. After the first, forced runs get the short time. After the second, they end.
_MUCH_WASTED, _TOO_MUCH_WASTED = 2, 8
_BATCH_LIMITS = Limits(cpu_seconds=120, memory_mb=2048, output_bytes=256 << 20)
_SLOW_RUN, _HOSTING_SECONDS, _RUN_SECONDS, _CHARACTER_SECONDS = 0.05, 0.008, 3e-4, 2e-6
_SEEDS_REPEATED, _SEEDS_COMPARED = (1, 2), range(2, 21)


class GeneratorSource:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._name = problem, f"the generator {label(problem.generator_path)}"
        self._authored = authored(problem, "generator", problem.generator_path)
        self._slowest = self._wasted = 0.0
        self._is_size: dict[str, bool] = {}

    def _native(self, seed: int) -> str:
        outcome = self._authored.run("", str(seed), limits=replace(LIMITS, cpu_seconds=_PLAIN_SECONDS))
        if outcome.status != "OK" or not outcome.stdout.strip():
            cause = ending(outcome, self._problem.generator_path) or "it printed nothing"
            raise self._failure(seed, cause)
        return text_of(outcome.stdout)

    def _failure(self, seed: int, cause: str) -> AuthorError:
        return AuthorError(
            f"{self._name} gives no input for the seed {seed}: {cause}\n"
            "It gets a seed as its one argument, and prints one input."
        )

    @cached_property
    def _host(self) -> tuple[Program, dict[str, Any]] | None:
        """None for a generator that is not in Python, or that prints something else when it is recorded."""
        path = self._problem.generator_path
        if path.suffix.lower() != ".py":
            return None
        # A first run finds the interpreter that has its modules.
        first = self._authored.run("", "1", limits=replace(LIMITS, cpu_seconds=_LEAST_SECONDS))
        program = hosted(
            path, "recording.host", self._authored.python, self._authored.data, loads_imports=True
        )
        own = sorted((program.folder / "reference").rglob("*.py"))
        uses_numpy = any("numpy" in top_level_names(text_of(each.read_bytes())) for each in own)
        main = min((each for each in own if each.name == path.name), key=lambda each: len(each.parts))
        host = (
            program,
            {"main": str(main.relative_to(program.folder / "reference")), "uses_numpy": uses_numpy},
        )
        if first.status != "OK":
            return host
        texts = [each.get("text", "").replace("\r\n", "\n") for each in self._hosted(host, [Plan(1)] * 2)]
        return host if texts == [text_of(first.stdout)] * 2 else None

    def _seconds_for(self, plan: Plan) -> float:
        least = _LEAST_SECONDS if self._wasted < _MUCH_WASTED else _SHORT_SECONDS
        return min(max(_PATIENCE * self._slowest, least), _PLAIN_SECONDS) if plan.forced else _PLAIN_SECONDS

    def _hosted(self, host: tuple[Program, dict[str, Any]], plans: Sequence[Plan]) -> list[dict[str, Any]]:
        results: list[dict[str, Any]] = []
        while left := plans[len(results) :]:
            if left[0].forced and self._wasted > _TOO_MUCH_WASTED:
                results.append({})
                continue
            runs = [(each.seed, each.forced, self._seconds_for(each)) for each in left]
            outcome = run(
                host[0], "", _BATCH_LIMITS, with_request(host[1] | {"runs": runs}, self._authored.data)
            )
            # A run that ends the process has failed, and the others go on in a new one.
            found = [json.loads(line) for line in outcome.stdout.split(b"\n")[:-1]] or [
                {"seconds": outcome.wall_seconds}
            ]
            METER.seconds += _HOSTING_SECONDS
            for plan, result in zip(left, found, strict=False):
                self._account(plan, result)
            results += found
        return results

    def _account(self, plan: Plan, result: dict[str, Any]) -> None:
        seconds = result["seconds"]
        METER.seconds += (
            seconds
            if seconds > _SLOW_RUN
            else _RUN_SECONDS + _CHARACTER_SECONDS * len(result.get("text", ""))
        )
        if plan.forced:
            self._wasted += 0 if "text" in result else seconds
        elif "stuck_at" in result:
            raise self._failure(plan.seed, f"after {_PLAIN_SECONDS} s, it is still at {result['stuck_at']}")
        else:
            self._slowest = max(self._slowest, seconds)

    def _drawn(self, plan: Plan, text: str, sites: dict[str, Any]) -> Drawn:
        case = read_case(self._problem, text, f"for the seed {plan.seed}")
        clean = case.text if isinstance(case, TextCase) else write_case(self._problem, case)
        return Drawn(clean, case, plan, {name: Site(*each) for name, each in sites.items()})

    def plain(self, seeds: Sequence[int]) -> list[Drawn]:
        plans = list(map(Plan, seeds))
        results = self._hosted(self._host, plans) if self._host else [{}] * len(plans)
        try:
            return [
                self._drawn(plan, result["text"], result["sites"])
                if result.get("text", "").strip()
                else self._drawn(plan, self._native(plan.seed), {})
                for plan, result in zip(plans, results, strict=True)
            ]
        except InputError as error:
            raise AuthorError(f"{self._name} gives no valid input {error}") from None

    def printed(self, plans: Sequence[Plan]) -> list[Drawn | None]:
        if not self._host:
            return [None if each.forced else self.plain([each.seed])[0] for each in plans]
        made: list[Drawn | None] = [None] * len(plans)
        for at, result in enumerate(self._hosted(self._host, plans)):
            with suppress(InputError, KeyError):
                made[at] = self._drawn(plans[at], result["text"], result["sites"])
        return made

    def sizes_of(self, drawn: Drawn) -> list[str]:
        """A single integer is a size if the input is shorter or longer with another."""
        single = {
            name: site for name, site in drawn.sites.items() if site.kind != REAL and len(site.values) == 1
        }
        unknown = [
            name for name, site in single.items() if name not in self._is_size and site.lows != site.highs
        ]
        others = {
            name: -math.inf if single[name].values != single[name].lows else single[name].values[0] + 1
            for name in unknown
        }
        tried = self.printed([drawn.changed({name: [value]}) for name, value in others.items()])
        for name, other in zip(unknown, tried, strict=True):
            if other:
                self._is_size[name] = count_numbers(self._problem, other) != count_numbers(
                    self._problem, drawn
                )
        return [name for name in single if self._is_size.get(name)]

    def _kept_at(self, text: str) -> Path:
        return cache_directory() / "draws" / checksum(self._problem.checksum, text)

    def remember(self, drawn: Drawn) -> None:
        """A stored input is only text. With its draws in the cache, it can be shrunk."""
        write_text(path := self._kept_at(drawn.text), json.dumps(drawn.plan))
        mark_used(path, is_new=True)

    def draws_of(self, case: TextCase) -> Drawn | None:
        try:
            plan = Plan(*json.loads(self._kept_at(case.text).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        (drawn,) = self.printed([plan])
        return drawn if drawn and drawn.text == case.text else None

    def warning(self) -> str | None:
        """A generator that ignores its seed gives inputs all the same, so nothing else would show it."""
        advice = "Seed its random numbers with its one argument, as in random.seed(sys.argv[1])"
        if any(self._native(seed) != self._native(seed) for seed in _SEEDS_REPEATED):
            return f"{self._name} gives different inputs for one seed, so no run can be repeated. {advice}"
        first = self._native(1)
        if all(self._native(seed) == first for seed in _SEEDS_COMPARED):
            return f"{self._name} gives the same input for every seed tried, so little is tested. {advice}"
        return None


generator_of = lru_cache(maxsize=32)(GeneratorSource)


def generator_warning(problem: Problem) -> str | None:
    return generator_of(problem).warning() if problem.generator else None
