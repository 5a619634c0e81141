"""Where builds, accepted ranges and results are remembered between runs."""

import os
from functools import cache
from pathlib import Path

from judge.errors import JudgeFault


@cache
def _folder(chosen: str | None) -> Path:
    if not chosen:
        import platformdirs

        chosen = platformdirs.user_cache_dir("golden-judge")
    return Path(chosen).absolute()


def cache_directory() -> Path:
    """Return the cache folder, which is safe to delete at any time between runs."""
    folder = _folder(os.environ.get("JUDGE_CACHE_DIR"))
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise JudgeFault(
            f"cannot create the cache {folder}: {error.strerror}. Set JUDGE_CACHE_DIR to a writable folder."
        ) from error
    return folder
