"""Making and reading the arrays of numpy and PyTorch, and Python's lists. PyTorch is never imported here."""

import sys
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from judge.errors import UsageError
from judge.numerics.floats import Objects
from judge.numerics.precisions import BFLOAT16, FLOAT16, FLOAT_TYPES, FloatType

STORAGE_TYPES = FLOAT_TYPES | {each.name: each for each in (FLOAT16, BFLOAT16)}
_SOILED_BLOCKS = 8


class Reading(NamedTuple):
    values: Objects
    type_name: str | None  # None for Python's own numbers, which fit any type

    @property
    def is_integer(self) -> bool:
        return self.values.dtype.kind in "biu"


def _is_torch(thing: object, class_name: str) -> bool:
    return isinstance(thing, getattr(sys.modules.get("torch"), class_name, ()))


def float_type_of(dtype: Any, option: str) -> FloatType:
    try:
        is_name = isinstance(dtype, str) or _is_torch(dtype, "dtype")
        name = str(dtype).removeprefix("torch.") if is_name else np.dtype(dtype).name
    except (TypeError, ValueError):
        name = ""
    if dtype is None or name not in STORAGE_TYPES:
        raise UsageError(f"{option} is one of the types {', '.join(STORAGE_TYPES)}, not {dtype!r}")
    return STORAGE_TYPES[name]


def spelled(dtype: Any) -> str:
    """As a test would write it."""
    if dtype is float or _is_torch(dtype, "dtype"):
        return "float" if dtype is float else str(dtype)
    return repr(float_type_of(dtype, "dtype").name)


def read(array: Any) -> Reading | None:
    """None if it is no array of numbers."""
    if _is_torch(array, "Tensor"):
        name, tensor = str(array.dtype).removeprefix("torch."), array.detach().cpu()
        is_short = tensor.is_floating_point() and tensor.element_size() < 4
        return Reading((tensor.float() if is_short else tensor).numpy(force=True), name)
    try:
        values = np.asarray(array)
    except (TypeError, ValueError):
        return None
    if values.dtype.kind not in "biuf" and values.dtype.name not in STORAGE_TYPES:
        return None
    return Reading(values, values.dtype.name if hasattr(array, "dtype") else None)


class Library:
    """Makes the arrays that go with a `dtype`."""

    def __init__(self, dtype: Any, device: Any, *, strided: bool) -> None:
        self.storage, self.strided = float_type_of(dtype, "dtype"), strided
        self.has_lists = dtype is float
        self._dtype, self._device = dtype, device
        self._torch = sys.modules["torch"] if _is_torch(dtype, "dtype") else None
        if self._torch:
            try:
                self._device = self._torch.zeros(1, device=device).device
            except (AssertionError, ImportError, RuntimeError, TypeError) as error:
                reason = str(error).partition("\n")[0]
                raise UsageError(f"PyTorch cannot use the device {device!r}: {reason}") from None
        elif device not in (None, "cpu"):
            raise UsageError(f"device={device!r} needs one of PyTorch's types, such as torch.float32")
        elif self.storage is BFLOAT16:
            try:
                import ml_dtypes
            except ImportError:
                raise UsageError("bfloat16 in numpy needs a package: pip install ml_dtypes") from None
            self._dtype = ml_dtypes.bfloat16

    def make(self, values: Objects) -> Any:
        """Always a copy. A strided one is transposed, or a view between gaps of nan, or both."""
        if self.has_lists:
            return values.tolist()
        if not self.strided or not values.ndim:
            return self._converted(values)
        is_transposed = values.ndim > 1 and values.size % 2 == 0
        laid = values.swapaxes(-1, -2) if is_transposed else values
        step, length = 1 if is_transposed else 2, laid.shape[-1]
        gap = 0 if is_transposed and values.size % 4 == 0 else 3
        padded = np.full((*laid.shape[:-1], step * length + gap), np.nan if values.dtype.kind == "f" else 0)
        used = (..., slice(0, step * length, step))
        padded[used] = laid
        view = self._converted(padded)[used]
        return view.swapaxes(-1, -2) if is_transposed else view

    def _converted(self, values: Objects) -> Any:
        is_real = values.dtype.kind == "f"
        if self._torch:
            tensor = self._torch.from_numpy(np.array(values, order="C"))
            return tensor.to(self._dtype if is_real else self._torch.int64).to(self._device)
        return np.array(values, self._dtype if is_real else np.int64, order="C")

    def soil_free_memory(self, cells: int) -> None:
        """An allocator tends to hand out what was freed last, so a cell left unwritten is likely nan."""
        full = partial(self._torch.full, device=self._device) if self._torch else np.full
        _ = [full((cells,), np.nan, dtype=self._dtype) for _ in range(_SOILED_BLOCKS)]

    def stranger(self, result: Any) -> str | None:
        """What a result is, if it is not of this library and device."""
        if self._torch and _is_torch(result, "Tensor"):
            return None if result.device == self._device else f"on {result.device}, not on {self._device}"
        if self.has_lists or (not self._torch and isinstance(result, np.ndarray | np.generic | float)):
            return None
        return f"of class {type(result).__name__}, not a {'PyTorch tensor' if self._torch else 'numpy array'}"
