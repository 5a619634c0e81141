"""Making an input smaller while a test still holds for it. Nothing here runs a program."""

from collections.abc import Callable, Iterable

from judge.errors import AuthorError
from judge.numerics.decimals import Decimals
from judge.problems.case import Case, count_numbers
from judge.problems.fields import InputField, Real, dimensions, names_in
from judge.problems.problem import Problem
from judge.search.input_cuts import Kept, clamped, size_named, sliced
from judge.search.simpler_numbers import BOLD, GENTLE, Rewrite, alternatives, complexity

# A long axis is cut into at most so many pieces, of which one at a time is dropped.
_PIECES = 16
# Longer arrays are rewritten only in chunks, since a run for each cell would take too long.
_SINGLE_CELLS = 64


class Shrinker:
    """`test` gets only valid inputs. It may raise to stop the work: `case` is always the best so far."""

    def __init__(self, problem: Problem, case: Case, test: Callable[[Case], bool]) -> None:
        self.problem, self.case, self._test = problem, case, test
        self._sizes = [size.name for size in problem.sizes]
        self._values = [field for field in problem.fields if field.name not in self._sizes]

    @property
    def numbers(self) -> int:
        return count_numbers(self.problem, self.case)

    @property
    def can_cut(self) -> bool:
        """If not, only another input that fails can be smaller."""
        return True

    def crop(self) -> None:
        """A few bold cuts, which are quick even on a huge input."""
        # All sizes at once, which also keeps those equal that must be.
        self._keep_first(dict.fromkeys(self._sizes, range(most)) for most in (1, 2, 3, 4, 8))
        for name in self._costliest_first():
            if size := size_named(self.case, name):
                self._keep_first({name: places} for places in (range(0), [0], [size - 1], [0, 1]))

    def cut(self) -> None:
        """Fewer numbers. Values change only where that is cheap, since it may free more places."""
        self._until_stuck(self.crop, self._cut_sizes, self._flatten_fields)

    def finish(self) -> None:
        """Fewer, shorter and rounder numbers, until no step is left."""
        self._until_stuck(self.cut, self._rewrite_chunks, self._cut_sizes, self._rewrite_cells)

    def _until_stuck(self, *passes: Callable[[], None]) -> None:
        before = None
        while before is not self.case:
            before = self.case
            for each in passes:
                each()

    def _try(self, candidate: Case | None) -> bool:
        if candidate is None or not self._test(candidate):
            return False
        self.case = candidate
        return True

    def _keep_first(self, choices: Iterable[Kept]) -> None:
        for kept in choices:
            if self._keep(kept):
                return

    def _keep(self, kept: Kept) -> bool:
        kept = {name: places for name, places in kept.items() if len(places) < size_named(self.case, name)}
        axes = [size for field in self._values for size in dimensions(field.shape)]
        is_product = any(callable(size) and kept.keys() & set(names_in(size)) for size in axes)
        return bool(kept) and any(
            self._try(sliced(self.problem, self.case, kept, interleaved=interleaved))
            for interleaved in ((False, True) if is_product else (False,))
        )

    def _costliest_first(self) -> list[str]:
        """If a product of sizes must stay large, only the first shrinks far. So a square's side leads."""

        def cost(name: str) -> tuple[int, int]:
            axes = (sum(name in names_in(size) for size in dimensions(each.shape)) for each in self._values)
            return max(axes, default=0), size_named(self.case, name)

        return sorted(self._sizes, key=cost, reverse=True)

    def _cut_sizes(self) -> None:
        for name in self._costliest_first():
            self._cut_end(name, lambda count, size: range(count))
            self._cut_end(name, lambda count, size: range(size - count, size))
            self._drop_pieces(name)

    def _cut_end(self, name: str, places: Callable[[int, int], range]) -> None:
        """Double the count that is kept until it is enough, then bisect: short inputs are the cheap ones."""
        too_few, enough = 0, size_named(self.case, name)
        while enough - too_few > 1:
            count = min(max(2 * too_few, 1), (too_few + enough) // 2)
            if self._keep({name: places(count, enough)}):
                enough = count
            else:
                too_few = count

    def _drop_pieces(self, name: str) -> None:
        width = size_named(self.case, name) // 2
        while width and width * _PIECES >= size_named(self.case, name) // 2:
            start = 0
            while start < (size := size_named(self.case, name)):
                if not self._keep({name: [*range(start), *range(start + width, size)]}):
                    start += width
            width //= 2

    def _set(self, field: InputField, changes: dict[int, str]) -> bool | None:
        """Try those of the changes that simplify their cells. None if there are none."""
        old = self.case[field.name].tokens
        wished = old.copy()
        wished.flat[list(changes)] = list(changes.values())
        try:
            inside = clamped(self.problem, field, wished, self.case).tokens
        except AuthorError:
            return False
        places = [at for at in changes if complexity(inside.flat[at]) < complexity(old.flat[at])]
        if not places:
            return None
        tokens = old.copy()
        tokens.flat[places] = inside.flat[places]
        return self._try(sliced(self.problem, self.case | {field.name: Decimals(tokens, old.shape)}, {}))

    def _rewrite(self, field: InputField, rewrite: Rewrite, start: int, end: int) -> bool | None:
        tokens = self.case[field.name].tokens.ravel()[start:end].tolist()
        changes = {at: new for at, old in enumerate(tokens, start) if (new := rewrite(old)) != old}
        return self._set(field, changes) if changes else None

    def _flatten_fields(self) -> None:
        for field in self._values:
            cells = self.case[field.name].tokens.size
            for rewrite in BOLD:
                if self._rewrite(field, rewrite, 0, cells):
                    break

    def _rewrite_chunks(self) -> None:
        for rewrite in (*BOLD, *GENTLE):
            for field in self._values:
                cells = self.case[field.name].tokens.size
                if isinstance(field, Real) or rewrite in BOLD:
                    self._bisect(field, rewrite, 0, cells)

    def _bisect(self, field: InputField, rewrite: Rewrite, start: int, end: int) -> None:
        if self._rewrite(field, rewrite, start, end) is False and end - start > 1:
            self._bisect(field, rewrite, start, (start + end) // 2)
            self._bisect(field, rewrite, (start + end) // 2, end)

    def _rewrite_cells(self) -> None:
        for field in self._values:
            tokens = self.case[field.name].tokens.ravel().tolist()
            places = [at for at, token in enumerate(tokens) if token != "0"]
            for at in places if len(places) <= _SINGLE_CELLS else ():
                while self._rewrite_cell(field, at):
                    pass

    def _rewrite_cell(self, field: InputField, at: int) -> bool:
        token = self.case[field.name].tokens.flat[at]
        choices = alternatives(token, is_integer=not isinstance(field, Real))
        return any(self._set(field, {at: new}) for new in choices if complexity(new) < complexity(token))
