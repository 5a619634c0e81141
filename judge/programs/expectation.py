"""From a reference program and an input to the plain data that outputs are compared with."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.comparison.tolerance import Tolerance
from judge.errors import AuthorError, UsageError
from judge.files import label
from judge.numerics.precisions import BOUNDED_TYPES, FLOAT_TYPES, Precision
from judge.problems.problem import Problem
from judge.programs.cells import from_plain_output, from_versions, marks_in
from judge.programs.running import indented, native_output, sources
from judge.programs.traces import Paths, Trace, Untraceable, true_trace
from judge.spelling import PLAIN

_MINUS_ZERO = re.compile(r"(?<![\w.])-(?=0(\.0*)?(e[+-]0+)?(?![\w.]))")


@lru_cache(maxsize=64)
def expect_of_program(problem: Problem, text: str, precision: Precision) -> Expected:
    native = native_output(problem, text)
    if not native.strip():
        raise AuthorError(f"the reference {label(problem.program_path)} prints nothing for:{indented(text)}")
    if not problem.is_traced:
        return from_plain_output(native, Tolerance(problem.abs_tol or None, problem.rel_tol or None))
    if precision not in BOUNDED_TYPES:
        raise UsageError(f"a traced program is graded at {' or '.join(FLOAT_TYPES)}, not at {precision}")
    true = true_trace(problem, text, precision)
    place = true.report.choice_place
    try:
        paths = Paths(problem, text, true)
        expected = _over_paths(problem, paths, native)
        # The native run is one more sample of the paths. If it is news, the others were too few.
        if paths.is_sampled and not compare(_with_habits(expected, native), native).passed:
            expected = _advisory(true, f"too many close choices decide it, the first at {place}")
    except Untraceable:
        expected = _advisory(
            true, f"the reference fails if a close choice goes the other way, first at {place}"
        )
    _require_agreement(problem, expected, native, text)
    return expected


def _advisory(trace: Trace, reason: str) -> Expected:
    alone = from_versions(trace.text, (), trace.report.spellings, 0)
    assert alone is not None
    return replace(alone, advisory=reason, negative_zero=True)


def _over_paths(problem: Problem, paths: Paths, native: str) -> Expected:
    true, *turned = paths.traces
    if reason := next(filter(None, (each.report.advisory for each in paths.traces)), None):
        return _advisory(true, reason)
    if paths.is_complete:
        first, *others = (_spanning(problem, [each, *paths.ends(each)], native) for each in paths.traces)
        advisory = next(filter(None, (each.advisory for each in (first, *others))), None)
        return replace(first, others=others, advisory=advisory, close_choice=true.report.choice_place)
    # Roundings each move a last digit, which a range holds. Whatever else the choices change is open.
    reason = f"too many close choices decide it, the first at {true.report.choice_place}"
    hull = _spanning(
        problem, [true, *turned, *paths.ends(true), *paths.ends(turned[0] if turned else true)], native
    )
    if hull.advisory:
        return replace(hull, advisory=reason)
    columns = zip(*(hull.split(each.text) for each in paths.traces), strict=True)
    open_words = {at: each for at, each in enumerate(columns) if not _only_round_differently(each)}
    # A word that only one of many samples changes is a sign of others that none of them has changed.
    if any(words.count(words[0]) == len(words) - 1 > 1 for words in open_words.values()):
        return replace(hull, advisory=reason)
    excuse = reason if open_words else hull.excuse
    return replace(hull, excused=hull.excused.union(open_words), excuse=excuse)


def _last_digits_apart(words: set[str]) -> float:
    """By how many of their last digits some numbers differ. Other words are equal or infinitely far apart."""
    if len(words) == 1:
        return 0
    if not all(map(PLAIN.fullmatch, words)):
        return math.inf
    values = list(map(Decimal, words))
    return float((max(values) - min(values)).scaleb(_decimals(words)))


def _decimals(words: Iterable[str]) -> int:
    return max(len(each.partition(".")[2]) for each in words)


def _only_round_differently(words: Iterable[str]) -> bool:
    return not (apart := _last_digits_apart(set(words))) or (apart <= 2 and _decimals(words) > 1)


def _spanning(problem: Problem, traces: list[Trace], native: str) -> Expected:
    true = traces[0]
    has_minus_zero = any(map(_MINUS_ZERO.search, [native, *(each.text for each in traces)]))
    is_ruled_out = any(each.report.rules_out_minus_zero for each in traces) and not has_minus_zero
    allows_minus = problem.negative_zero == "allowed" and not is_ruled_out
    answer, *others = (each.text if allows_minus else _MINUS_ZERO.sub("", each.text) for each in traces)
    spellings = {text: style for each in traces[::-1] for text, style in each.report.spellings.items()}
    expected = from_versions(answer, others, spellings, BOUNDED_TYPES[true.request.precision].unit)
    if expected is None or any(marks_in(each) != expected.marks for each in others):
        return _advisory(true, "the words of the output depend on rounding errors")
    growth = f"its error grows past all bounds{true.report.grew_at and f' from {true.report.grew_at}'}"
    return replace(
        expected,
        negative_zero=allows_minus,
        free_spacing=expected.free_spacing or true.report.has_free_spacing,
        excuse=growth if expected.excused else None,
    )


def _with_habits(expected: Expected, native: str) -> Expected:
    """The author's rules for ties and zeros outrank what the program's own printing happens to do."""
    pairs = enumerate(zip(expected.split(expected.answer), expected.split(native), strict=False))
    habits = {at for at, words in pairs if _last_digits_apart(set(words)) <= 1}
    others = [_with_habits(each, native) for each in expected.others]
    return replace(expected, excused=expected.excused | habits, others=others)


def _require_agreement(problem: Problem, expected: Expected, native: str, text: str) -> None:
    has_rule = problem.ties != "either" or problem.negative_zero != "allowed"
    result = compare(_with_habits(expected, native) if has_rule else expected, native)
    if result.passed or (wrong := result.mismatch) is None:
        return
    cause = "It may be random, or use floats that are not followed. Seed it, or set traced=False"
    if problem.precision == "float64" and any(b"float32" in each for each in sources(problem).values()):
        cause = 'It uses float32: set precision="float32" in the problem, or use float64'
    if "np.float64(" in native:
        cause = "numpy 2 names the type of its numbers inside a list. Print .tolist() or float() of them"
    raise Untraceable(
        f"the reference {label(problem.program_path)} prints {wrong.got!r} on line {wrong.line}, but "
        f"{wrong.answer!r} on traced numbers. {cause}. The input was:{indented(text)}"
    )
