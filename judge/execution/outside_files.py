"""The state of the files that a build or a run may read outside its copy of the sources."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from judge.cachedir import cache_directory
from judge.execution.languages import Language

MOST_FILES = 100_000
# As in -I/opt/eigen, or PYTHONPATH=/a:/b.
_ABSOLUTE_PATH = re.compile(r"(?:^-[A-Za-z]+|^|[=:,])(/[^:,]+)")
_ABSOLUTE_INCLUDE = re.compile(r'#[ \t]*include[ \t]*["<](/[^">\n\0]+)')
_NOT_SOURCES = ("/dev", "/proc", "/sys", "/tmp")


def outside_state(language: Language, texts: Iterable[str] = ()) -> str:
    """Return a digest that changes when one of them does."""
    words = (*language.build[1:], *language.run[1:], *(value for _, value in language.environment))
    paths = {*language.readable, *(path for word in words for path in _ABSOLUTE_PATH.findall(word))}
    paths.update(path for text in texts for path in _ABSOLUTE_INCLUDE.findall(text))
    stamps = list(islice(_stamps(sorted(paths - set(_NOT_SOURCES))), MOST_FILES + 1))
    # Too many to follow, so nothing that was made from them is used again.
    return os.urandom(16).hex() if stamps[MOST_FILES:] else hashlib.sha256(ascii(stamps).encode()).hexdigest()


def _stamps(paths: list[str]) -> Iterator[tuple[str, int, int]]:
    seen = {os.path.realpath(cache_directory())}
    for path in paths:
        try:
            if not os.path.isdir(path):
                status = os.stat(path)
                if os.path.isfile(path):
                    yield path, status.st_size, status.st_ctime_ns
            elif (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                names = (name for name in os.listdir(path) if name[0] != "." and name != "__pycache__")
                paths += (os.path.join(path, name) for name in sorted(names))
        except OSError:  # what the judge cannot see, a solution cannot either
            continue
