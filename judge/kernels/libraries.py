"""Making and reading the arrays of numpy, PyTorch, JAX and CuPy, and Python's lists.

Only numpy is ever imported here. Any other library serves once the user has loaded it.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from judge.errors import UsageError
from judge.numerics.floats import Objects
from judge.numerics.precisions import BFLOAT16, FLOAT8_E4M3, FLOAT8_E5M2, FLOAT16, FLOAT_TYPES, FloatType

STORAGE_TYPES = FLOAT_TYPES | {each.name: each for each in (FLOAT16, BFLOAT16, FLOAT8_E4M3, FLOAT8_E5M2)}
_SOILED_BLOCKS = 8
# Between strided rows. It keeps them aligned, as those of a slice usually are.
_ROW_GAP = 64
_ON_THE_CPU = 1  # in DLPack


class Reading(NamedTuple):
    values: Objects
    type_name: str | None  # None for Python's own numbers, which fit any type

    @property
    def is_integer(self) -> bool:
        return self.values.dtype.kind in "biu"


def is_torch(thing: object, class_name: str) -> bool:
    return isinstance(thing, getattr(sys.modules.get("torch"), class_name, ()))


def float_type_of(dtype: Any, option: str) -> FloatType:
    try:
        is_name = isinstance(dtype, str) or is_torch(dtype, "dtype")
        name = str(dtype).removeprefix("torch.") if is_name else np.dtype(dtype).name
    except (TypeError, ValueError):
        name = ""
    if dtype is None or name not in STORAGE_TYPES:
        raise UsageError(f"{option} is one of the types {', '.join(STORAGE_TYPES)}, not {dtype!r}")
    return STORAGE_TYPES[name]


def real_type_of(array: Any) -> FloatType | None:
    return STORAGE_TYPES.get(str(getattr(array, "dtype", "")).removeprefix("torch."))


def spelled(dtype: Any) -> str:
    """As a test would write it."""
    if isinstance(dtype, dict):
        return "{" + ", ".join(f"{name!r}: {spelled(each)}" for name, each in dtype.items()) + "}"
    if isinstance(dtype, list | tuple):
        return f"[{', '.join(map(spelled, dtype))}]"
    if dtype is float or is_torch(dtype, "dtype"):
        return "float" if dtype is float else str(dtype)
    name = float_type_of(dtype, "dtype").name
    return f"jnp.{name}" if type(dtype).__module__.startswith("jax") else repr(name)


def read(array: Any) -> Reading | None:
    """None if it is no array of numbers."""
    if is_torch(array, "Tensor"):
        if array.is_complex() or array.is_meta or str(array.layout) != "torch.strided":
            return None
        name, tensor = str(array.dtype).removeprefix("torch."), array.detach().cpu()
        is_short = tensor.is_floating_point() and tensor.element_size() < 4
        return Reading((tensor.float() if is_short else tensor).numpy(force=True), name)
    try:
        is_elsewhere = hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] != _ON_THE_CPU
        is_own = hasattr(array, "__array__") and not (is_elsewhere and hasattr(array, "get"))
        if is_own or not hasattr(array, "__dlpack__"):
            values = np.asarray(array)  # DLPack in numpy knows no bfloat16
        else:
            values = np.from_dlpack(array, device="cpu") if is_elsewhere else np.from_dlpack(array)
    except (BufferError, TypeError, ValueError):
        return None
    if values.dtype.kind not in "biuf" and values.dtype.name not in STORAGE_TYPES:
        return None
    return Reading(
        values, values.dtype.name if hasattr(array, "dtype") or hasattr(array, "__dlpack__") else None
    )


class Library:
    """Makes the arrays that go with a `dtype`."""

    def __init__(self, dtype: Any, device: Any) -> None:
        self.storage, self.has_lists = float_type_of(dtype, "dtype"), dtype is float
        self._dtype, self._device = dtype, device
        self._torch = sys.modules["torch"] if is_torch(dtype, "dtype") else None
        self._numpy: Any = np  # or what stands in for it
        if self._torch:
            try:
                self._device = self._torch.zeros(1, device=device).device
            except (AssertionError, ImportError, RuntimeError, TypeError) as error:
                reason = str(error).partition("\n")[0]
                raise UsageError(f"PyTorch cannot use the device {device!r}: {reason}") from None
        elif type(dtype).__module__.startswith("jax"):
            self._numpy = sys.modules["jax.numpy"]
        elif device == "cuda" and "cupy" in sys.modules:
            self._numpy = sys.modules["cupy"]
        elif device not in (None, "cpu"):
            raise UsageError(
                f"device={device!r} needs one of PyTorch's types, such as torch.float32, or CuPy"
            )
        elif self.storage.bits < FLOAT16.bits:
            try:
                import ml_dtypes
            except ImportError:
                raise UsageError(
                    f"{self.storage.name} in numpy needs a package: pip install ml_dtypes"
                ) from None
            self._dtype = getattr(ml_dtypes, self.storage.name)

    def make(self, values: Objects, dtype: Any = None, strided: bool | str | None = False) -> Any:
        """Always a copy. A strided one lies between gaps of nan. "rows" keeps its last axis dense."""
        if self.has_lists:
            return values.tolist()
        if not strided or values.ndim < (2 if strided == "rows" else 1):
            return self._converted(values, dtype)
        is_transposed = strided != "rows" and values.ndim > 1 and values.size % 2 == 0
        laid = values.swapaxes(-1, -2) if is_transposed else values
        step, gap = (1, _ROW_GAP) if strided == "rows" else (1, values.size % 4) if is_transposed else (2, 3)
        length = step * laid.shape[-1]
        padded = np.full(
            (*laid.shape[:-1], length + gap), np.nan if values.dtype.kind == "f" else 0, values.dtype
        )
        padded[..., :length:step] = laid
        view = self._converted(padded, dtype)[..., :length:step]
        return view.swapaxes(-1, -2) if is_transposed else view

    def _converted(self, values: Objects, dtype: Any) -> Any:
        is_real = values.dtype.kind == "f"
        if self._torch:
            tensor = self._torch.from_numpy(np.array(values, order="C"))
            return tensor.to(dtype or (self._dtype if is_real else self._torch.int64)).to(self._device)
        return self._numpy.asarray(
            np.array(values, dtype or (self._dtype if is_real else np.int64), order="C")
        )

    def tiled(self, array: Any, times: int) -> Any:
        return (self._torch or self._numpy).tile(array, (times, *[1] * (array.ndim - 1)))

    def soil_free_memory(self, cells: int) -> None:
        """An allocator tends to hand out what was freed last, so a cell left unwritten is likely nan."""
        full = partial(self._torch.full, device=self._device) if self._torch else np.full
        _ = [full((cells,), np.nan, dtype=self._dtype) for _ in range(_SOILED_BLOCKS)]

    def stranger(self, result: Any) -> str | None:
        """What a result is, if it is not of this library and device."""
        if self._torch and is_torch(result, "Tensor"):
            return None if result.device == self._device else f"on {result.device}, not on {self._device}"
        is_array = isinstance(result, np.generic | float) or hasattr(result, "__dlpack__")
        if self.has_lists or (not self._torch and is_array):
            return None
        return f"of class {type(result).__name__}, not a {'PyTorch tensor' if self._torch else 'numpy array'}"


@contextmanager
def always_compiled() -> Iterator[None]:
    """After a few shapes, torch.compile would run a function eagerly, and in silence."""
    if (dynamo := sys.modules.get("torch._dynamo")) is None:
        yield
        return
    limit = "recompile_limit" if hasattr(dynamo.config, "recompile_limit") else "cache_size_limit"
    with dynamo.config.patch(
        {limit: sys.maxsize, f"accumulated_{limit}": sys.maxsize, "suppress_errors": False}
    ):
        yield
