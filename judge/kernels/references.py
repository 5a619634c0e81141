"""An operator from what users already have: a function or a module, and example arguments."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from judge.errors import AuthorError, UsageError
from judge.kernels.calls import Examples, leaves
from judge.kernels.example_inputs import ExampleInputs, fixed_signature
from judge.kernels.formula import Formula
from judge.kernels.hard_inputs import HardInputs, Wishes
from judge.kernels.libraries import Library, is_torch, real_type_of
from judge.kernels.operators import Operator, name_of
from judge.kernels.recorded import Recorded
from judge.kernels.signature import Extent, Signature, Values
from judge.numerics.precisions import BFLOAT16, FLOAT32, FloatType

# A larger case is judged in blocks of rows, if its rows are independent.
_AT_ONCE = 1 << 18


def recorded(function: Callable[..., Any], examples: Examples, *, backward: bool = False) -> Recorded:
    if any(is_torch(each, "Tensor") for each in examples.arrays.values()):
        from judge.kernels.pytorch.recording import TorchRecorded

        formula: Recorded = TorchRecorded(function, examples, backward=backward)
    elif backward:
        raise UsageError("backward=True needs PyTorch's tensors as examples")
    else:
        formula = Recorded(function, examples)
    formula.signature = fixed_signature(formula)
    return formula


def storage_of(formula: Recorded) -> FloatType:
    """The narrowest type of the arguments and results, but for those that only hold quantised values."""
    given = map(real_type_of, formula.examples.arrays.values())
    reals = [each for each in (*given, *formula.real_types) if each and each.bits >= BFLOAT16.bits]
    return min(reals, key=lambda each: each.bits, default=FLOAT32)


def _with_independent_rows(formula: Recorded) -> None:
    """Star the first axis, if a few rows show that none draws on another."""
    whole, rows = formula.signature, next(iter(formula.given.values())).shape[:1]
    # Beside a matrix, a vector of that length is more likely a weight.
    least_rank = 2 if len(whole.parameters[0].axes) > 1 else 1
    starred = {
        each.name: each._replace(starred=1, axes=("rows", *each.axes[1:]))
        if each.axes[:1] == tuple(map(str, rows)) and len(each.axes) >= least_rank
        else each
        for each in whole.parameters
    }
    with suppress(AuthorError, UsageError):
        formula.signature = Signature(starred)
        formula.outline(extent := Extent(formula.signature, formula.given))
        formula.check_independence(extent)
        return
    formula.signature = whole


class Reference(Operator):
    def __init__(self, function: Callable[..., Any], examples: Examples) -> None:
        self._function, self._examples = function, examples
        super().__init__(formula := recorded(function, examples), {})
        self._name = name_of(function, "reference")
        if sum(each.size for each in formula.given.values()) <= _AT_ONCE:
            formula.trace(Extent(formula.signature, formula.given))  # what is not covered shows at once

    def _prepared(
        self, kernel: Callable[..., Any], dtype: Any, device: Any, *, backward: bool
    ) -> tuple[Formula, Library, Callable[..., Any], Sequence[str]]:
        if dtype is not None or device is not None:
            raise UsageError("the types and the device are those of the examples, so give other examples")
        formula = recorded(self._function, self._examples, backward=backward)
        first, name = next(iter(self._examples.arrays.values())), storage_of(formula).name
        is_tensor = is_torch(first, "Tensor")
        library = (
            Library(getattr(sys.modules["torch"], name), first.device) if is_tensor else Library(name, None)
        )
        return formula, library, formula.as_kernel(kernel), formula.written

    def _inputs(self, formula: Formula, storage: FloatType, sizes: Any, wishes: Wishes) -> HardInputs:
        assert isinstance(formula, Recorded)
        return ExampleInputs(formula, storage, sizes, wishes)

    def _read(self, got: Any, arguments: Sequence[Any]) -> tuple[Formula, Values, FloatType, Any]:
        formula = recorded(
            self._function, Examples(self._function, arguments, self._examples.like(arguments))
        )
        if sum(each.size for each in formula.given.values()) > _AT_ONCE:
            _with_independent_rows(formula)
        results = (
            dict(leaves(got, "y")) if not isinstance(got, list) or len(formula.results) > 1 else {"y": got}
        )
        return formula, formula.given, storage_of(formula), formula.in_order(results)


def reference(function: Callable[..., Any], /, *examples: Any, **named_examples: Any) -> Operator:
    """Make an operator of a function in PyTorch or numpy, or of a module, from example arguments."""
    if not callable(function):
        raise UsageError("reference takes a function or a module, and then its example arguments")
    return Reference(function, Examples(function, examples, named_examples))
