from decimal import Decimal
from itertools import islice

import pytest
from search.declarations import PROBLEMS

import judge
from judge.drawing.draw import Draw
from judge.drawing.family import Family
from judge.problems.case import count_numbers, is_valid
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.worked import Worked
from judge.search.input_cuts import sliced
from judge.search.input_sources import fresh_inputs
from judge.search.shrinker import Shrinker
from judge.search.tiny_pieces import FEW_NUMBERS, fragments

LENGTHS = PROBLEMS["lengths"]


def shrunk(problem, case, holds):
    """Return the final text and the number of tests that it took."""
    asked = []

    def test(candidate):
        assert is_valid(problem, candidate)
        asked.append(candidate)
        return bool(holds(candidate))

    assert holds(case)
    shrinker = Shrinker(problem, case, test)
    shrinker.finish()
    return write_case(problem, shrinker.case), len(asked)


def drawn(problem, **fields):
    return Draw(problem, "test").case(**fields)


@pytest.mark.parametrize(
    ("name", "sizes", "least"),
    [
        ("lengths", {"m": 9, "n": 9}, "0 1\n"),
        ("product", {"n": 12, "k": 7}, "2 1\n1 1\n"),
        ("words", {"n": 9}, '{"mode": ["sum"], "low": [0], "high": [0]}\n'),
    ],
)
def test_what_always_fails_ends_at_the_least_input(name, sizes, least):
    assert shrunk(PROBLEMS[name], drawn(PROBLEMS[name], **sizes), lambda case: True)[0] == least


def test_one_cell_among_thousands_is_found_in_few_tests():
    case = drawn(LENGTHS, m=40, n=100)
    case["x"].tokens[23, 61] = "-123456.789"
    text, tests = shrunk(LENGTHS, case, lambda c: any(float(t) < -1e4 for t in c["x"].tokens.flat))
    assert text in ("1 1\n0 -12345\n", "1 1\n0 -20000\n", "1 1\n0 -100000\n")
    assert tests < 100


def test_two_distant_cells_stay_and_all_between_them_goes():
    case = drawn(LENGTHS, m=1, n=200)
    case["x"].tokens[0, [17, 150]] = ["77", "-77"]
    text, _ = shrunk(LENGTHS, case, lambda c: {"77", "-77"} <= set(c["x"].tokens.flat))
    assert text == "1 2\n0 77 -77\n"


def test_a_size_ends_exactly_at_its_threshold():
    text, _ = shrunk(LENGTHS, drawn(LENGTHS, m=2, n=300, l=290), lambda c: (c["l"].nearest > 64).any())
    assert text == f"1 65\n65{' 0' * 65}\n"


def test_where_a_product_must_stay_large_the_side_of_a_square_shrinks_first():
    problem = judge.load("softmax")
    case = drawn(problem, B=1, H=40, S=12, score=0)
    text, _ = shrunk(problem, case, lambda c: (c["S"].nearest - 1) * c["H"].nearest >= 120)
    assert text.startswith("1 40 4\n")


def test_a_number_keeps_only_the_digits_that_matter():
    case = read_case(LENGTHS, "1 1\n1 0.12499999731234567\n")
    window = Decimal("0.12499"), Decimal("0.125")
    text, _ = shrunk(
        LENGTHS, case, lambda c: any(window[0] < Decimal(t) < window[1] for t in c["x"].tokens.flat)
    )
    assert text == "1 1\n0 0.124999\n"


def test_a_length_goes_on_marking_the_same_place():
    case = read_case(LENGTHS, "1 5\n3 10 11 12 13 14\n")
    assert write_case(LENGTHS, sliced(LENGTHS, case, {"n": [0, 2, 4]})) == "1 3\n2 10 12 14\n"


def test_an_axis_that_is_a_product_is_cut_in_blocks_or_in_strides():
    problem = PROBLEMS["product"]
    case = read_case(problem, "4 2\n1 2 3 4 5 6 7 8\n")
    assert write_case(problem, sliced(problem, case, {"n": [1, 3]})).endswith("3 4 7 8\n")
    assert write_case(problem, sliced(problem, case, {"k": [1]}, interleaved=True)) == "4 1\n2 4 6 8\n"
    assert sliced(problem, case, {"n": [0, 1, 2]}) is None


def test_fragments_are_tiny_and_some_lie_beside_a_tie():
    problem = judge.load("softmax")
    pieces = list(islice(fragments(problem, drawn(problem, B=2, H=3, S=12, L=12), 0), 8))
    assert all(is_valid(problem, each) and count_numbers(problem, each) <= FEW_NUMBERS for each in pieces)
    assert max(abs(Worked(problem, each).columns[0].rounded.offset).max() for each in pieces) > 0.499999


def test_some_fragments_are_one_long_row():
    problem = judge.load("rope")
    pieces = islice(fragments(problem, drawn(problem, n=1, d=48), 0), 8)
    assert any(each["x"].shape == (1, 8) for each in pieces if each)


def test_fragments_of_a_shrunk_input_keep_the_value_that_is_left():
    problem = judge.load("rope")
    case = read_case(problem, "1 128 1000000 interleaved\n1 " + "0 " * 100 + "6.9" + " 0" * 27)
    pieces = [each for each in islice(fragments(problem, case, 0), 16) if each]
    kept = [any(token.startswith("6.") for token in each["x"].tokens.flat) for each in pieces]
    assert sum(kept) > len(pieces) / 2 > 0


def test_a_seed_fixes_the_sequence_and_huge_inputs_starve_no_other(monkeypatch, tmp_path):
    monkeypatch.setenv("HYPOTHESIS_STORAGE_DIRECTORY", str(tmp_path))
    families = {
        "huge": Family("huge", "", lambda draw: [draw.case(m=50, n=200)]),
        "quick": Family("quick", "", lambda draw: (draw.case(m=2) for _ in range(50))),
    }

    def sequence(seed):
        turns = islice(fresh_inputs(LENGTHS, families, seed), 18)
        return [(name, write_case(LENGTHS, case)) for name, case in turns if case]

    first = sequence(1)
    assert first == sequence(1) != sequence(2)
    names = [name for name, _ in first]
    assert names.count("huge") == 1 and names.count("quick") > 3 and "hypothesis" in names
