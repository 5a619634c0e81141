"""An operator: a formula with its shapes, and the two ways to hold a kernel against it."""

import inspect
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from functools import partial
from typing import Any

import numpy as np

from judge.errors import AuthorError, UsageError
from judge.kernels import failure_text as text
from judge.kernels.causes import cause_of
from judge.kernels.formula import Formula
from judge.kernels.hard_inputs import HardInputs, Sizes
from judge.kernels.libraries import STORAGE_TYPES, Library, float_type_of, read, spelled
from judge.kernels.narrowing import Policy, allowances
from judge.kernels.shrinking import shrunk
from judge.kernels.signature import Declaration, Extent, Signature, Values
from judge.kernels.trials import Trial, judged, run
from judge.kernels.verdict import Verdict
from judge.numerics.precisions import FLOAT32, FLOAT64, FloatType
from judge.problems.problem import Mistake, Replacements
from judge.text import plural

# On one small case many causes fit, so the cases after it bear witness too, up to so many cells in all.
_WITNESSES, _WITNESS_CELLS = 20, 100_000
_UNBOUNDED = "the result is undefined there, or a sound kernel may overflow or lose every digit."


class Operator:
    """Made by `kernels.operator`."""

    def __init__(self, formula: Formula, sizes: Sizes) -> None:
        self._formula, self._sizes = formula, sizes
        self._name = _name_of(formula.function, "operator")
        self.__doc__ = formula.function.__doc__

    def __repr__(self) -> str:
        return f"<operator {self._name}({', '.join(p.name for p in self._formula.signature.parameters)})>"

    def check(
        self,
        kernel: Callable[..., Any],
        /,
        *,
        dtype: Any,
        device: Any = None,
        accumulate: Any = None,
        result_dtype: Any = None,
        allow: Collection[str] = (),
        sizes: Sizes | None = None,
        scalars: Mapping[str, float | Sequence[float]] | None = None,
        batch: Sequence[int] = (),
        strided: bool = False,
        seed: int = 0,
        case: int | None = None,
    ) -> None:
        """Run the kernel on hard inputs, and raise an AssertionError at the first that it gets wrong."""
        __tracebackhide__ = True
        if not callable(kernel):
            raise UsageError("check takes the function to test. To judge a result, use assert_sound")
        formula, library = self._formula, Library(dtype, device, strided=strided)
        drawn = {**self._sizes, **sizes} if isinstance(sizes, Mapping) else sizes or self._sizes
        inputs = HardInputs(formula.signature, library.storage, drawn, scalars or {}, batch, seed)
        if case is not None and case not in range(len(inputs.plans)):
            raise UsageError(f"with these options, case is from 0 to {len(inputs.plans) - 1}, not {case!r}")
        first = Extent(formula.signature, inputs.draw(case or 0))
        policy = self._policy(first, library.storage, accumulate, result_dtype, allow)
        try_on, total = partial(run, kernel, formula, library, policy), Verdict()
        for number in range(len(inputs.plans)) if case is None else [case]:
            trial = try_on(inputs.draw(number))
            if trial.failure:
                break
            total.blunt, total.sharp = total.blunt + trial.verdict.blunt, total.sharp + trial.verdict.sharp
        else:
            return _warn_if_blunt(total)

        types = {"dtype": dtype, "accumulate": accumulate, "result_dtype": result_dtype}
        options = {"device": device and str(device), "allow": sorted(policy.allowed), "sizes": sizes}
        options |= {"scalars": scalars, "batch": batch, "strided": strided, "seed": seed}
        call = [name := _name_of(kernel, "kernel")]
        call += [f"{option}={spelled(each)}" for option, each in types.items() if each is not None]
        call += [f"{option}={each!r}" for option, each in options.items() if each]
        is_ready = formula.function.__module__.startswith("judge.kernels.")
        parts = {
            "input": text.described(trial.extent.values, inputs.plans[number].families),
            **self._findings(policy, [trial, *_witnesses(trial, number, inputs, try_on)]),
            "shrunk": _smallest(trial, inputs, try_on),
            "reproduce": f"{'kernels.' * is_ready}{self._name}.check({', '.join(call)}, case={number})",
        }
        headline = f"{name} is not a sound {self._name} in {library.storage.name}."
        raise AssertionError(text.failure_text(headline, parts)) from trial.error

    def assert_sound(
        self,
        got: Any,
        /,
        *arguments: Any,
        accumulate: Any = None,
        result_dtype: Any = None,
        allow: Collection[str] = (),
    ) -> None:
        """Raise an AssertionError unless a sound kernel could return `got` for these arguments."""
        __tracebackhide__ = True
        values, storage = self._read(arguments)
        extent = Extent(self._formula.signature, values)
        policy = self._policy(extent, storage, accumulate, result_dtype, allow)
        trial = judged(self._formula, extent, got, policy, None)
        if not trial.failure:
            if excused := trial.verdict.excused:
                warnings.warn(f"Anything would pass in {plural(excused, 'cell')}: {_UNBOUNDED}", stacklevel=2)
            return _warn_if_blunt(trial.verdict)
        parts = {"input": text.described(values, {}), **self._findings(policy, [trial])}
        raise AssertionError(text.failure_text(f"This is not a sound {self._name} in {storage.name}.", parts))

    def _read(self, arguments: Sequence[Any]) -> tuple[Values, FloatType]:
        """The values, and the type of the first real tensor."""
        parameters, values, types = self._formula.signature.parameters, {}, []
        if len(arguments) != len(parameters):
            raise UsageError(f"assert_sound takes the result, then {', '.join(p.name for p in parameters)}")
        for each, argument in zip(parameters, arguments, strict=True):
            reading = read(argument)
            if reading is None or (each.is_integer and not reading.is_integer):
                raise UsageError(f"{each.name} must hold {'integers' if each.is_integer else 'numbers'}")
            is_converted = reading.is_integer and not each.is_integer
            values[each.name] = reading.values.astype(np.float64) if is_converted else reading.values
            if reading.type_name and not reading.is_integer:
                types.append((each.is_scalar, float_type_of(reading.type_name, f"the type of {each.name}")))
        return values, min(types, key=lambda each: each[0], default=(False, STORAGE_TYPES["float64"]))[1]

    def _policy(
        self, extent: Extent, storage: FloatType, accumulate: Any, result_dtype: Any, allow: Collection[str]
    ) -> Policy:
        allowed = frozenset(map(str, allow if isinstance(allow, list | tuple | Set) else [allow]))
        known = allowances(self._formula.roots(self._formula.trace(extent)))
        if unknown := sorted(allowed - set(known)):
            raise UsageError(f"the allowances of {self._name} are {known}, not {unknown}")
        usual = FLOAT64 if storage is FLOAT64 else FLOAT32
        accumulation = usual if accumulate is None else float_type_of(accumulate, "accumulate")
        result = storage if result_dtype is None else float_type_of(result_dtype, "result_dtype")
        return Policy(storage, accumulation, result, allowed)

    def _findings(self, policy: Policy, trials: Sequence[Trial]) -> dict[str, str | None]:
        return {
            "wrong": text.what_is_wrong(trials[0]),
            "where": text.where_it_is_wrong(trials[0]),
            "cause": None if trials[0].fault else cause_of(self._formula, policy, trials),
        }


