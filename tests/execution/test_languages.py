"""Every toolchain, on files as people really write them."""

import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.execution import (
    BuildFailed,
    Limits,
    MissingToolchain,
    build,
    language_of,
    load_languages,
    require_toolchain,
    sources_of,
)

# Each reads n. It recurses n deep and prints n, or for n = 0 fills 400 MB.
PROGRAMS = {
    "py": """
        import sys  # 注释
        from part import down
        sys.setrecursionlimit(10**7)
        n = int(input())
        print(down(n) if n else len(b"x" * (400 << 20)))
    """,
    "c": """
        #include "part.h"  // 注释
        #include <stdio.h>
        static volatile char block[400 << 20];
        int main(void) {
            int n;
            if (scanf("%d", &n) == 1 && !n) for (int i = 0; i < 400 << 20; i += 999) block[i] = 1;
            printf("%d", down(n));
        }
    """,
    "cpp": """
        #include <iostream>  // 注释
        #include "part.h"
        int main() { int n; std::cin >> n; std::cout << (n ? "" : std::string(400 << 20, 'x')) << down(n); }
    """,
    "java": """
        package exam.one;  // 注释 public class Decoy {
        class Other { public static class Inner {} }
        public class Answer {
            public static void main(String[] args) {
                int n = new java.util.Scanner(System.in).nextInt();
                System.out.println(n > 0 ? Part.down(n) : new byte[400 << 20].length);
            }
        }
    """,
    "js": """
        const n = Number(require("fs").readFileSync("/dev/stdin", "utf8"));  // 注释
        console.log(n ? require("./part").down(n) : Buffer.alloc(400 << 20, 1).length);
    """,
    "go": """
        package main  // 注释
        import ("fmt"; "strings")
        func down(n int) int { if n == 0 { return 0 }; return 1 + down(n-1) }
        func main() {
            var n int
            fmt.Scan(&n)
            if n == 0 { n = len(strings.Repeat("x", 400<<20)) } else { n = down(n) }
            fmt.Println(n)
        }
    """,
    "rs": """
        mod part;  // 注释
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            let n = line.trim().parse().unwrap();
            print!("{}{}", if n == 0 { "x".repeat(400 << 20) } else { String::new() }, part::down(n));
        }
    """,
}
PARTS = {
    "part.py": "def down(n): return n and 1 + down(n - 1)",
    "part.h": "int down(int n) { volatile int one[20] = {1}; return n ? down(n - 1) + one[0] : 0; }",
    "Part.java": "package exam.one; class Part {static int down(int n) {return n > 0 ? 1 + down(n-1) : 0;}}",
    "part.js": "exports.down = function down(n) { return n && 1 + down(n - 1); };",
    "part.rs": "pub fn down(n: u32) -> u32 { if n == 0 { 0 } else { 1 + down(n - 1) } }",
}
ODD_FOLDER = '我的 "solutions" it\'s {here}'


@pytest.mark.parametrize("suffix", PROGRAMS)
def test_each_language(bench, suffix):
    for name, text in PARTS.items():
        bench.write(f"{ODD_FOLDER}/{name}", text)
    text = bench.write("plain", PROGRAMS[suffix]).read_text()
    program = bench.build(
        text.replace("\n", "\r\n").encode("utf-8-sig"), f"{ODD_FOLDER}/-解 '1'_test.{suffix}"
    )
    assert bench.output(program, "200000") == "200000"
    assert bench.output(program, "5", limits=Limits(memory_mb=100)) == "5"
    assert bench.run(program, "0", Limits(memory_mb=100)).status == "MLE"


@pytest.mark.parametrize("suffix", PROGRAMS)
def test_a_syntax_error_fails_the_build_with_the_compilers_message(bench, suffix):
    with pytest.raises(BuildFailed, match=r"(?i)error|expected") as failure:
        bench.build("this is ( no program", f"a.{suffix}")
    assert "draft-" not in failure.value.message


def test_java_main_class_in_a_file_of_any_name_and_encoding(bench):
    source = "// 注释\nclass A {}\nclass B { public static void main(String[] a) { System.out.print(1); } }"
    assert bench.output(bench.build(source.encode("gbk"), "1-b.java")) == "1"


