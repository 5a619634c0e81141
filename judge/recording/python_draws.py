"""Recording the standard library's `random`."""

from __future__ import annotations

import random
from itertools import accumulate
from typing import Any

from judge.recording.recorder import INTEGER, PICK, REAL
from judge.recording.session import BELOW_ONE, NORMAL_REACH, Session, recorded


def _random(site: str, native: Any, self: Any) -> Any:
    return Session.recorder.draw(site, REAL, native(self), 0.0, BELOW_ONE)


def _uniform(site: str, native: Any, self: Any, a: Any, b: Any) -> Any:
    fresh = native(self, a, b)
    return (
        Session.recorder.draw(site, REAL, fresh, *sorted((float(a), float(b))))
        if type(fresh) is float
        else fresh
    )


def _normal(site: str, native: Any, self: Any, mu: float = 0.0, sigma: float = 1.0) -> Any:
    fresh, reach = native(self, mu, sigma), NORMAL_REACH * abs(sigma)
    return Session.recorder.draw(
        site, REAL, fresh, float(min(mu - reach, fresh)), float(max(mu + reach, fresh))
    )


def _randint(site: str, native: Any, self: Any, a: int, b: int) -> Any:
    return Session.recorder.draw(site, INTEGER, int(native(self, a, b)), int(a), int(b))


def _randrange(site: str, native: Any, self: Any, start: int, stop: Any = None, step: int = 1) -> Any:
    fresh = int(native(self, start, stop, step))
    options = range(int(start)) if stop is None else range(int(start), int(stop), int(step))
    if step == 1:
        return Session.recorder.draw(site, INTEGER, fresh, options[0], options[-1])
    return options[Session.recorder.draw(site, INTEGER, options.index(fresh), 0, options.index(options[-1]))]


def _getrandbits(site: str, native: Any, self: Any, k: int) -> Any:
    return Session.recorder.draw(site, INTEGER, native(self, k), 0, (1 << k) - 1)


def _choice(site: str, native: Any, self: Any, seq: Any) -> Any:
    return seq[Session.recorder.draw(site, PICK, native(self, range(len(seq))), 0, len(seq) - 1)]


def _choices(
    site: str,
    native: Any,
    self: Any,
    population: Any,
    weights: Any = None,
    *,
    cum_weights: Any = None,
    k: int = 1,
) -> Any:
    count, totals = len(population), cum_weights if weights is None else list(accumulate(weights))
    fresh = native(self, range(count), cum_weights=totals, k=k)
    chances = None if totals is None else [totals[at] - (totals[at - 1] if at else 0) for at in range(count)]
    return [population[Session.recorder.weighted(site, each, chances, count)] for each in fresh]


def _sample(site: str, native: Any, self: Any, population: Any, k: int, **options: Any) -> Any:
    if options or not hasattr(population, "index"):
        return native(self, population, k, **options)
    picks = Session.recorder.distinct(site, native(self, range(len(population)), k), len(population))
    return [population[at] for at in picks]


def _shuffle(site: str, native: Any, self: Any, x: Any) -> None:
    if not isinstance(x, list):
        return native(self, x)  # type: ignore[no-any-return]
    order = list(range(len(x)))
    native(self, order)
    x[:] = [x[at] for at in Session.recorder.distinct(site, order, len(x))]


_RULES: dict[str, Any] = {
    "random": _random,
    "uniform": _uniform,
    "gauss": _normal,
    "normalvariate": _normal,
    "randint": _randint,
    "randrange": _randrange,
    "getrandbits": _getrandbits,
    "choice": _choice,
    "choices": _choices,
    "sample": _sample,
    "shuffle": _shuffle,
}


def record_random() -> None:
    """The module's own functions are methods of one hidden instance, and are bound anew."""
    hidden = random.randint.__self__  # type: ignore[attr-defined]
    for name in random.__all__:
        if callable(native := getattr(random.Random, name, None)):
            setattr(random.Random, name, recorded(native, _RULES.get(name)))
            setattr(random, name, getattr(hidden, name))
