from judge import Fixed, Int, Line, Mistake, Problem, Real, Text, array, sigmoid, stack, tanh


def formula(case, gate=sigmoid, squash=tanh, emit=lambda squashed, c: squashed):
    hidden, cell, states = case.h0, case.c0, []
    for from_input in (case.W @ case.x.T).transpose(2, 0, 1) + case.b:
        z = from_input + case.U @ hidden
        i, f, _, o = gate(z)
        cell = f * cell + i * squash(z[2])
        hidden = o * emit(squash(cell), cell)
        states.append(hidden)
    h = stack(states)
    return locals()


I_F_O_G = [0, 1, 3, 2]
problem = Problem(
    input=Text(
        Line(Int("T", 1, 200), Int("D", 1, 16), Int("H", 1, 64)),
        Line(Real("W", -1, 1, shape="D"), repeat=(4, "H")),
        Line(Real("U", -1, 1, shape="H"), repeat=(4, "H")),
        Line(Real("b", -10, 10, shape="H", typical=(-1, 1)), repeat=4),
        Line(Real("h0", -1, 1, shape="H")),
        Line(Real("c0", -10, 10, shape="H", typical=(-2, 2))),
        Line(Real("x", -4, 4, shape="D", typical=(-2, 2)), repeat="T"),
    ),
    spellings=["negative-zero", "long-numbers"],
    generate_up_to=1024,
    formula=formula,
    output=Text(Line(Fixed("h", 4), repeat="T"), Line(Fixed("cell", 4))),
    ties="either",
    time_limit=6,  # the largest layer takes plain Python seconds
    forms=[{"gate": lambda z: (1 + tanh(z / 2)) / 2, "squash": lambda z: 2 * sigmoid(2 * z) - 1}],
    mistakes=[
        Mistake(
            "gate-order",
            "The four blocks come in the order i, f, g, o.",
            W=lambda W: W[I_F_O_G],
            U=lambda U: U[I_F_O_G],
            b=lambda b: b[I_F_O_G],
        ),
        Mistake("zero-initial-state", "Start from the given h0 and c0.", h0=lambda: 0, c0=lambda: 0),
        Mistake("transposed-u", "Row j of U[gate] belongs to unit j.", U=lambda U: U.swapaxes(1, 2)),
        Mistake(
            "forget-bias",
            "Add nothing to the forget gate's bias.",
            b=lambda b: b + array([[0], [1], [0], [0]]),
        ),
        Mistake("missing-tanh", "h is o * tanh(c), not o * c.", emit=lambda squashed, c: c),
    ],
)
