"""From a reference program and an input to the plain data that outputs are compared with."""

import re
from dataclasses import replace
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
        expected = _over_paths(problem, Paths(problem, text, true))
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


def _ends(paths: Paths, trace: Trace) -> list[Trace]:
    return [paths.replay(replace(trace.request, side=side)) for side in (-1, 1) if trace.report.ends]


def _over_paths(problem: Problem, paths: Paths) -> Expected:
    true, *turned = paths.traces
    if reason := next(filter(None, (each.report.advisory for each in paths.traces)), None):
        return _advisory(true, reason)
    if paths.is_complete:
        first, *others = (_spanning(problem, [each, *_ends(paths, each)]) for each in paths.traces)
        advisory = next(filter(None, (each.advisory for each in (first, *others))), None)
        return replace(first, others=others, advisory=advisory, close_choice=true.report.choice_place)
    # Roundings each move a last digit, which a range holds. Whatever else the choices change is open.
    reason = f"too many close choices decide it, the first at {true.report.choice_place}"
    hull = _spanning(
        problem, [true, *turned, *_ends(paths, true), *_ends(paths, turned[0] if turned else true)]
    )
    if hull.advisory:
        return replace(hull, advisory=reason)
    columns = zip(*(hull.split(each.text) for each in paths.traces), strict=True)
    open_words = {at for at, words in enumerate(columns) if not _differ_in_the_last_decimal(set(words))}
    return replace(hull, excused=hull.excused | open_words, excuse=reason if open_words else hull.excuse)


def _differ_in_the_last_decimal(words: set[str]) -> bool:
    if len(words) == 1:
        return True
    if not all(re.fullmatch(r"-?\d+(\.\d+)?", each) for each in words):
        return False
    decimals, values = max(len(each.partition(".")[2]) for each in words), list(map(float, words))
    return decimals > 1 and max(values) - min(values) < 2.5 * 10.0**-decimals


def _spanning(problem: Problem, traces: list[Trace]) -> Expected:
    true = traces[0]
    has_minus_zero = any(_MINUS_ZERO.search(each.text) for each in traces)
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


def _with_habits(expected: Expected) -> Expected:
    """The author's rules for ties and zeros outrank what the program's own printing happens to do."""
    widened = {at: expected.widened.get(at, (0, 0)) for at in range(expected.word_count)}
    return replace(
        expected,
        widened={at: (below + 1, above + 1) for at, (below, above) in widened.items()},
        negative_zero=True,
        others=[_with_habits(each) for each in expected.others],
    )


def _require_agreement(problem: Problem, expected: Expected, native: str, text: str) -> None:
    has_rule = problem.ties != "either" or problem.negative_zero != "allowed"
    result = compare(_with_habits(expected) if has_rule else expected, native)
    if result.passed or (wrong := result.mismatch) is None:
        return
    cause = "It may be random, or use floats that are not followed. To compare with its plain output, set traced=False"
    if problem.precision == "float64" and any(b"float32" in each for each in sources(problem).values()):
        cause = 'It uses float32: set precision="float32" in the problem, or use float64'
    raise Untraceable(
        f"the reference {label(problem.program_path)} prints {wrong.got!r} on line {wrong.line}, but "
        f"{wrong.answer!r} on traced numbers. {cause}. The input was:{indented(text)}"
    )