def test_builds_are_shared_and_follow_sources_and_flags(bench):
    def fingerprint(folder, value):
        bench.write(f"{folder}/value.h", f"#define VALUE {value}")
        return bench.build(
            '#include "value.h"\nint main(void) { return VALUE; }', f"{folder}/a.c"
        ).fingerprint

    with ThreadPoolExecutor(2) as pool:
        first, moved = pool.map(fingerprint, "ab", [1, 1])
    assert first == moved != fingerprint("a", 2)
    bench.write("judge.toml", "[languages.c]\nbuild = 'gcc -O0 -o {binary} {source}'")
    assert fingerprint("a", 1) != first


def test_sources_are_the_imports_and_nothing_else(bench):
    source = bench.write(
        "main.py", "import os, a as b\nif 1: from p import (\n  q,  # one\n  r)\nsyntax error("
    )
    for name, text in {
        "a.py": "import c, main",
        "c.py": "",
        "p/q.py": "from . import s",
        "p/s.py": "",
    }.items():
        bench.write(name, text)
    bench.write("b.py", "")
    found = sources_of(source, load_languages(bench.folder))
    assert found[0] == source
    assert sorted(path.name for path in found[1:]) == ["a.py", "c.py", "q.py", "s.py"]


def test_a_workspace_adds_and_overrides_languages(bench):
    settings = f"""
        [languages.shell]
        suffixes = [".sh"]
        run = "sh {{source}}"
        environment = {{ GREETING = "hello" }}
        [languages.python]
        run = ["{sys.executable}", "-O", "{{source}}"]
    """
    bench.write("judge.toml", settings)
    languages = pickle.loads(pickle.dumps(load_languages(bench.folder)))
    assert language_of(Path("a.sh"), languages).name == "shell"
    assert bench.output(bench.build("echo $GREETING", "a.sh")) == "hello"
    assert bench.output("print(__debug__)") == "False"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[languages", "at end of document"),
        ("[language.c]", "expected only"),
        ("[languages.c]\nflags = 1", r"\[languages.c\] has an unknown key 'flags'"),
        ("[languages.c]\nrun = 1", "must be a list of strings"),
        ("[languages.c]\nsuffixes = ['c']", "start with a dot"),
        ("[languages.ruby]\nrun = 'ruby'", "needs both"),
    ],
)
def test_a_bad_settings_file_is_named(bench, text, message):
    bench.write("judge.toml", text)
    with pytest.raises(UsageError, match=rf"judge\.toml: .*{message}"):
        load_languages(bench.folder)


def test_a_missing_toolchain_says_what_to_install(bench, monkeypatch):
    monkeypatch.setenv("PATH", str(bench.folder))
    languages = load_languages(bench.folder)
    with pytest.raises(MissingToolchain, match="apt install golang-go"):
        require_toolchain(Path("a.go"), languages)
    with pytest.raises(MissingToolchain, match="ruby was not found"):
        build(bench.write("a.rb", ""), languages=languages, command="ruby")
    with pytest.raises(UsageError, match="--command"):
        require_toolchain(Path("a.rb"), languages)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("sh", "source 0"),
        ("sh {} x", "source 1"),
        ("sh {source}", "source 0"),
        ("sh 'my sol.sh'", "source 0"),
        ("{}", "source 0"),
        ("sh other.sh", "other 0"),
        ("./other.sh", "other 0"),
        ("./other.sh {}", "other 1"),
    ],
)
def test_commands(bench, monkeypatch, command, expected):
    monkeypatch.chdir(bench.folder)
    bench.write("other.sh", "#!/bin/sh\necho other $#").chmod(0o755)
    program = bench.build("#!/bin/sh\necho source $#", "my sol.sh", command=command)
    assert (program.language, bench.output(program)) == ("command", expected)


def test_a_command_sees_through_a_version_managers_shim(bench, monkeypatch):
    bench.write("shims/python3", f'#!/bin/sh\nexec "{sys.executable}" "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{bench.folder}/shims:{Path(shutil.which('sh')).parent}")
    bench.write("part.py", "VALUE = 1")
    assert bench.output(bench.build("import numpy, part; print(part.VALUE)", command="python3")) == "1"
