"""A language is one entry of data. docs/execution.md lists the placeholders."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

PLACEHOLDER = re.compile(r"\{(?:source|folder|binary|main_class|python|memory_mb|cache)\}")


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    #: How sources name their siblings: a key of `sources.FINDERS`, or "" for a single file.
    imports: str = ""
    #: The name that the toolchain needs the source to have, if any.
    file_name: str = ""
    environment: tuple[tuple[str, str], ...] = ()
    #: Paths that the toolchain needs, beyond its own installation.
    readable: tuple[str, ...] = ()
    out_of_memory: tuple[str, ...] = ()
    install: str = ""
    #: The interpreter that `{python}` stands for, if not the judge's own.
    python: str = ""
    #: Tools that its commands start in their turn.
    also_needs: tuple[str, ...] = ()
    #: A program that does nothing. If it fails, the fault is not a solution's.
    trial: str = ""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The standard py_compile would add its own traceback to the message.
_CHECK_PYTHON_SYNTAX = (
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)

BUILT_IN = (
    Language(
        "python",
        (".py",),
        run=("{python}", "{source}"),
        build=("{python}", "-I", "-S", "-c", _CHECK_PYTHON_SYNTAX, "{source}"),
        imports="python",
        out_of_memory=("MemoryError",),
        trial="pass",
    ),
    Language(
        "c",
        (".c",),
        run=("{binary}",),
        build=_words("gcc -O2 -std=gnu17 -DONLINE_JUDGE -o {binary} {source} -lm -pthread"),
        imports="c",
        install="gcc (apt install gcc, or xcode-select --install)",
        trial="#include <stdio.h>\nint main(void) { return 0; }",
    ),
    Language(
        "c++",
        (".cpp", ".cc", ".cxx"),
        run=("{binary}",),
        build=_words("g++ -O2 -std=gnu++20 -DONLINE_JUDGE -o {binary} {source} -pthread"),
        imports="c",
        out_of_memory=("std::bad_alloc",),
        install="g++ (apt install g++, or xcode-select --install)",
        trial="#include <cstdio>\nint main() {}",
    ),
    Language(
        "java",
        (".java",),
        # A small young generation keeps garbage from counting as memory, and leaves the heap to arrays.
        run=_words(
            "java -Xmx{memory_mb}m -Xms16m -XX:MaxNewSize=32m -Xss512m -XX:+UseSerialGC -XX:-UsePerfData"
            " -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp {folder} {main_class}"
        ),
        build=_words(
            "javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none"
            " -d . {source}"
        ),
        imports="java",
        out_of_memory=("java.lang.OutOfMemoryError",),
        install="a JDK (apt install default-jdk-headless, or brew install openjdk)",
        trial="class Main { public static void main(String[] words) {} }",
    ),
    Language(
        "javascript",
        (".js", ".mjs", ".cjs"),
        run=_words("node --max-old-space-size={memory_mb} --stack-size=500000 {source}"),
        build=_words("node --check {source}"),
        imports="javascript",
        out_of_memory=("heap out of memory", "Array buffer allocation failed"),
        install="Node.js (apt install nodejs, or brew install node)",
        trial="0",
    ),
    Language(
        "go",
        (".go",),
        run=("{binary}",),
        build=_words("go build -o {binary} {source}"),
        file_name="main.go",  # Go reads meaning into names such as x_test.go
        environment=(
            ("GOCACHE", "{cache}"),
            ("CGO_ENABLED", "0"),
            ("GOTOOLCHAIN", "local"),
            ("GO111MODULE", "off"),
            ("GOMEMLIMIT", "{memory_mb}MiB"),
        ),
        out_of_memory=("runtime: out of memory",),
        install="Go (apt install golang-go, or brew install go)",
        trial="package main\nfunc main() {}",
    ),
    Language(
        "rust",
        (".rs",),
        run=("{binary}",),
        build=_words("rustc -O --edition 2021 --crate-name solution -o {binary} {source}"),
        imports="rust",
        out_of_memory=("memory allocation of",),
        install="Rust (apt install rustc, or rustup)",
        trial="fn main() {}",
    ),
)


def language_of(source: Path, languages: Mapping[str, Language]) -> Language | None:
    """Choose by suffix. A later entry wins, so a workspace's language beats a built-in one."""
    for suffix in (source.suffix, source.suffix.lower()):
        for language in reversed(list(languages.values())):
            if suffix in language.suffixes:
                return language
    return None
