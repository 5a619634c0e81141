"""What is judged is the user's files as they are now, as their own tools would read them."""

import os
import subprocess
import sys

import pytest
from samples import ECHO, HALVE, ONE, halve_workspace, needs, write

import judge as api
from judge.execution import java
from judge.imports import imports_in


def edit(path, text):
    """As a save within the same second does, or `cp -p`: neither the size nor the time changes."""
    status = path.stat()
    path.write_text(text)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@needs("gcc")
@pytest.mark.parametrize("is_declared", [True, False])
def test_an_edited_header_outside_the_solution_is_built_again(judge, tmp_path, is_declared):
    settings = f'[languages.c]\nbuild = "gcc -I{tmp_path}/lib -o {{binary}} {{source}}"\n'
    source = "#include <stdio.h>\n#include <deep/value.h>\nint main(void) { puts(VALUE); }"
    files = {"lib/deep/value.h": '#define VALUE "1"', "a.c": source}
    write(tmp_path, ONE | files | {"judge.toml": settings + ('readable = ["lib"]' if is_declared else "")})
    run = ("run", "a.c", "--cases", "one", *([] if is_declared else ["--no-sandbox"]))
    judge(*run)
    edit(tmp_path / "lib/deep/value.h", '#define VALUE "2"')
    assert "WA" in judge(*run, status=1).stdout


def test_resume_notices_an_edited_package(judge, tmp_path):
    settings = f'[languages.python]\nreadable = ["lib"]\nenvironment = {{PYTHONPATH = "{tmp_path}/lib"}}'
    files = {"lib/mine/__init__.py": "VALUE = 1", "a.py": "import mine; print(mine.VALUE)"}
    write(tmp_path, ONE | files | {"judge.toml": settings})
    judge("run", "a.py", "--cases", "one")
    edit(tmp_path / "lib/mine/__init__.py", "VALUE = 2")
    judge("run", "a.py", "--cases", "one", "--resume", status=1)


ON_PATH = "import pathlib, sys\nsys.path.insert(0, str(pathlib.Path(__file__).parent.parent / 'lib'))\n"
DIVISORS = {
    "sibling": ("from helper import D", "D", "references/helper.py", "D = {}"),
    "package": ("import parts.deep", "parts.deep.D", "references/parts/last.py", "D = {}"),
    "in a function": (
        "def d():\n    import helper\n    return helper.D",
        "d()",
        "references/helper.py",
        "D = {}",
    ),
    "on sys.path": (ON_PATH + "from far import D", "D", "lib/far.py", "D = {}"),
    "deeper data": (
        "import os\nD = int(open(os.path.dirname(__file__) + '/t/d').read())",
        "D",
        "references/t/d",
        "{}",
    ),
    "data": (
        "from pathlib import Path\nD = int(Path(__file__).with_name('d.txt').read_text())",
        "D",
        "references/d.txt",
        "{}",
    ),
}


@pytest.mark.parametrize("way", DIVISORS)
def test_an_edit_to_what_the_reference_uses_is_noticed(judge, tmp_path, way):
    head, divisor, name, text = DIVISORS[way]
    halve_workspace(tmp_path)
    files = {"references/halve.py": f"{head}\n{HALVE.replace('/ 2', f'/ {divisor}')}", name: text.format(2)}
    write(tmp_path, files | {"references/parts/deep.py": "from .last import D", "in": "1\n1\n"})
    judge("gen", "--family", "sample")
    judge("diff", "halve", "in", "-", stdin="0.50")
    (tmp_path / name).write_text(text.format(" 4"))
    judge("diff", "halve", "in", "-", stdin="0.25")
    assert "judge gen halve" in judge("run", "solutions/halve/accepted/right.py", status=3).stderr


def test_each_workspace_has_its_own_modules_as_they_are_now(tmp_path):
    def answer(workspace, divisor):
        source = "import helper\n" + HALVE.replace("/ 2", "/ helper.D")
        write(tmp_path / workspace, {"references/h.py": source, "references/helper.py": f"D = {divisor}"})
        return api.answer(api.load("h", workspace=tmp_path / workspace), "1\n1\n")

    assert [answer("a", 2), answer("b", 4), answer("a", 5)] == ["0.50\n", "0.25\n", "0.20\n"]
    assert "helper" not in sys.modules


def test_a_module_that_builds_problems_is_none_itself_and_gets_its_own_errors(judge, tmp_path):
    common = HALVE.replace("problem = Problem", "shared = Problem")
    write(tmp_path / "references", {"common.py": common, "mine.py": "import common\nproblem = common.shared"})
    assert judge("gen", "--family", "smallest").stdout.startswith("mine: wrote 1 case")
    write(tmp_path / "references", {"common.py": common.replace("case.x", "case.z")})
    assert "references/common.py, line 5" in judge("gen", status=2).stderr


