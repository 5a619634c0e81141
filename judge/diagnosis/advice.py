"""How to mend each generic mistake, in the solution's language where that matters."""

from dataclasses import replace

from judge.grading.results import Diagnosis
from judge.problems.problem import Problem

# Each is an expression for the text of v with <D> decimals. <S> is 10^D. Sums with 0.0 turn -0.0 into 0.0.
_HALF_AWAY = {
    "python": 'f"{math.copysign(math.floor(abs(v) * <S> + 0.5), v) / <S> + 0.0:.<D>f}"',
    "c": 'printf("%.<D>f", round(v * <S>) / <S> + 0.0)',
    "c++": 'printf("%.<D>f", std::round(v * <S>) / <S> + 0.0)',
    "java": "new BigDecimal(v).setScale(<D>, RoundingMode.HALF_UP).toPlainString()",
    "javascript": "(Math.sign(v) * Math.round(Math.abs(v) * <S>) / <S> + 0).toFixed(<D>), for |v| < 1e21",
    "go": 'fmt.Sprintf("%.<D>f", math.Round(v*<S>)/<S>+0)',
    "rust": 'format!("{:.<D>}", (v * <S>.0).round() / <S>.0 + 0.0)',
}
_HALF_EVEN = {
    "python": 'f"{v:.<D>f}"',
    "c": 'printf("%.<D>f", v)',
    "c++": 'printf("%.<D>f", v)',
    "java": "new BigDecimal(v).setScale(<D>, RoundingMode.HALF_EVEN).toPlainString()",
    "go": 'fmt.Sprintf("%.<D>f", v)',
    "rust": 'format!("{:.<D>}", v)',
}
_ROUND_ONCE = "Round once, to the nearest"
_FIXED_POINT = "Print a fixed number of decimals"
# These get the language's way to print a number.
_PRINTING = {
    "ties-to-even": "Round half away from zero",
    "ties-upward": "Round the size, and put the sign back",
    "ties-towards-zero": _ROUND_ONCE,
    "ties-away-from-zero": "Round half to even",
    "negatives-misrounded": "Round the size, and put the sign back",
    "truncation": _ROUND_ONCE,
    "rounded-up": _ROUND_ONCE,
    "double-rounding": _ROUND_ONCE,
    "nudged-rounding": "Add nothing: a value too near a tie for your arithmetic may go either way",
    "flushed-to-zero": "Round first, and drop the sign only if that gives zero",
    "wrong-decimals": _FIXED_POINT,
    "exponent-notation": _FIXED_POINT,
    "saturated-integer": "Round in floating point, with no integer on the way",
}
_ANY = ""
_OTHERS = {
    "negative-zero": {
        _ANY: "Drop the sign when all printed digits are 0.",
        "python": 'Drop the sign when all digits are 0: text.lstrip("-") if float(text) == 0 else text',
        "c": "Drop the sign when all digits are 0: if (fabs(v) < 0.5 / <S>) v = 0;",
        "c++": "Drop the sign when all digits are 0: if (std::fabs(v) < 0.5 / <S>) v = 0;",
        "java": "Drop the sign when all digits are 0: if (Math.abs(v) < 0.5 / <S>) v = 0;",
    },
    "float32": {
        _ANY: "Read, hold and compute every value in 64-bit floats.",
        "python": "Use float64 throughout: dtype=np.float64, or torch.float64.",
        "c": "Use double throughout: %lf to read, and sqrt and exp, not sqrtf and expf.",
        "c++": "Use double throughout, also for the input and the sums.",
        "java": "Use double and Double.parseDouble throughout.",
        "javascript": "Use Float64Array, and no Math.fround.",
        "go": "Use float64 throughout, and ParseFloat(text, 64).",
        "rust": "Use f64 throughout.",
    },
    "debug-output": {
        _ANY: "Print only the answer. Messages may go to standard error.",
        "python": "Call input() without a prompt, and print messages with file=sys.stderr.",
        "c": "Print no prompt, and write messages with fprintf(stderr, ...).",
        "c++": "Print no prompt, and write messages to std::cerr.",
        "java": "Print no prompt, and write messages to System.err.",
        "javascript": "Print no prompt, and write messages with console.error.",
        "go": "Print no prompt, and write messages with fmt.Fprintln(os.Stderr, ...).",
        "rust": "Print no prompt, and write messages with eprintln!.",
    },
    "decimal-comma": {_ANY: "Format without a locale.", "java": "Pass Locale.ROOT to format and printf."},
    "float64": {_ANY: "Compute in exact or high-precision arithmetic, or grade at float64."},
    "nan-or-inf": {_ANY: "Look for a divisor that can be 0, and for exp or a square of a large value."},
    "transposed-output": {_ANY: "Swap the two indices where you print."},
    "shifted-output": {_ANY: "Look for an index that is off by one."},
    "zeros-left-out": {_ANY: "Print every cell, also those that are 0."},
    "size-limit": {_ANY: "Look for a buffer or a table that is smaller than the statement's bounds."},
}


def with_fix(diagnosis: Diagnosis, problem: Problem | None, language: str, decimals: int) -> Diagnosis:
    if diagnosis.fix:
        return diagnosis
    if diagnosis.id in _PRINTING:
        code = (_HALF_AWAY if problem and problem.ties == "away" else _HALF_EVEN).get(language)
        fix = _PRINTING[diagnosis.id] + (f": {code}" if code else ".")
    else:
        fixes = _OTHERS[diagnosis.id]
        fix = fixes.get(language, fixes[_ANY])
    # An integer literal of ten digits or more would not compile in Java.
    scale = str(10**decimals) if decimals < 10 or language != "java" else f"1e{decimals}"
    return replace(diagnosis, fix=fix.replace("<D>", str(decimals)).replace("<S>", scale))
