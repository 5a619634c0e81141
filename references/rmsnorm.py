from judge import Fixed, Int, Line, Mistake, Problem, Real, Text, arange, maximum, sqrt, where


def formula(case):
    valid = arange(case.n) < case.l[:, None]
    h = case.x + case.alpha[:, None] * case.r
    energy = (h * h).sum(axis=1, where=valid)
    count = maximum(case.l, 1)
    mean = energy / count
    rms = sqrt(mean + case.eps)
    y = where(valid, case.gamma * h / rms[:, None] + case.beta, 0)
    return locals()


x, r = (Real(name, -1e8, 1e8, shape="n") for name in "xr")
problem = Problem(
    input=Text(
        Line(Int("m", 1, 200), Int("n", 1, 256), Real("eps", 0, 1)),
        Line(Real("gamma", -1e3, 1e3, shape="n")),
        Line(Real("beta", -1e3, 1e3, shape="n")),
        Line(Int("l", 0, "n"), Real("alpha", -1e3, 1e3), x, r, repeat="m"),
    ),
    spellings=["negative-zero", "long-numbers"],
    formula=formula,
    output=Text(
        Line(Fixed("y", 2, undefined="beta"), "|", Fixed("rms", 2), "|", Fixed("energy", 2), repeat="m")
    ),
    forms=[  # two ways to use hypot
        {"rms": lambda energy, count, eps: sqrt(energy + count * eps) / sqrt(count)},
        {"rms": lambda energy, count, eps: sqrt((sqrt(energy) / sqrt(count)) ** 2 + sqrt(eps) ** 2)},
    ],
    mistakes=[
        Mistake("divide-by-n", "Divide the energy by max(l, 1), not by n.", count=lambda n: n),
        Mistake("eps-outside-root", "Add eps under the root.", rms=lambda mean, eps: sqrt(mean) + eps),
        Mistake("eps-as-floor", "Add eps to the mean.", rms=lambda mean, eps: sqrt(maximum(mean, eps))),
        Mistake("padding-in-energy", "Sum only the first l squares.", energy=lambda h: (h * h).sum(axis=1)),
        Mistake("beta-in-padding", "Padding is 0, not beta.", y=lambda valid, y, beta: where(valid, y, beta)),
        Mistake("empty-row-rms", "With l = 0, rms is sqrt(eps).", rms=lambda l, rms: where(l > 0, rms, 0)),
    ],
)
