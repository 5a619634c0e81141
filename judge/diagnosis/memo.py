"""What hypotheses predict does not depend on the solution, so a batch shares it, in bounded memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")
_ENTRY_BYTES = 600


class Memo:
    """Forgets what was used longest ago. Two threads may make the same value; one of them is kept."""

    def __init__(self, capacity: int) -> None:
        self._free = capacity
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key][0]  # type: ignore[no-any-return]
        value = make()
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, size(value) + _ENTRY_BYTES
                self._free -= self._entries[key][1]
            while self._free < 0:
                self._free += self._entries.popitem(last=False)[1][1]
        return value


MEMO = Memo(128 << 20)
