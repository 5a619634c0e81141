"""Ranges for a reference in Python, from the texts of its traced runs."""

import re
from dataclasses import replace
from decimal import Decimal

from judge.comparison import hulls
from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.comparison.tolerance import Tolerance
from judge.numerics.precisions import BOUNDED_TYPES, FLOAT64
from judge.problems.problem import Problem
from judge.references import cells
from judge.references.traces import PathFails, Trace, TracedPaths, Untraceable

_MINUS_ZERO = re.compile(r"(?<![\w.])-(?=0(\.0*)?(e[+-]0+)?(?![\w.]))")


class FromTraces:
    def __init__(self, problem: Problem, text: str, native: str, true: Trace) -> None:
        self._problem, self._text, self._native, self._true = problem, text, native, true
        self._tolerance = Tolerance(problem.abs_tol or None, problem.rel_tol or None)
        self._place = true.report.choice_place

    def expected(self) -> Expected:
        """Raises Untraceable."""
        if reason := self._true.report.advisory:
            return self._advisory(reason)
        _require_bounds(self._true)
        try:
            paths = TracedPaths(self._problem, self._text, self._true)
            expected = self._listed(paths) if paths.is_complete else self._sampled(paths)
            # The native run is one more sample of the paths. If it is news, the others were too few.
            if paths.is_complete and paths.is_sampled and not self.is_agreed(expected):
                expected = self._sampled(paths)
        except PathFails:
            return self._advisory(
                f"the reference fails if a close choice goes the other way, first at {self._place}"
            )
        if reason := next(filter(None, (each.report.advisory for each in paths.found)), ""):
            return self._advisory(reason)
        for each in paths.found:
            _require_bounds(each)
        return expected

    def is_agreed(self, expected: Expected) -> bool:
        """Whether the ordinary run passes. The author's rules for ties and zeros outrank its habits."""
        has_rule = self._problem.ties != "either" or self._problem.negative_zero != "allowed"
        return compare(_with_habits(expected) if has_rule else expected, self._native).passed

    def unbounded(self, reason: str) -> Expected:
        """Only the fixed words and the spelling are judged."""
        return hulls.with_any_layout(hulls.with_any_values(self._spanning([self._true]), reason))

    def _advisory(self, reason: str) -> Expected:
        return replace(self._spanning([self._true]), advisory=reason, negative_zero=True)

    def _listed(self, paths: TracedPaths) -> Expected:
        first, *others = (self._spanning([each, *paths.ends(each)]) for each in paths.found)
        return replace(first, others=others, close_choice=self._place)

    def _sampled(self, paths: TracedPaths) -> Expected:
        """Sample until the paths bring no news."""
        while True:
            expected = self._hull(paths)
            if not (fresh := paths.more_samples()):
                reason = f"too many close choices decide it, the first at {self._place}"
                return replace(expected, doubted=self.unbounded(reason), doubt=reason)
            if all(compare(expected, _MINUS_ZERO.sub("", each.text)).passed for each in fresh):
                return self._hull(paths)

    def _hull(self, paths: TracedPaths) -> Expected:
        reason = f"too many close choices decide it, the first at {self._place}"
        true, *turned = paths.found
        blank = cells.layout_of(true.text)
        alike = [each for each in turned if cells.is_alike(blank, each.text)]
        ends = [end for each in (true, *alike[:1]) for end in paths.ends(each)]
        expected = self._spanning([true, *alike, *ends])
        leaning = [each.text for each in paths.leaning]
        samples = [*(each.text for each in turned), self._native]
        expected = hulls.over_samples(expected, leaning, samples, reason)
        others = [self._spanning([each]) for each in turned if each not in alike]
        expected = replace(expected, others=others, close_choice=self._place)
        return hulls.with_outline(expected, samples, self._tolerance, reason)

    def _spanning(self, traces: list[Trace]) -> Expected:
        """Each word may be anything between its versions in these traces."""
        true = traces[0]
        has_minus_zero = any(map(_MINUS_ZERO.search, [self._native, *(each.text for each in traces)]))
        is_ruled_out = any(each.report.rules_out_minus_zero for each in traces) and not has_minus_zero
        allows_minus = self._problem.negative_zero == "allowed" and not is_ruled_out
        answer, *others = (each.text if allows_minus else _MINUS_ZERO.sub("", each.text) for each in traces)
        blank = cells.layout_of(answer)
        spellings = {text: style for each in traces[::-1] for text, style in each.report.spellings.items()}
        if self._tolerance:
            words = blank.split(answer)
            reals = (word for word in words if "." in word or word.lstrip("+-") in spellings)
            spellings |= cells.written_freely(reals)
        unit = BOUNDED_TYPES.get(true.request.precision, FLOAT64).unit
        expected = cells.from_versions(answer, others, spellings, unit)
        if expected is None or any(cells.marks_in(each) != expected.marks for each in others):
            raise Untraceable("the words of the output depend on rounding errors")
        for each in traces:
            if not each.request.side:
                expected = hulls.holding(expected, self._spans(expected, each))
        growth = f"its error grows past all bounds{true.report.grew_at and f' from {true.report.grew_at}'}"
        return replace(
            cells.with_tolerance(expected, self._tolerance),
            negative_zero=allows_minus,
            error_share=true.report.error_share,
            free_spacing=expected.free_spacing or true.report.has_free_spacing,
            excuse=growth if expected.excused else None,
        )

    def _spans(self, expected: Expected, trace: Trace) -> dict[int, hulls.Span]:
        """Of the numbers that are printed in full, or under a tolerance."""
        spans = {}
        for at, word in enumerate(expected.split(trace.text) if trace.report.spans else ()):
            ends = trace.report.spans.get(word.lstrip("+-"))
            if ends and expected.place(at).decimals is not None:
                sign = -1 if word.startswith("-") else 1
                spans[at] = hulls.span_of([repr(sign * end) for end in ends])
                if not any(ends):
                    spans[at] = hulls.padded(spans[at], cells.cancelled(self._text))
                elif not Decimal(word):  # its sign is not known
                    spans[at] = hulls.span_of([repr(side * ends[1]) for side in (-1, 1)])
        return spans


def _require_bounds(trace: Trace) -> None:
    if trace.report.lost:
        raise Untraceable(trace.report.lost)


def _with_habits(expected: Expected) -> Expected:
    """One last digit either way, and either sign of zero."""
    spans = {
        at: hulls.padded(hulls.span_of([word]), Decimal(1).scaleb(-len(word.partition(".")[2])))
        for at, word in cells.numbers_of(expected)
    }
    others = list(map(_with_habits, expected.others))
    return replace(hulls.holding(expected, spans), negative_zero=True, others=others)
