import pytest
from samples import ANSWER, INPUT, write

import judge as api
from judge.files import decode

AS_SAVED = {
    "crlf": INPUT.replace("\n", "\r\n").encode(),
    "cr": INPUT.replace("\n", "\r").encode(),
    "bom": INPUT.encode("utf-8-sig"),
    "utf-16": INPUT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + INPUT).encode("utf-16-be"),
    "tabs": INPUT.replace(" ", "\t").encode(),
    "no-break spaces": INPUT.replace(" ", "\xa0").encode(),
    "blank lines": ("\n" + INPUT.replace("\n", " \n \n")).encode(),
    "no final newline": INPUT.rstrip().encode(),
    "bare point": INPUT.replace("0.5", ".5").replace("9.0", "9.").encode(),
    "exponent": INPUT.replace("0.5", "5E-1").replace("2 3", "+2 03").encode(),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_users_save_it_reads_as_the_clean_one(form):
    assert api.answer("rmsnorm", decode(AS_SAVED[form])) == ANSWER


def test_commands_decode_both_of_their_files(judge, tmp_path):
    write(tmp_path, {"in": AS_SAVED["utf-16"], "out": ANSWER.replace("\n", "\r\n").encode("utf-16")})
    assert judge("answer", "rmsnorm", "in").stdout == ANSWER
    assert judge("diff", "rmsnorm", "in", "out").stdout.startswith("AC")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (INPUT, " \n", "the input is empty"),
        (
            "2 3 0.5",
            "3 3 0.5",
            r"line 6: the input ends too early: expected 3 lines of l alpha x r, found 2",
        ),
        ("2 3 0.5", "1 3 0.5", "line 5: the input should end after r"),
        (" 8.0", "", r"line 5: expected 8 values \(l, alpha, 3 of x, 3 of r\), found 7"),
        (" 8.0", " 8.0 1", "line 5: expected 8 values"),
        ("9.0", "nan", r"line 5, x\[2\]: 'nan' is not a number: only finite"),
        ("9.0", "1_0", r"line 5, x\[2\]: .* underscores"),
        ("9.0", "1-0", r"line 5, x\[2\]: '1-0' is not a number"),
        ("9.0", "٩", r"line 5, x\[2\]: .* is not a number"),
        ("-1.0", "−1.0", r"line 3, beta\[2\]: .* minus sign"),
        ("0.5", "0,5", "line 1, eps: .* not a comma"),
        ("0.5", "1.00000000000000000001", "line 1, eps: .* out of bounds: it must lie between 0 and 1"),
        ("0.5", "-1e-400", "line 1, eps: .* out of bounds"),
        ("\n2 1.0", "\n4 1.0", "line 5, l: 4 is out of bounds: it must lie between 0 and 3"),
        ("\n2 1.0", "\n1.5 1.0", "line 5, l: '1.5' is not an integer"),
        ("0.5", "1e-999999999", "line 1, eps: .* limit of 400 digits"),
        ("0.5", "1e999999999", "line 1, eps: .* limit of 400 digits"),
        ("0.5", "0." + "1" * 10**6, "line 1, eps: .* limit of 400 digits"),
        ("2 3 0.5", "999999999 3 0.5", "line 1, m: 999999999 is out of bounds"),
        ("2 3 0.5", "9" * 400 + " 3 0.5", "line 1, m: .* is out of bounds"),
        (" ", ";", "line 1: .* ';' does not separate values here"),
        (INPUT, INPUT.encode("utf-16-le").decode(), "line 1.* UTF-16 with a byte-order mark"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_names_the_line_the_field_and_the_cause(old, new, message):
    with pytest.raises(api.InputError, match=message):
        api.answer("rmsnorm", INPUT.replace(old, new))


def test_a_constraint_is_checked_before_the_arrays_are_read():
    with pytest.raises(api.InputError, match=r"line 1: .* B\*H\*S\*S is at most 2\^22 \(B = 64, H = 64"):
        api.answer("softmax", "64 64 2048\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["answer", "rmsnorm", "bad"], "bad: line 1, eps"),
        (["add", "rmsnorm", "bad"], "bad: line 1, eps"),
        (["diff", "rmsnorm", "bad", "bad"], "bad: line 1, eps"),
        (["answer", "rmsnorm", "absent"], "cannot read absent"),
        (["answer", "rmsnorm", "."], "cannot read"),
        (["answer", "rmsnorm", "/dev/zero"], "over the limit of 128 MB"),
        (["answer", "rms-norm", "bad"], "Did you mean rmsnorm?"),
    ],
)
def test_commands_refuse_with_status_2(judge, tmp_path, arguments, message):
    write(tmp_path, {"bad": INPUT.replace("0.5", "\x1b[2J")})
    done = judge(*arguments, status=2)
    assert message in done.stderr
    assert not done.stdout
    assert "\x1b" not in done.stderr
    assert not (tmp_path / "cases").exists()
