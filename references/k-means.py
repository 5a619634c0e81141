from judge import Int, Line, Problem, Real, Text

problem = Problem(
    program="k-means/lloyd.py",
    generator="k-means/blobs.py",
    # Optional. It refuses illegal inputs, and lets `gen` go beyond what the generator gives.
    input=Text(
        Line(Int("n", 1, 100), Int("d", 1, 8), Int("k", 1, lambda n: min(n, 10)), Int("limit", 1, 100)),
        Line(Real("x", -1000, 1000, shape="d"), repeat="n"),
    ),
    spellings=["negative-zero", "long-numbers"],
    equal_sums_tie=True,  # two equal centres are equally far from a point
)
