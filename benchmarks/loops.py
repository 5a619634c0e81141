"""Whether the ranges of loops hold sound programs, how tightly, and what a large product costs."""

import sys
import tracemalloc
from pathlib import Path

import numpy as np
from measuring import median_seconds

from judge.numerics.array import Array
from judge.numerics.bound_pass import propagate
from judge.numerics.decimals import Decimals
from judge.numerics.operations import data
from judge.numerics.precisions import FLOAT_TYPES
from judge.numerics.ranges import allowance
from judge.problems.printed_digits import FixedDecimals

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from problems.sound_loops import LOOPS, descent, drawn, run

INPUTS, PROGRAMS = 12, 64


def loops():
    print("| loop | precision | runs | rejected | largest error / range | inputs not wholly judged |")
    print("|---|---|---|---|---|---|")
    for loop in LOOPS:
        for precision in FLOAT_TYPES:
            results, doubtful = [], 0
            for seed in range(INPUTS):
                arrays, expected = drawn(loop, seed, precision)
                doubtful += bool(expected.advisory or expected.excused)
                seeds = () if expected.advisory else range(seed * PROGRAMS, (seed + 1) * PROGRAMS)
                results += [run(loop, arrays, expected, precision, each) for each in seeds]
            rejected, share = (
                sum(not passed for passed, _ in results),
                max((s for _, s in results), default=0),
            )
            cells = (
                loop.__name__,
                precision,
                len(results),
                rejected,
                f"{share:.3f}",
                f"{doubtful} of {INPUTS}",
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    advisory = sum(bool(drawn(descent, seed, steps=50 * seed)[1].advisory) for seed in range(1, 21))
    print(f"\nDescent of 50 to 1,000 steps: {advisory} of 20 inputs are advisory.")


def product(size=1024):
    values = np.random.default_rng(0).normal(size=(2, size, size)).round(4)
    a, b = (
        Array(data(Decimals(np.char.mod("%.4f", each).astype(object), each.shape), is_input=True))
        for each in values
    )
    node = (a @ b).node
    for float_type in FLOAT_TYPES.values():

        def work(float_type=float_type):
            allowance(propagate([node], float_type), FixedDecimals(4), float_type)

        work()  # the inputs are parsed once
        tracemalloc.start()
        work()
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        seconds = median_seconds({"range": work, "numpy": lambda: values[0] @ values[1]}, 9)
        ratio = seconds["range"] / seconds["numpy"]
        print(f"The range of a {size}^3 product at {float_type.name}: {ratio:.1f} x, {megabytes:.0f} MB.")


if __name__ == "__main__":
    product()
    loops()