def _name_of(function: object, otherwise: str) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise


def _witnesses(
    failed: Trial, number: int, inputs: HardInputs, try_on: Callable[[Values], Trial]
) -> list[Trial]:
    found, cells = [], 0
    for later in range(number + 1, len(inputs.plans), 3)[: 0 if failed.fault else _WITNESSES]:
        found.append(try_on(inputs.draw(later)))
        if (cells := cells + found[-1].extent.cells) > _WITNESS_CELLS:
            break
    return sorted((each for each in found if not each.fault), key=lambda each: not each.failure)


def _smallest(failed: Trial, inputs: HardInputs, try_on: Callable[[Values], Trial]) -> str | None:
    # An error on a device can break all later calls, even those that make an array.
    try:
        smallest = shrunk(failed, inputs, try_on)
    except (AuthorError, RuntimeError):
        return None
    return f"{text.spelled_out(smallest.extent.values, inputs.storage)}\n{text.what_is_wrong(smallest)}"


def _warn_if_blunt(verdict: Verdict) -> None:
    if verdict.is_blunt:
        warnings.warn(
            f"This shows little: the ranges are so wide that zeros would pass in {verdict.blunt:,} of "
            f"{verdict.blunt + verdict.sharp:,} cells. Try shorter sums, or values that cancel less.",
            stacklevel=3,
        )


def operator(
    shapes: Mapping[str, Declaration],
    /,
    *,
    results: Sequence[str] = ("y",),
    sizes: Sizes | None = None,
    forms: Sequence[Replacements] = (),
    mistakes: Sequence[Mistake] = (),
) -> Callable[[Callable[..., Any]], Operator]:
    """Turn a function in the formula language into an operator. `shapes` declares each of its parameters."""
    if not isinstance(shapes, Mapping) or not shapes:
        raise AuthorError('an operator needs its shapes, as in @kernels.operator({"x": "... n"})')
    if not all(isinstance(each, Mapping) for each in forms) or not all(
        isinstance(m, Mistake) for m in mistakes
    ):
        raise AuthorError("forms is a list of dicts of functions, and mistakes a list of judge.Mistake")

    def decorate(function: Callable[..., Any]) -> Operator:
        names = list(inspect.signature(function).parameters)
        if set(names) != set(shapes):
            raise AuthorError(f"the formula's parameters are {names}, but the shapes are of {list(shapes)}")
        signature = Signature({name: shapes[name] for name in names})
        listed = [results] if isinstance(results, str) else list(results)
        return Operator(Formula(function, signature, listed, forms, mistakes), sizes or {})

    return decorate
