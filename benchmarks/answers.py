"""How fast answers are, against a plain mpmath loop at 60 digits without gmpy2, and how they scale."""

import os
import random
import tempfile
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from pathlib import Path

from measuring import JUDGE, command, median_seconds, peak_mb

import judge

os.environ["MPMATH_NOGMPY"] = "1"


def numbers(rng, count, bound):
    return " ".join(f"{rng.uniform(-bound, bound):.3f}" for _ in range(count))


def rmsnorm_input(at_bounds, m=200, n=256):
    rng, (small, large) = random.Random(1), (1e3, 1e8) if at_bounds else (10, 10)
    rows = [f"{n} {numbers(rng, 1, small)} {numbers(rng, 2 * n, large)}" for _ in range(m)]
    return "\n".join([f"{m} {n} 0.00001", numbers(rng, n, small), numbers(rng, n, small), *rows]) + "\n"


def softmax_input(at_bounds, size=512):
    rng = random.Random(1)
    rows = [numbers(rng, size, 9.9e8 if at_bounds else 10) for _ in range(size)]
    return "\n".join([f"1 1 {size}", str(size), *rows]) + "\n"


def fixed(value, decimals):
    steps = int(abs(value) * 10**decimals + 0.5)
    return f"{Decimal(steps if value > 0 else -steps).scaleb(-decimals, Context(99, ROUND_HALF_UP)):f}"


def rmsnorm_loop(mp, text):
    (_, n, eps), gamma, beta, *rows = ([mp.mpf(each) for each in line.split()] for line in text.splitlines())
    out = []
    for length, alpha, *rest in rows:
        h = [x + alpha * r for x, r in zip(rest, rest[int(n) :], strict=False)]
        energy = sum(each * each for each in h)
        rms = mp.sqrt(energy / length + eps)
        y = " ".join(fixed(g * each / rms + b, 2) for g, each, b in zip(gamma, h, beta, strict=True))
        out.append(f"{y} | {fixed(rms, 2)} | {fixed(energy, 2)}\n")
    return "".join(out)


def softmax_loop(mp, text):
    out = []
    for i, row in enumerate(line.split() for line in text.splitlines()[2:]):
        scores = [mp.mpf(row[j]) - (i - j) for j in range(i + 1)]
        peak = max(scores)
        weights = [mp.exp(each - peak) for each in scores]
        total = sum(weights)
        out.append(" ".join([fixed(w / total, 4) for w in weights] + ["0.0000"] * (len(row) - i - 1)) + "\n")
    return "".join(out)


def against_the_loop(path):
    from mpmath import mp

    mp.dps = 60
    print("| problem | values | loop | in process | whole command | its memory |\n|---|---|---|---|---|---|")
    for name, make, loop in (
        ("rmsnorm", rmsnorm_input, rmsnorm_loop),
        ("softmax", softmax_input, softmax_loop),
    ):
        for at_bounds in (False, True):
            text, argv = make(at_bounds), [*JUDGE, "answer", name, path]
            path.write_text(text)
            calls = {
                "loop": partial(loop, mp, text),
                "call": partial(judge.answer, name, text),
                "whole": command(argv),
            }
            if calls["loop"]() != calls["call"]():
                raise SystemExit(f"{name}: the loop and the judge disagree")
            took = median_seconds(calls, 3)
            ratios = " | ".join(f"{took['loop'] / took[each]:.1f} times faster" for each in ("call", "whole"))
            values = "up to the bounds" if at_bounds else "ordinary"
            print(f"| {name} | {values} | {took['loop']:.2f} s | {ratios} | {peak_mb(argv):.0f} MB |")


def growth(path):
    print("\n| problem | cells | in process | for a million cells | the command's memory |")
    print("|---" * 5 + "|")
    inputs = [("rmsnorm", m * 258, partial(rmsnorm_input, True, m)) for m in (20, 200)]
    inputs += [("softmax", size**2, partial(softmax_input, False, size)) for size in (162, 512, 1620, 2048)]
    for name, cells, make in inputs:
        path.write_text(text := make())
        took = median_seconds({name: partial(judge.answer, name, text)}, 1)[name]
        memory = peak_mb([*JUDGE, "answer", name, path])
        print(f"| {name} | {cells:,} | {took:.3f} s | {took / cells * 1e6:.2f} s | {memory:.0f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        against_the_loop(Path(scratch, "input"))
        growth(Path(scratch, "input"))
