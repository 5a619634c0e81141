"""Running PyTorch eagerly, and recording each of ATen's operations as a step of a formula.

Every storage has a shadow, a flat array of the formula. So views need no rules, a write through one is seen
through all, and autograd's own operations give the gradients.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch._decomp import decomposition_table
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map, tree_map_only

from judge.errors import AuthorError
from judge.files import label
from judge.kernels.formula import leaf
from judge.kernels.libraries import real_type_of
from judge.kernels.narrowing import maybe_rounded, quantised
from judge.kernels.pytorch import movements
from judge.kernels.pytorch.operations import OPERATIONS, constant, made_constant
from judge.kernels.recorded import values_of
from judge.numerics import operations
from judge.numerics.array import Array
from judge.numerics.functions import array, broadcast_to, where
from judge.numerics.graph import Source, attributed_to
from judge.numerics.precisions import BFLOAT16, FLOAT32
from judge.problems.author_errors import LocatedError

# These say how a result is held, which the real run shows.
_LAYOUT = frozenset({
    "dtype", "layout", "device", "pin_memory", "memory_format", "non_blocking", "out_dtype", "half_to_float",
    "input_dtype", "sparse_grad", "stable", "sorted", "out",
})  # fmt: skip
# Their results depend on their arguments' shapes alone.
_MAKERS = ("zeros_like", "ones_like", "empty_like", "full_like", "new_", "zero", "lift_fresh")
# PyTorch holds a Python number in float32 for these, and in the tensor's own type for all others.
_WIDE_SCALARS = ("mul", "div", "pow")
_LIBRARIES = ("torch.", "judge.", "contextlib")

Geometry = tuple[tuple[int, ...], tuple[int, ...], int]


def _geometry(tensor: torch.Tensor) -> Geometry:
    return tuple(tensor.shape), tensor.stride(), int(tensor.storage_offset())


def _strided(flat: Any, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Any:
    start = np.ascontiguousarray(flat)[offset:]
    return np.lib.stride_tricks.as_strided(start, shape, [each * start.itemsize for each in strides]).copy()


def _values_of(tensor: torch.Tensor) -> Array:
    return Array(leaf(values_of(tensor)))


class _Storage:
    """`last` is what was last written to all of it. Most tensors are only ever read as that."""

    def __init__(self, tensor: torch.Tensor) -> None:
        self.tensor = tensor  # or its address could come up again
        self.size = tensor.untyped_storage().nbytes() // tensor.element_size()
        self.last: tuple[Geometry, Array] | None = None
        self._flat: Array | None = None

    def flat(self) -> Array:
        if self._flat is None and self.last:
            (_, strides, _), cells = self.last
            self._flat = (
                cells.transpose(*np.argsort(np.negative(strides), kind="stable").tolist()).ravel().copy()
            )
        elif self._flat is None:
            self._flat = _values_of(self.tensor.detach().as_strided((self.size,), (1,), 0))
        return self._flat

    def read(self, tensor: torch.Tensor) -> Array:
        if tensor.dtype != self.tensor.dtype:
            raise AuthorError("a view of a tensor's bits as another type is not covered")
        if self.last and self.last[0] == _geometry(tensor):
            return self.last[1].copy()
        return Array(operations.move(self.flat().node, _strided, *_geometry(tensor)))

    def write(self, tensor: torch.Tensor, cells: Array) -> None:
        if tensor.numel() == self.size and 0 not in tensor.stride():
            self.last, self._flat = (_geometry(tensor), cells), None
        else:
            self.flat()[_strided(np.arange(self.size), *_geometry(tensor))] = cells
            self.last = None


class Shadow(TorchDispatchMode):
    """Integers that depend on no real number are only run, and count as constants."""

    def __init__(self, fallback_line: Source) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._storages: dict[int, _Storage] = {}
        self._fallback_line, self._decomposing = fallback_line, list[Any]()

    def is_followed(self, tensor: torch.Tensor) -> bool:
        return tensor.untyped_storage()._cdata in self._storages

    def read(self, tensor: torch.Tensor) -> Array:
        storage = self._storages.get(tensor.untyped_storage()._cdata)
        return storage.read(tensor) if storage else _values_of(tensor)

    def write(self, tensor: torch.Tensor, cells: Array) -> None:
        storage = self._storages.setdefault(tensor.untyped_storage()._cdata, _Storage(tensor))
        storage.write(tensor, broadcast_to(cells, tuple(tensor.shape)))

    def _line(self) -> Source:
        """The innermost that is neither PyTorch's nor ours."""
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_name != "run_recorded":
            if not f"{frame.f_globals.get('__name__')}.".startswith(_LIBRARIES):
                return frame.f_code.co_filename, frame.f_lineno
            frame = frame.f_back
        return self._fallback_line

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        line, kwargs = self._line(), kwargs or {}
        try:
            with attributed_to(line):
                return self._step(func, args, kwargs)
        except LocatedError:
            raise
        except AuthorError as error:
            raise LocatedError(f"{label(Path(line[0]))}, line {line[1]}: {error}") from None

    def _step(self, func: Any, args: Any, kwargs: Any) -> Any:
        name, given = func.overloadpacket.__name__.removesuffix("_"), _by_name(func, args, kwargs)
        tensors = [each for each in tree_leaves(given) if isinstance(each, torch.Tensor)]
        if torch.Tag.nondeterministic_seeded in func.tags and given.get("train") is not False:
            raise AuthorError(
                f"{func.overloadpacket} is random, so it has no right result. Is a module in training mode?"
            )
        if func.is_view or name in movements.VIEWS or torch.Tag.inplace_view in func.tags:
            return self._viewed(func, args, kwargs, tensors)
        if name.startswith(_MAKERS) or not tensors:
            return self._made(name, func(*args, **kwargs))
        if not any(self.is_followed(each) or each.is_floating_point() for each in tensors):
            result = func(*args, **kwargs)
            if not any(
                isinstance(each, torch.Tensor) and each.is_floating_point() for each in tree_leaves(result)
            ):
                return result
        return self._composed(func, name, args, kwargs)

    def _viewed(self, func: Any, args: Any, kwargs: Any, tensors: list[torch.Tensor]) -> Any:
        """Some that count as views, such as `to` and `reshape`, make a copy where they must."""
        result, known = func(*args, **kwargs), {each.untyped_storage()._cdata for each in tensors}
        views = [each for each in tree_leaves(result) if isinstance(each, torch.Tensor) and each.numel()]
        if all(each.untyped_storage()._cdata in known for each in views):
            return result
        with self:
            if (result := func.decompose(*args, **kwargs)) is NotImplemented:
                raise AuthorError(f"{func.overloadpacket} is not covered")
        return result

    def _made(self, name: str, result: Any) -> Any:
        """A constant such as 0.1 is rounded to its type, though a kernel may hold more of it."""
        for tensor in tree_leaves(result):
            if isinstance(tensor, torch.Tensor) and (tensor.is_floating_point() or self.is_followed(tensor)):
                if "empty" in name:
                    tensor.zero_()
                self.write(tensor, made_constant(_values_of(tensor), tensor))
        return result

    def _composed(self, func: Any, name: str, args: Any, kwargs: Any) -> Any:
        given = _by_name(func, args, kwargs)
        for each in func._schema.arguments:
            # What a partial write leaves must be read before the real run changes it.
            if (
                each.alias_info
                and each.alias_info.is_write
                and isinstance(target := given.get(_NAMES.get(each.name, each.name)), torch.Tensor)
            ):
                self._storages.setdefault(target.untyped_storage()._cdata, _Storage(target)).flat()
        shadows = self._by_rule(func, name, given)
        is_decomposed = shadows is None
        if shadows is None:
            shadows = self._decomposed(func, name, args, kwargs)
        result = func(*args, **kwargs)
        for tensor, cells in zip(tree_leaves(result), tree_leaves(shadows), strict=False):
            if isinstance(tensor, torch.Tensor) and cells is not None and tensor.numel():
                # A rule need not keep to the shape, as long as its cells are in order.
                fits = prod(cells.shape) == tensor.numel()
                shaped = Array(operations.reshape(cells.node, tuple(tensor.shape))) if fits else cells
                self._store(tensor, shaped, rounds=not is_decomposed and name not in movements.EXACT)
        return result

    def _store(self, tensor: torch.Tensor, cells: Array, *, rounds: bool) -> None:
        held_as = real_type_of(tensor)
        if held_as is None:
            cells = cells.astype(bool if tensor.dtype == torch.bool else int)
            if cells.node.known is not None and not self.is_followed(tensor):
                return
        elif held_as.bits < BFLOAT16.bits and rounds:
            cells = quantised(cells.astype(float), held_as)
        elif rounds and (held_as.bits < FLOAT32.bits or cells.node.kind != "real"):
            cells = maybe_rounded(cells.astype(float), held_as)
        self.write(tensor, cells)

    def _by_rule(self, func: Any, name: str, given: dict[str, Any]) -> Any:
        """None if the table has no rule that obeys these arguments."""
        if name == "_local_scalar_dense":
            if given["x"].is_floating_point() and self.read(given["x"]).node.args:
                raise AuthorError(
                    "a computed number goes into Python, as by item(), which cannot be followed"
                )
            return []
        indices = [
            each
            for key in movements.INDICES
            for each in tree_leaves(given.get(key))
            if isinstance(each, torch.Tensor)
        ]
        computed = [each for each in indices if self.is_followed(each) and self.read(each).node.known is None]
        if func.namespace != "aten":
            return None
        if (moved := movements.moved(func, name, given, self.read)) is not None and not (
            computed and name in OPERATIONS
        ):
            return tree_map(lambda cells: self._guarded(cells, computed), moved)
        rule = OPERATIONS.get(name)
        if rule is None or not _obeys(rule, func, given):
            return None
        narrow = next(
            (
                each
                for each in tree_leaves(given)
                if isinstance(each, torch.Tensor) and each.is_floating_point()
            ),
            None,
        )

        def shadowed(key: str, value: Any) -> Any:
            if isinstance(value, torch.Tensor):
                return self.read(value)
            is_operand = key in ("x", "other", "min", "max", "value", "threshold") and isinstance(
                value, float | int
            )
            if isinstance(value, float) or is_operand:
                return constant(value, None if name in _WIDE_SCALARS or not is_operand else narrow)
            return tree_map_only(torch.Tensor, self.read, value)

        if (
            narrow is not None
            and given.get("dtype")
            and not given["dtype"].is_floating_point
            and name != "_to_copy"
        ):
            given = given | {"x": self._whole(given["x"], given["dtype"])}  # as in sum(dtype=torch.int64)
        wanted = _parameters(rule)
        return rule(**{key: shadowed(key, value) for key, value in given.items() if key in wanted})

    def _whole(self, tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
        with self:
            return tensor.to(dtype)

    def _guarded(self, cells: Array, indices: list[torch.Tensor]) -> Array:
        """The real run's indices were used. They hold only if every sound kernel has those."""
        for each in indices:
            cells = where((self.read(each) == _values_of(each)).all(), cells, array(0) / 0)
        return cells

    def _decomposed(self, func: Any, name: str, args: Any, kwargs: Any) -> Any:
        plain: Any = getattr(getattr(torch.ops.aten, name, None), func._overloadname, None)
        rules = [
            getattr(func, "impl_aten", None),
            decomposition_table.get(plain),
            decomposition_table.get(func),
        ]
        rule = next(filter(None, rules), func.decompose)
        outer = self._decomposing[0] if self._decomposing else func
        needing = "" if outer is func else f", which needs {func.overloadpacket},"
        refusal = AuthorError(f"{outer.overloadpacket}{needing} is not covered")
        if func in self._decomposing:
            raise refusal
        self._decomposing.append(func)
        try:
            with self:
                # The real run follows, and must find the arguments as they were.
                is_changed = func._schema.is_mutable or "batch_norm" in name
                copies = (
                    tree_map_only(torch.Tensor, torch.clone, (args, kwargs)) if is_changed else (args, kwargs)
                )
                result = rule(*copies[0], **copies[1])
            if result is NotImplemented:
                raise refusal
            after = _by_name(func, *copies)
            for key in ("running_mean", "running_var") if is_changed else ():
                if after.get(key) is not None and after.get("training", True):
                    self.write(_by_name(func, args, kwargs)[key], self.read(after[key]))
        finally:
            self._decomposing.pop()
        return tree_map(lambda each: self.read(each) if isinstance(each, torch.Tensor) else None, result)


_NAMES = {"self": "x", "input": "x"}


def _by_name(func: Any, args: Any, kwargs: Any) -> dict[str, Any]:
    """With the defaults."""
    given = {}
    for at, each in enumerate(func._schema.arguments):
        value = args[at] if at < len(args) else kwargs.get(each.name, each.default_value)
        given[_NAMES.get(each.name, each.name)] = value
    return given


@cache
def _parameters(rule: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(rule).parameters)


def _obeys(rule: Callable[..., Any], func: Any, given: dict[str, Any]) -> bool:
    """Whether it takes every argument that is not at its default, and gets all that it needs."""
    wanted = _parameters(rule)
    defaults = {_NAMES.get(each.name, each.name): each.default_value for each in func._schema.arguments}
    others = (key for key in given if key not in wanted and key not in _LAYOUT)
    needed = (key for key, each in wanted.items() if each.default is each.empty)
    are_defaults = all(
        not isinstance(given[key], torch.Tensor) and given[key] == defaults[key] for key in others
    )
    return are_defaults and all(key in given for key in needed)
