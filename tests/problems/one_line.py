"""Problems whose input is one line of real numbers, made on the spot."""

import judge
from judge import Fixed, Int, Line, Problem, Real, Text
from judge.grading.range_cache import work_out


def problem(formula, *printed, **options):
    """The formula gets the numbers, and returns y or the named values."""

    def named(case):
        result = formula(case.x)
        return result if isinstance(result, dict) else {"y": result}

    return Problem(
        input=Text(Line(Real("x", -1e30, 1e30, shape="n")), implied=[Int("n", 1, 10**5)]),
        formula=named,
        output=Text(Line(*printed or [Fixed("y", 2)])),
        **options,
    )


def expected(problem, text, precision=None):
    return work_out(problem, text, precision or problem.precision).expected


def passing(problem, text, *outputs, precision=None):
    return [each for each in outputs if judge.compare(problem, text, each, precision=precision).passed]
