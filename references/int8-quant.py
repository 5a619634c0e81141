from judge import (
    Fixed,
    Int,
    Line,
    Mistake,
    Problem,
    Real,
    Text,
    clip,
    round_half_away,
    round_half_even,
    where,
)


def formula(case, nearest=round_half_even):
    unclipped = nearest(case.x / case.scale) + case.zero
    qx = clip(unclipped, -128, 127)
    low, high = case.w.min(), case.w.max()
    step = (high - low) / 255
    level = where(high > low, (case.w - low) / step, 0)
    qw = nearest(level) - 128
    centred = qx - case.zero
    acc = centred @ qw.T
    restored = (centred * case.scale) @ ((qw + 128) * step + low).T
    error = restored - case.x @ case.w.T
    mse = (error * error).mean()
    return locals()


def from_accumulator(acc, centred, scale, step, low):
    """As an integer kernel has it: the offsets are put right after the product."""
    return scale * (step * acc + (128 * step + low) * centred.sum(axis=1, keepdims=True))


problem = Problem(
    input=Text(
        Line(Int("n", 1, 64), Int("m", 1, 64), Int("d", 1, 64)),
        Line(Real("scale", 0.0001, 10, typical=(0.02, 0.05)), Int("zero", -128, 127, typical=(-30, 30))),
        Line(Real("x", -100, 100, shape="d", typical=(-3, 3)), repeat="n"),
        Line(Real("w", -100, 100, shape="d", typical=(-4, 4)), repeat="m"),
    ),
    spellings=["negative-zero", "long-numbers"],
    generate_up_to=2048,
    formula=formula,
    output=Text(Line(Fixed("acc", 0), repeat="n"), Line(Fixed("mse", 6))),
    ties="either",
    forms=[
        {"level": lambda w, low, high: where(high > low, (w - low) * 255 / (high - low), 0)},
        {"restored": from_accumulator},
    ],
    mistakes=[
        Mistake("halves-away", "Quantising rounds a half to the even integer.", nearest=round_half_away),
        Mistake(
            "zero-point-before-rounding",
            "Round x / scale first and add the zero point then: an odd one turns the ties around.",
            unclipped=lambda x, scale, zero: round_half_even(x / scale + zero),
        ),
        Mistake("missing-clip", "Clip qx to -128 .. 127.", qx=lambda unclipped: unclipped),
        Mistake("narrow-clip", "qx goes down to -128.", qx=lambda unclipped: clip(unclipped, -127, 127)),
        Mistake(
            "step-of-256",
            "256 levels have 255 steps.",
            step=lambda low, high: (high - low) / 256,
            qw=lambda qw: clip(qw, -128, 127),
        ),
        Mistake(
            "constant-weights",
            "If all weights are equal, every qw is -128.",
            qw=lambda qw, low, high: where(high > low, qw, 0),
        ),
        Mistake("zero-point-kept", "acc sums (qx - zero) * qw.", acc=lambda qx, qw: qx @ qw.T),
    ],
)
