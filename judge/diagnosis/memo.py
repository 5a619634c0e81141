"""What mutants predict does not depend on the solution, so a batch shares it, in bounded memory."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")
_ENTRY_BYTES, _MOST_BYTES = 600, 128 << 20
_entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(_MOST_BYTES, lambda entry: entry[1])
_lock = threading.Lock()


def remembered(key: Hashable, make: Callable[[], Value], size: Callable[[Value], int]) -> Value:
    """Two threads may make the same value."""
    with _lock, suppress(KeyError):
        return _entries[key][0]  # type: ignore[no-any-return]
    value = make()
    with _lock, suppress(ValueError):  # it is too large to keep
        _entries[key] = value, size(value) + _ENTRY_BYTES
    return value
