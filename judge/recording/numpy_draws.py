"""Recording `numpy.random`: its old functions, `RandomState` and `Generator`."""

from __future__ import annotations

from typing import Any

import numpy as np

from judge.recording.recorder import INTEGER, REAL
from judge.recording.session import BELOW_ONE, NORMAL_REACH, Session, recorded


def _cells(site: str, kind: str, fresh: Any, low: Any, high: Any) -> Any:
    """One draw for each cell. The result is of the native one's type."""
    columns = (np.broadcast_to(each, np.shape(fresh)).ravel().tolist() for each in (fresh, low, high))
    values = [Session.recorder.draw(site, kind, *cell) for cell in zip(*columns)]  # noqa: B905
    if not isinstance(fresh, np.ndarray):
        return type(fresh)(values[0])
    fresh.flat[:] = values
    return fresh


def _random(site: str, native: Any, self: Any, *args: Any, **options: Any) -> Any:
    fresh = native(self, *args, **options)
    return _cells(site, REAL, fresh, 0.0, 1 - 2**-24 if np.result_type(fresh) == np.float32 else BELOW_ONE)


def _uniform(site: str, native: Any, self: Any, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
    fresh, ends = (
        native(self, low, high, size),
        (np.asarray(low, float), np.nextafter(high, low, dtype=float)),
    )
    return _cells(site, REAL, fresh, np.minimum(*ends), np.maximum(*ends))


def _around(site: str, fresh: Any, middle: Any, spread: Any) -> Any:
    reach = NORMAL_REACH * np.asarray(spread, float)
    return _cells(site, REAL, fresh, np.minimum(middle - reach, fresh), np.maximum(middle + reach, fresh))


def _normal(site: str, native: Any, self: Any, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
    return _around(site, native(self, loc, scale, size), np.asarray(loc, float), scale)


def _standard_normal(site: str, native: Any, self: Any, *args: Any, **options: Any) -> Any:
    return _around(site, native(self, *args, **options), 0, 1)


def _integers(
    site: str, native: Any, self: Any, low: Any, high: Any = None, *args: Any, **options: Any
) -> Any:
    fresh = native(self, low, high, *args, **options)
    low, high = (0, low) if high is None else (low, high)
    has_end = args[2] if len(args) > 2 else options.get("endpoint")
    ends = (np.frompyfunc(int, 1, 1)(np.asarray(each, object)) for each in (low, high))
    return _cells(site, INTEGER, fresh, next(ends), next(ends) - (not has_end))


def _choice(
    site: str,
    native: Any,
    self: Any,
    a: Any,
    size: Any = None,
    replace: bool = True,
    p: Any = None,
    *args: Any,
    **options: Any,
) -> Any:
    if args or options or np.ndim(a) > 1 or (p is not None and not replace):
        return native(self, a, size, replace, p, *args, **options)
    count = len(a) if np.ndim(a) else int(a)
    fresh = native(self, count, size, replace, p)
    indices, recorder = np.ravel(fresh).tolist(), Session.recorder
    picks = (
        [recorder.weighted(site, each, p, count) for each in indices]
        if replace
        else recorder.distinct(site, indices, count)
    )
    shaped = picks[0] if size is None else np.array(picks, np.int64).reshape(np.shape(fresh))
    return np.asarray(a)[shaped] if np.ndim(a) else shaped


def _permutation(site: str, native: Any, self: Any, x: Any, *args: Any, **options: Any) -> Any:
    if args or options:
        return native(self, x, *args, **options)
    count = len(x) if np.ndim(x) else int(x)
    order = np.array(Session.recorder.distinct(site, native(self, count).tolist(), count), np.int64)
    return np.asarray(x)[order] if np.ndim(x) else order


def _shuffle(site: str, native: Any, self: Any, x: Any, *args: Any, **options: Any) -> None:
    if args or options:
        return native(self, x, *args, **options)  # type: ignore[no-any-return]
    fresh = np.arange(len(x))
    native(self, fresh)
    order = Session.recorder.distinct(site, fresh.tolist(), len(x))
    x[:] = x[order] if isinstance(x, np.ndarray) else [x[at] for at in order]


_RULES: dict[str, Any] = {
    **dict.fromkeys(("random", "random_sample", "rand"), _random),
    **dict.fromkeys(("standard_normal", "randn"), _standard_normal),
    **dict.fromkeys(("integers", "randint"), _integers),
    "uniform": _uniform,
    "normal": _normal,
    "choice": _choice,
    "permutation": _permutation,
    "shuffle": _shuffle,
}


def _recording(native: Any) -> Any:
    """numpy's classes cannot be changed, so a subclass takes their place."""
    methods = {
        name: recorded(getattr(native, name), rule) for name, rule in _RULES.items() if hasattr(native, name)
    }
    return type(native.__name__, (native,), methods)


def record_numpy() -> None:
    module: Any = np.random
    hidden, default_rng = module.rand.__self__, module.default_rng
    module.Generator, module.RandomState = _recording(module.Generator), _recording(module.RandomState)
    module.default_rng = lambda seed=None: module.Generator(default_rng(seed).bit_generator)
    for name, rule in _RULES.items():
        if hasattr(hidden, name):
            setattr(module, name, recorded(getattr(type(hidden), name), rule).__get__(hidden))
