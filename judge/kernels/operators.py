"""An operator: a formula with its shapes, and the two ways to hold a kernel against it."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

import numpy as np

from judge.errors import AuthorError, NoVerdict, UsageError
from judge.kernels import failure_text as text
from judge.kernels.causes import cause_of
from judge.kernels.checking import Check
from judge.kernels.formula import Formula
from judge.kernels.hard_inputs import Batch, HardInputs, Sizes, Wishes
from judge.kernels.hardware import allowances
from judge.kernels.libraries import STORAGE_TYPES, Library, always_compiled, float_type_of, read, spelled
from judge.kernels.narrowing import Policy
from judge.kernels.signature import Declaration, Extent, Signature, Values
from judge.kernels.trials import Bench, judged
from judge.numerics.precisions import FLOAT32, FLOAT64, FloatType
from judge.problems.problem import Mistake, Replacements


class Operator:
    """Made by `kernels.operator` or `kernels.reference`."""

    def __init__(self, formula: Formula, sizes: Sizes) -> None:
        self._formula, self._sizes = formula, sizes
        self._name = name_of(formula.function, "operator")
        self.__doc__ = formula.function.__doc__

    def __repr__(self) -> str:
        return f"<operator {self._name}({', '.join(p.name for p in self._formula.signature.parameters)})>"

    def check(
        self,
        kernel: Callable[..., Any],
        /,
        *,
        dtype: Any = None,
        device: Any = None,
        accumulate: Any = None,
        result_dtype: Any = None,
        allow: Collection[str] = (),
        sizes: Sizes | str | None = None,
        scalars: Mapping[str, float | Sequence[float]] | None = None,
        batch: Batch | None = None,
        strided: bool | str | None = None,
        in_place: Collection[str] = (),
        include: Collection[str] = (),
        exclude: Collection[str] = (),
        backward: bool = False,
        seed: int = 0,
        case: int | None = None,
    ) -> None:
        """Run the kernel on hard inputs, and raise an AssertionError at the first that it gets wrong."""
        __tracebackhide__ = True
        options = dict(locals())
        if not callable(kernel):
            raise UsageError("check takes the function to test. To judge a result, use assert_sound")
        if strided not in (None, False, True, "rows"):
            raise UsageError(f'strided is True, False or "rows", not {strided!r}')
        formula, library, call, written = self._prepared(kernel, dtype, device, backward=backward)
        changed = [
            *written,
            *_listed("in_place", in_place, [each.name for each in formula.signature.parameters]),
        ]
        wishes = Wishes({}, scalars or {}, batch, strided, include, exclude, seed)
        inputs = self._inputs(formula, library.storage, sizes, wishes)
        first = Extent(formula.signature, inputs.draw(inputs.recipes[0], 0))
        policy = self._policy(formula, first, library.storage, accumulate, result_dtype, allow)
        check, name = (
            Check(Bench(call, formula, library, policy, changed), inputs, strided),
            name_of(kernel, "kernel"),
        )
        with always_compiled():
            if not (failure := check.first_failure(case)):
                return check.conclude(name)
            findings = check.findings(failure)
        is_ready = formula.function.__module__ == "judge.kernels.ready"
        arguments = ", ".join([name, *_spelled_options(options | {"case": failure.number})])
        findings["reproduce"] = f"{'kernels.' if is_ready else ''}{self._name}.check({arguments})"
        headline = f"{name} is not a sound {self._name} in {library.storage.name}."
        raise AssertionError(text.failure_text(headline, findings)) from failure.trial.error

    def _prepared(
        self, kernel: Callable[..., Any], dtype: Any, device: Any, *, backward: bool
    ) -> tuple[Formula, Library, Callable[..., Any], Sequence[str]]:
        """With the kernel as a function of the formula's parameters, and those that it is to change."""
        if backward:
            raise UsageError("backward=True needs an operator from kernels.reference")
        return self._formula, Library(dtype, device), kernel, ()

    def _inputs(self, formula: Formula, storage: FloatType, sizes: Any, wishes: Wishes) -> HardInputs:
        drawn = {**self._sizes, **sizes} if isinstance(sizes, Mapping) else sizes or self._sizes
        return HardInputs(formula.signature, storage, replace(wishes, sizes=drawn))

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
        formula, values, storage, got = self._read(got, arguments)
        extent = Extent(formula.signature, values)
        policy = self._policy(formula, extent, storage, accumulate, result_dtype, allow)
        trial = judged(formula, extent, got, policy)
        if trial.failure:
            parts = {
                "input": text.described(values, {}),
                "wrong": text.what_is_wrong(trial),
                "where": text.where_it_is_wrong(trial),
                "cause": None if trial.fault else cause_of(formula, policy, [trial]),
            }
            raise AssertionError(
                text.failure_text(f"This is not a sound {self._name} in {storage.name}.", parts)
            )
        if trial.verdict.is_unlike_own_run:
            raise NoVerdict(f"No verdict. {text.UNLIKE}")
        if trial.verdict.is_blunt:
            name = min(formula.results, key=trial.verdict.judged_share)
            share = trial.verdict.judged_share(name)
            raise NoVerdict(f"No verdict: only {share:.0%} of {name} could be judged. {text.BLUNT}")

    def _read(self, got: Any, arguments: Sequence[Any]) -> tuple[Formula, Values, FloatType, Any]:
        """With the type of the first real tensor, and the results in the formula's order."""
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
        storage = min(types, key=lambda each: each[0], default=(False, STORAGE_TYPES["float64"]))[1]
        return self._formula, values, storage, got

    def _policy(
        self,
        formula: Formula,
        extent: Extent,
        storage: FloatType,
        accumulate: Any,
        result_dtype: Any,
        allow: Any,
    ) -> Policy:
        usual = FLOAT64 if storage is FLOAT64 else FLOAT32
        accumulation = usual if accumulate is None else float_type_of(accumulate, "accumulate")
        types = dict(zip(formula.results, formula.result_types(storage), strict=True))
        if isinstance(result_dtype, list | tuple) and len(result_dtype) == len(types):
            result_dtype = dict(zip(types, result_dtype, strict=True))
        given = result_dtype if isinstance(result_dtype, Mapping) else dict.fromkeys(types, result_dtype)
        _listed("result_dtype", list(given), list(types))
        types |= {
            name: float_type_of(each, "result_dtype") for name, each in given.items() if each is not None
        }
        policy = Policy(storage, accumulation, tuple(types.values()))
        known = allowances(formula.roots(formula.trace(extent)), policy)
        allowed = frozenset(map(str, allow if isinstance(allow, list | tuple | Set) else [allow]))
        if unknown := sorted(allowed - set(known)):
            raise UsageError(f"the allowances of {self._name} are {known}, not {unknown}")
        return replace(policy, allowed=allowed)


def name_of(function: object, otherwise: str) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return name if name.isidentifier() else otherwise


def _listed(option: str, given: Any, known: Sequence[str]) -> list[str]:
    names = [given] if isinstance(given, str) or not isinstance(given, Collection) else list(given)
    if not all(each in known for each in names):
        raise UsageError(f"{option} names some of {list(known)}, not {given!r}")
    return names


def _spelled_options(options: Mapping[str, Any]) -> list[str]:
    """Those that differ from their defaults, as a test would write them."""

    def one(name: str, value: Any) -> str:
        if name in ("dtype", "accumulate", "result_dtype"):
            return spelled(value)
        return repr(str(value) if name == "device" else sorted(value) if isinstance(value, Set) else value)

    defaults = Operator.check.__kwdefaults__ or {}
    return [
        f"{name}={one(name, options[name])}"
        for name, default in defaults.items()
        if repr(options[name]) != repr(default)
    ]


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
