from judge import Int, Line, Problem, Real, Text

problem = Problem(
    program="logistic-regression/descent.py",
    input=Text(
        Line(Int("n", 1, 100), Int("d", 1, 8), Int("limit", 1, 1000)),
        Line(
            Real("rate", 0.001, 0.1),
            Real("decay", 0, 1),
            Real("tolerance", 1e-9, 0.01, typical=(1e-9, 0.001)),
        ),
        Line(Real("x", -3, 3, shape="d"), Int("y", 0, 1), repeat="n"),
    ),
    spellings=["negative-zero", "long-numbers"],
    generate_up_to=400,
)
