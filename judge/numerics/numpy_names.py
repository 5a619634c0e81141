"""What numpy's functions mean on a formula's arrays, so that `np.exp(x)` is judge's exp."""

from collections.abc import Mapping, Sequence
from typing import Any

from judge.compositions.namespace import Namespace
from judge.errors import AuthorError

# `functions` enters the basic ones, since it stands above the arrays that look them up.
xp = Namespace()


def call_by_name(name: str, args: Sequence[Any], options: Mapping[str, Any], module: str = "numpy") -> Any:
    if options.get("out") is not None:
        raise AuthorError(
            "a numpy array cannot hold a formula's values. Write a = a + x, or start from judge's zeros()"
        )
    shown = f"np{module.removeprefix('numpy')}.{name}"
    if (function := xp.find(name, module)) is None:
        raise AuthorError(
            f"formulas have no {shown}. Compose it from operators, @ and numpy's usual functions"
        )
    try:
        return function(*args, **options)
    except TypeError as error:
        raise AuthorError(f"{shown} takes fewer options in a formula: {error}") from None
