"""Golden tests for numerical programs. The names in `__all__` are the whole public API: see docs/api.md."""

# Every pytest run imports this file on its way to the plug-in, so each name loads on first use.
TYPE_CHECKING = False  # as typing's, which takes time to import

_HOMES = {
    "api": "answer compare grade inputs load",
    "cases.family": "family",
    "comparison.compare": "Comparison Mismatch",
    "errors": "AuthorError InputError JudgeError JudgeFault UsageError",
    "grading.results": "CaseResult Diagnosis Failure SolutionResult",
    "numerics.functions": (
        "arange argsort array broadcast_to ceil clip concatenate cos erf exp floor log maximum minimum "
        "ones pi power round_half_away round_half_even sigmoid sign sin sort sqrt stack take_along_axis "
        "tanh top_k trunc where zeros"
    ),
    "problems.fields": "Fixed Int Real Word",
    "problems.formats": "Json Line Literal Text",
    "problems.problem": "Mistake Precision Problem",
    "version": "__version__",
}

__all__ = [
    "AuthorError", "CaseResult", "Comparison", "Diagnosis", "Failure", "Fixed", "InputError", "Int", "Json",
    "JudgeError", "JudgeFault", "Line", "Literal", "Mismatch", "Mistake", "Precision", "Problem", "Real",
    "SolutionResult", "Text", "UsageError", "Word", "__version__", "answer", "arange", "argsort", "array",
    "broadcast_to", "ceil", "clip", "compare", "concatenate", "cos", "erf", "exp", "family", "floor", "grade",
    "inputs", "load", "log", "maximum", "minimum", "ones", "pi", "power", "round_half_away",
    "round_half_even", "sigmoid", "sign", "sin", "sort", "sqrt", "stack", "take_along_axis", "tanh", "top_k",
    "trunc", "where", "zeros",
]  # fmt: skip

if TYPE_CHECKING:
    from judge.api import answer, compare, grade, inputs, load
    from judge.cases.family import family
    from judge.comparison.compare import Comparison, Mismatch
    from judge.errors import AuthorError, InputError, JudgeError, JudgeFault, UsageError
    from judge.grading.results import CaseResult, Diagnosis, Failure, SolutionResult
    from judge.numerics.functions import (
        arange,
        argsort,
        array,
        broadcast_to,
        ceil,
        clip,
        concatenate,
        cos,
        erf,
        exp,
        floor,
        log,
        maximum,
        minimum,
        ones,
        pi,
        power,
        round_half_away,
        round_half_even,
        sigmoid,
        sign,
        sin,
        sort,
        sqrt,
        stack,
        take_along_axis,
        tanh,
        top_k,
        trunc,
        where,
        zeros,
    )
    from judge.problems.fields import Fixed, Int, Real, Word
    from judge.problems.formats import Json, Line, Literal, Text
    from judge.problems.problem import Mistake, Precision, Problem
    from judge.version import VERSION as __version__
else:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                module = import_module(f"judge.{home}")
                globals()[name] = getattr(module, "VERSION" if home == "version" else name)
                return globals()[name]
        raise AttributeError(f"module 'judge' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
