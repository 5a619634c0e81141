"""A check: a kernel on each of its cases in turn, up to the first that it gets wrong."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from judge.errors import AuthorError, NoVerdict, UsageError
from judge.kernels import failure_text as text
from judge.kernels.causes import cause_of
from judge.kernels.hard_inputs import CLASSES, HUGE, RANKS, REUSE, STRIDES, HardInputs, Recipe
from judge.kernels.huge import huge_trial
from judge.kernels.shrinking import shrunk
from judge.kernels.trials import Bench, Trial
from judge.text import harmless, plural

# On one small case many causes fit, so the cases after it bear witness too, up to so many cells in all.
_WITNESSES, _WITNESS_CELLS = 20, 100_000
# Of a result's cells, over all cases. Many inputs are meant to be extreme, so this is below a half.
_LEAST_JUDGED = 0.25


class Failure(NamedTuple):
    trial: Trial
    recipe: Recipe
    number: int | None  # None if it takes more than this one case


@dataclass
class Check:
    bench: Bench
    inputs: HardInputs
    strided: bool | str | None
    _judged: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _passed: int = 0
    _skipped: dict[str, list[str]] = field(default_factory=dict)

    def _layout(self, recipe: Recipe) -> bool | str | None:
        return "rows" if STRIDES in recipe.classes else self.strided

    def _trial(self, number: int) -> Trial | None:
        recipe = self.inputs.recipes[number]
        values = self.inputs.draw(recipe, number)
        return self.bench.run(values, self._layout(recipe)) if self.inputs.is_legal(values) else None

    def first_failure(self, case: int | None) -> Failure | None:
        __tracebackhide__ = True
        recipes, earlier = self.inputs.recipes, None
        if case is not None and case not in range(len(recipes)):
            raise UsageError(f"with these options, case is from 0 to {len(recipes) - 1}, not {case!r}")
        for number in range(len(recipes)) if case is None else [case]:
            recipe = recipes[number]
            if not (trial := self._trial(number)) or self._is_refused(trial, recipe):
                continue
            if trial.failure:
                return Failure(trial, recipe, number)
            # On extreme values, PyTorch's own way may well be that unstable.
            if trial.verdict.is_unlike_own_run and set(recipe.families.values()) <= {"normal"}:
                raise NoVerdict(f"No verdict. {text.UNLIKE}")
            if earlier and REUSE in self.inputs.classes and earlier.has_changed():
                trial.fault = "It changed the result of the call before. Return a new array each time."
                return Failure(trial, recipe._replace(classes=(REUSE,)), None)
            earlier, self._passed = trial, self._passed + 1
            for name in self.bench.formula.results:
                self._judged[name] += trial.verdict.judged_share(name)
        if HUGE in self.inputs.classes and (trial := huge_trial(self.bench, self.inputs)).failure:
            return Failure(trial, Recipe({}, {}, (HUGE,)), None)
        return None

    def _is_refused(self, trial: Trial, recipe: Recipe) -> bool:
        """A kernel that raises on a rank or a layout is taken not to support it."""
        kind = RANKS if RANKS in recipe.classes else STRIDES if self._layout(recipe) else None
        if kind and trial.error:
            self._skipped.setdefault(kind, []).append(trial.fault.partition("\n")[0])
        return bool(kind and trial.error)

    def conclude(self, name: str) -> None:
        """After nothing has failed."""
        __tracebackhide__ = True
        skipped = [
            f"{name} is taken not to support {CLASSES[kind]}, so check skipped "
            f"{plural(len(faults), 'case')}. {harmless(faults[0])}"
            for kind, faults in self._skipped.items()
        ]
        if not self._passed:
            raise NoVerdict(" ".join([f"No verdict on {name}: no case could be run.", *skipped]))
        for result in self.bench.formula.results:
            if (share := self._judged[result] / self._passed) < _LEAST_JUDGED:
                raise NoVerdict(
                    f"No verdict on {name}: only {share:.0%} of {result} could be judged. {text.BLUNT}"
                )
        for each in skipped:
            warnings.warn(each, stacklevel=3)

    def findings(self, failure: Failure) -> dict[str, str | None]:
        trial, recipe, number = failure
        bench, kinds = self.bench, list(recipe.classes)
        trials = (
            [trial, *sorted(self._witnesses(number), key=lambda each: not each.failure)]
            if not trial.fault
            else []
        )
        return {
            "input": text.described(trial.extent.values, recipe.families),
            "only on": f"{CLASSES[kinds[0]]}. To leave these out, pass exclude={kinds}." if kinds else None,
            "wrong": text.what_is_wrong(trial),
            "where": text.where_it_is_wrong(trial),
            "cause": cause_of(bench.formula, bench.policy, trials) if trials else None,
            "shrunk": None if number is None else self._smallest(failure),
        }

    def _witnesses(self, number: int | None) -> Iterator[Trial]:
        """Of the same class, since a kernel may have another mistake for another."""
        recipes, cells = self.inputs.recipes, 0
        later = (
            []
            if number is None
            else [
                each
                for each in range(number + 1, len(recipes), 3)
                if recipes[each].classes == recipes[number].classes
            ]
        )
        for trial in filter(None, map(self._trial, later[:_WITNESSES])):
            if not trial.fault:
                yield trial
            if (cells := cells + trial.extent.cells * self.bench.formula.cost) > _WITNESS_CELLS:
                return

    def _smallest(self, failure: Failure) -> str | None:
        # An error on a device can break all later calls, even those that make an array.
        try:
            smallest = shrunk(
                failure.trial, self.inputs, partial(self.bench.run, strided=self._layout(failure.recipe))
            )
        except (AuthorError, RuntimeError):
            return None
        return (
            f"{text.spelled_out(smallest.extent.values, self.inputs.storage)}\n{text.what_is_wrong(smallest)}"
        )
