"""Find a compiler or an interpreter, and the files that it cannot work without."""

import glob
import os
import re
import shutil
import site
import subprocess
import sys
from dataclasses import dataclass

from judge.errors import UsageError

# Not all of /usr: containers keep their workspace in /usr/src.
INSTALLED_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
SYSTEM_PREFIXES = ("/", "/usr", "/usr/local")
# Not all of /etc: it holds secrets, and root can read them.
SYSTEM_SETTINGS = (
    "/etc/ld.so.*",
    "/etc/ld-musl*",
    "/etc/alternatives",
    "/etc/localtime",
    "/etc/passwd",
    "/etc/group",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/etc/java*",
    "/etc/python3*",
    "/etc/perl",
    "/etc/R",
    "/nix/store",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
)
_ASK_PYTHON = "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"


class MissingToolchain(UsageError):
    """The solution's compiler or interpreter is not installed."""


@dataclass(frozen=True)
class Tool:
    path: str
    readable: tuple[str, ...]
    #: Changes when the tool is replaced or upgraded.
    identity: str


def system_paths() -> list[str]:
    installed = [os.path.join(prefix, part) for prefix in SYSTEM_PREFIXES for part in INSTALLED_PARTS]
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    installed += [folder for folder in libraries if os.path.isabs(folder) and "/lib" in folder]
    return installed + [path for pattern in SYSTEM_SETTINGS for path in glob.glob(pattern)]


def require(name: str, install: str = "") -> str:
    path = sys.executable if name == "{python}" else shutil.which(name)
    if path is None:
        reason = "is not executable" if "/" in name and os.path.exists(name) else "was not found"
        raise MissingToolchain(f"{name} {reason}. Install {install or 'it, or correct the command'}.")
    return os.path.abspath(path)


def locate(name: str, install: str = "") -> Tool:
    """Look through a version manager's shim, which cannot work inside the sandbox, to the real tool."""
    path = require(name, install)
    base = os.path.basename(path)
    readable: list[str] = []
    if path == sys.executable:
        readable = [*_installation(sys.prefix), *_installation(sys.base_prefix)]
        readable += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    elif re.fullmatch(r"(python|pypy)[\d.]*", base):
        path, *prefixes = _ask(path, install, "-I", "-c", _ASK_PYTHON).splitlines()
        readable = [part for prefix in prefixes for part in _installation(prefix)]
    elif base == "rustc":
        path = os.path.join(_ask(path, install, "--print", "sysroot"), "bin", "rustc")
    elif base == "go":
        readable = [_ask(path, install, "env", "GOROOT")]
        path = os.path.join(readable[0], "bin", "go")
    elif base == "node" and _is_shim(path):
        path = _ask(path, install, "-p", "process.execPath")
    elif base in ("java", "javac") and _is_shim(path):
        settings = _ask(require("java", install), install, "-XshowSettings:properties", "-version")
        homes = re.findall(r"java\.home = (.*)", settings)
        path = os.path.join(homes[0], "bin", base) if homes else path

    real = os.path.realpath(require(path, install))
    if os.path.basename(os.path.dirname(real)) == "bin":
        readable += _installation(os.path.dirname(os.path.dirname(real)))
    if interpreter := _interpreter_of(real):
        readable += locate(interpreter).readable
    # A package folder changes when a library is installed or upgraded.
    packages = [found for part in readable for found in glob.glob(glob.escape(part) + "/python*/*-packages")]
    stamps = [
        (file, os.stat(file).st_size, os.stat(file).st_mtime_ns) for file in (real, *sorted(set(packages)))
    ]
    return Tool(path, (path, *readable), repr((path, stamps)))


def _installation(prefix: str) -> list[str]:
    """Return the parts of a prefix that hold software. The prefix itself may be a project or a home."""
    home = os.path.expanduser("~")
    if prefix in (home, os.path.join(home, ".local")):
        return [os.path.join(prefix, "lib")]
    parts = [os.path.join(prefix, part) for part in (*INSTALLED_PARTS, "conf", "pyvenv.cfg")]
    # Cross compilers and conda keep their C library under the target's name.
    return parts + glob.glob(glob.escape(prefix) + "/*-linux-*")


def _first_line(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.readline(256)
    except OSError:
        return b""


def _is_shim(path: str) -> bool:
    renamed = os.path.basename(os.path.realpath(path)) != os.path.basename(path)
    return renamed or _first_line(path).startswith(b"#!")


def _interpreter_of(script: str) -> str | None:
    match = re.match(rb"#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+)", _first_line(script))
    name = os.fsdecode(match[1]) if match else None
    return name if name and os.path.basename(name) != os.path.basename(script) else None


def _ask(path: str, install: str, *question: str) -> str:
    try:
        answer = subprocess.run([path, *question], stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingToolchain(f"{path} does not work: {error}") from error
    text = os.fsdecode(answer.stdout or answer.stderr).strip()
    if answer.returncode or not text:
        raise MissingToolchain(f"{path} does not work: {text[:300]}\nInstall {install or 'it again'}.")
    return text
