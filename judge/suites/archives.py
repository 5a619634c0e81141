"""A package or a bare folder that comes as a .zip or a .kpp. It is unpacked into the cache."""

import hashlib
import posixpath
import shutil
import stat
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from judge.cachedir import cache_directory, mark_used
from judge.errors import UsageError
from judge.files import label

_MOST_BYTES, _MOST_FILES = 4 << 30, 200_000
_MOST_LINKS_IN_A_ROW, _LONGEST_LINK = 8, 4096


def unpacked(path: Path) -> Path:
    """The folder with its contents, or the one folder that they lie in."""
    try:
        with path.open("rb") as file:
            folder = (
                cache_directory() / "found" / hashlib.file_digest(file, "sha256").hexdigest()[:10] / "files"
            )
            if is_new := not folder.exists():
                with ZipFile(file) as archive:
                    _unpack(archive, folder)
    except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UsageError(
            f"cannot unpack {label(path)}: {getattr(error, 'strerror', None) or error}"
        ) from None
    mark_used(folder.parent, is_new=is_new)
    inside = list(folder.iterdir())
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else folder


def _unpack(archive: ZipFile, folder: Path) -> None:
    files = {
        each.filename.replace("\\", "/"): each
        for each in archive.infolist()
        if not each.is_dir() and not each.filename.startswith("__MACOSX/")
    }
    if len(files) > _MOST_FILES:
        raise ValueError(f"it holds over {_MOST_FILES:,} files")
    contents = {name: _followed(archive, files, name) for name in files}
    if sum(each.file_size for each in contents.values()) > _MOST_BYTES:
        raise ValueError(f"it holds over {_MOST_BYTES >> 30} GB")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "files")
        draft.mkdir()
        for name, member in contents.items():
            if name.startswith("/") or ".." in PurePosixPath(name).parts:
                raise ValueError(f"{name} would lie outside it")
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, (draft / name).open("wb") as target:
                shutil.copyfileobj(source, target)
        with suppress(OSError):  # another run was quicker
            draft.rename(folder)


def _followed(archive: ZipFile, files: dict[str, ZipInfo], name: str) -> ZipInfo:
    """Packages link cases that two groups share."""
    target = name
    for _ in range(_MOST_LINKS_IN_A_ROW):
        if target not in files:
            break
        if not stat.S_ISLNK(files[target].external_attr >> 16):
            return files[target]
        with archive.open(files[target]) as link:
            target = posixpath.normpath(
                posixpath.join(posixpath.dirname(target), link.read(_LONGEST_LINK).decode())
            )
    raise ValueError(f"{name} is a link, but to no file inside it. Unpack it yourself, and name the folder")
