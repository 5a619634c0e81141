"""Find a compiler or an interpreter, and the files that it cannot work without."""

import glob
import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from judge.errors import JudgeError, JudgeFault, UsageError
from judge.execution.languages import PLACEHOLDER, Language
from judge.execution.ulimits import address_limit
from judge.waits import waiting_for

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
_ASK_PYTHON = (
    "import site, sys; user = site.ENABLE_USER_SITE and site.getuserbase() or '-';"
    "print('\\n'.join(['python', sys.executable, user, sys.prefix, getattr(sys, 'base_prefix', sys.prefix)]"
    " + [path for path in sys.path if path.endswith('-packages')]))"
)
_ASK_PACKAGES = """
import importlib.util, os, sys
sys.path = [path for path in sys.path if path]
print("packages")
for spec in filter(None, map(importlib.util.find_spec, sys.argv[1:])):
    if spec.has_location:
        print(os.path.dirname(spec.origin) if spec.submodule_search_locations else spec.origin)
"""
_PYTHON_NAME = re.compile(r"(python|pypy)[\d.]*t?")


class MissingToolchain(UsageError):
    """The solution's compiler or interpreter is not installed."""


@dataclass(frozen=True)
class Tool:
    path: str
    readable: tuple[str, ...]
    #: Changes when the tool is replaced or upgraded.
    identity: str
    is_python: bool = False
    environment: tuple[tuple[str, str], ...] = ()


def system_paths() -> list[str]:
    installed = [os.path.join(prefix, part) for prefix in SYSTEM_PREFIXES for part in INSTALLED_PARTS]
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    installed += [folder for folder in libraries if os.path.isabs(folder) and "/lib" in folder]
    return installed + [path for pattern in SYSTEM_SETTINGS for path in glob.glob(pattern)]


def tools_of(language: Language) -> dict[str, Tool]:
    """The programs that its commands begin with, by the word that names them."""
    tools = {}
    for word in (*language.also_needs, *language.build[:1], language.run[0]):
        if word == "{python}":
            try:
                advice = "it, or name another interpreter with --python"
                tools[word] = locate(language.python or sys.executable, advice, is_python=True)
            except MissingToolchain as error:  # the user asked for it, so nothing may just be skipped
                raise UsageError(str(error)) from None
        elif not PLACEHOLDER.search(word):
            tools[word] = locate(word, language.install)
    return tools


def require(name: str, install: str = "") -> str:
    path = shutil.which(name)
    if path is None:
        reason = "is not executable" if "/" in name and os.path.exists(name) else "was not found"
        raise MissingToolchain(f"{name} {reason}. Install {install or 'it, or correct the command'}.")
    return os.path.abspath(path)


def locate(name: str, install: str = "", *, is_python: bool = False) -> Tool:
    """Look through a version manager's shim, which cannot work inside the sandbox, to the real tool."""
    path = require(name, install)
    base = os.path.basename(path)
    is_python = is_python or path == sys.executable or bool(_PYTHON_NAME.fullmatch(base))
    readable: list[str] = []
    environment: tuple[tuple[str, str], ...] = ()
    if is_python:
        path, user_base, readable = _python(path, install)
        # HOME is the scratch folder, so packages from `pip install --user` need pointing to.
        environment = (("PYTHONUSERBASE", user_base),) if user_base else ()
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
    # conda links its tools from the prefix that holds their libraries.
    is_conda = os.path.isdir(os.path.join(os.path.dirname(path), "..", "conda-meta"))
    for folder in map(os.path.dirname, (real, path) if is_conda else (real,)):
        if os.path.basename(folder) == "bin":
            readable += _installation(os.path.dirname(folder))
    if interpreter := _interpreter_of(real):
        readable += locate(interpreter).readable
    # A package folder changes when a library is installed or upgraded.
    packages = [part for part in readable if part.endswith("-packages") and os.path.isdir(part)]
    for part in readable if is_python or interpreter else ():
        packages += glob.glob(glob.escape(part) + "/python*/*-packages")
    stamps = [
        (file, os.stat(file).st_size, os.stat(file).st_mtime_ns) for file in (real, *sorted(set(packages)))
    ]
    return Tool(path, (path, *readable), repr((path, stamps)), is_python, environment)


def _python(path: str, install: str) -> tuple[str, str | None, list[str]]:
    """Return the interpreter itself, the base of the user's own packages, and its folders."""
    if path == sys.executable:
        user_base = site.getuserbase() if site.ENABLE_USER_SITE else None
        prefixes = [sys.prefix, sys.base_prefix]
        packages = [site.getusersitepackages()] if user_base else []
    else:
        lines = _ask(path, install, "-E", "-c", _ASK_PYTHON).splitlines()
        if "python" not in lines[:-4]:
            raise MissingToolchain(f"{path} is no Python interpreter.")
        path, user_base, *folders = lines[lines.index("python") + 1 :]
        user_base, prefixes, packages = None if user_base == "-" else user_base, folders[:2], folders[2:]
    return path, user_base, [*(part for prefix in prefixes for part in _installation(prefix)), *packages]


def editable_packages(python: Tool, names: Collection[str]) -> tuple[str, ...]:
    """Where those of these packages lie that the interpreter finds outside its own folders."""
    question = ("-E", "-c", _ASK_PACKAGES, *sorted(names))
    # Asked anew when a package has been installed.
    lines = _answer(python.path, python.identity, "", question).splitlines()
    return tuple(line for line in lines if os.path.isabs(line) and "-packages/" not in line)


def _installation(prefix: str) -> list[str]:
    """Return the parts of a prefix that hold software. The prefix itself may be a project or a home."""
    home = os.path.expanduser("~")
    if prefix in (home, os.path.join(home, ".local")):
        return [os.path.join(prefix, "lib")]
    parts = [
        os.path.join(prefix, part) for part in (*INSTALLED_PARTS, "conf", "pyvenv.cfg", "ssl/openssl.cnf")
    ]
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
    return _answer(path, os.stat(path).st_ctime_ns, install, question)


@lru_cache(maxsize=64)
def _answer(path: str, stamp: object, install: str, question: tuple[str, ...]) -> str:
    try:
        with waiting_for(f"{path} to start", after_seconds=5):
            answer = subprocess.run(
                [path, *question], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise broken_toolchain(path, str(error), install) from error
    text = os.fsdecode(answer.stdout or answer.stderr).strip()
    if answer.returncode or not text:
        raise broken_toolchain(path, text or f"exit status {answer.returncode}, and no output", install)
    return text


def broken_toolchain(name: str, message: str, install: str) -> JudgeError:
    message = message.strip()[:400]
    if limit := address_limit():
        return JudgeFault(f"{name} does not work under {limit}. Lift that limit, and try again.\n{message}")
    return MissingToolchain(f"{name} does not work: {message}\nInstall {install or 'it again'}.")
