"""Small problems with awkward declarations."""

from judge import Fixed, Int, Json, Line, Literal, Problem, Real, Text, Word


def declared(input, **options):
    return Problem(input=input, formula=lambda case: {"y": 0}, output=Text(Line(Fixed("y", 2))), **options)


N = Int("n", 1, 500)
PROBLEMS = {
    "lengths": declared(
        Text(Line(Int("m", 0, 50), N), Line(Int("l", 0, "n"), Real("x", -1e6, 1e6, shape="n"), repeat="m"))
    ),
    "product": declared(
        Text(Line(N, Int("k", 1, "n")), Line(Real("x", 0.5, 1000, shape=lambda n, k: n * k))),
        constraints={"n is even": lambda n: n % 2 == 0},
    ),
    "words": declared(
        Json(
            Word("mode", ["sum", "mean"], shape="n"),
            Real("low", -5, 5, shape="n"),
            Real("high", "low", 5, shape="n"),
            implied=[N],
        )
    ),
    "long": declared(Literal(Real("x", -1e-9, -1e-12, shape=300), Int("k", -9, -3), layout="lines")),
}