@pytest.mark.parametrize(
    ("suffix", "main", "helper"),
    [
        ("py", "import helper; print(helper.V)", "V = {}"),
        pytest.param("js", "console.log(require('./helper').V)", "exports.V = {}", marks=needs("node")),
    ],
)
def test_a_linked_solution_imports_from_beside_its_target(judge, tmp_path, suffix, main, helper):
    files = {"real/sol": main, "real/helper": helper.format(1), "helper": helper.format(2)}
    write(tmp_path, ONE | {f"{name}.{suffix}": text for name, text in files.items()})
    (tmp_path / f"cur.{suffix}").symlink_to(f"real/sol.{suffix}")
    judge("run", f"cur.{suffix}", "--cases", "one")


@pytest.mark.parametrize("head", [b"# \xbe\xf9\n", b"# coding: gbk\n# \xbe\xf9\n", b"#\n#\n# \xff\n"])
def test_bytes_in_a_python_source_mean_what_they_do_to_python(judge, tmp_path, head):
    write(tmp_path, ONE | {"a.py": head + ECHO.encode()})
    native = subprocess.run([sys.executable, tmp_path / "a.py"], input=b"1\n", capture_output=True)
    for flags in ([], ["--cold"]):
        judge("run", "a.py", "--cases", "one", *flags, status=native.returncode)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.ans", b"\xca\xc7"), ("a.in", b"1\n\xca\xc7"), ("a.ans", "1\n".encode("utf-16-le"))],
)
def test_a_case_that_is_not_text_is_refused_by_name(judge, tmp_path, name, content):
    write(tmp_path, ONE | {f"one/{name}": content})
    assert f"one/{name}, line" in judge("run", "echo.py", "--cases", "one", status=2).stderr


def test_stray_bytes_do_not_pass_for_the_replacement_character(judge, tmp_path):
    programs = {"bytes.py": "import os; os.write(1, b'\\xff')", "text.py": "print('\\ufffd')"}
    write(tmp_path, ONE | programs | {"one/a.ans": "\ufffd"})
    judge("run", "bytes.py", "--cases", "one", status=1)
    judge("run", "text.py", "--cases", "one")


@needs("javac")
def test_java_finds_classes_as_javac_does(judge, tmp_path):
    body = "System.out.println(Fmt.one() * Any.ONE * far.away.B.ONE * A.ONE * low.one() * ONE);"
    files = {
        "Main.java": "import util.Fmt; import more.*; import static stat.S.ONE;"
        f"public class Main {{ public static void main(String[] a) {{ {body} }} }}",
        "util/Fmt.java": "package util; public class Fmt { public static int one() { return stat.S.ONE; } }",
        "more/Any.java": "package more; public class Any { public static int ONE = 1; }",
        "far/away/B.java": "package far.away; public class B { public static int ONE = 1; }",
        "stat/S.java": "package stat; public class S { public static int ONE = 1; }",
        "A.java": "class A { static int ONE = 1; }",
        "low.java": "class low { static int one() { return 1; } }",
    }
    write(tmp_path, ONE | files)
    judge("run", "Main.java", "--cases", "one")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("record Row(int n) {}\nvoid main() { }", "Main"),
        ("import module java.base;\nvoid main() { }\npublic record Row(int n) {}", "Main"),
        ("class Main { }\npublic static void main(String[] a) { }", "MainProgram"),
        ("class Util { static void main(int z) {} }\nclass Sol { static void main (String... a) {} }", "Sol"),
        ("record Row(int n) {}\nclass Sol { void main() { } }", "Sol"),
    ],
)
def test_a_java_main_outside_any_class_belongs_to_the_file(source, name):
    assert java.main_class(source) == name
    assert java.file_name(source, f"{name}.java") == f"{name}.java"


@pytest.mark.parametrize(
    "text",
    ["lazy import helper", "lazy from helper import x", "x = 1\rimport helper", "if 1:\tfrom helper import*"],
)
def test_every_spelling_of_an_import_is_read(text):
    assert [each.module for each in imports_in(text)] == ["helper"]


@needs("gcc", "g++")
def test_online_judge_is_defined(judge, tmp_path):
    source = '#include <stdio.h>\nint main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\nputs("1"); }'
    write(tmp_path, ONE | {"a.c": source, "b.cpp": source})
    judge("run", "a.c", "b.cpp", "--cases", "one")
