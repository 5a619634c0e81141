"""A blind round, by three checks: python benchmarks/kernel_round.py [FOLDER] [PROCESSES] [right | wrong]

The two tolerances compare with PyTorch's operator in float64, rounded to the type, on normal inputs.
"""

import multiprocessing
import runpy
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path

import torch
from kernel_devices import PYTORCH

from judge import kernels

TOLERANCES = {"assert_close": {}, "flat 1e-2": {"rtol": 1e-2, "atol": 1e-2}}
# A round size, and a ragged one.
SHAPES = [(64, 1024), (33, 515)]


@cache
def listed(folder, side):
    return runpy.run_path(str(Path(__file__).parent / "blind" / folder / f"{side}.py"))["KERNELS"]


def normal_arguments(name, rows, n, dtype):
    def normal(*shape):
        return torch.randn(shape).to(dtype)

    if name.endswith("attention"):
        return [normal(n // 4, 64) for _ in "qkv"]
    others = {
        "rmsnorm": [normal(n), 1e-5],
        "layernorm": [normal(n), normal(n), 1e-5],
        "cross_entropy": [torch.randint(n, (rows,))],
        "matmul": [normal(n, rows)],
    }
    return [normal(rows, n), *others.get(name, [])]


def compare(name, kernel, dtype, tolerance):
    torch.manual_seed(0)
    for shape in SHAPES:
        arguments = normal_arguments(name, *shape, dtype)
        wide = [each.double() if getattr(each, "dtype", None) == dtype else each for each in arguments]
        expected = PYTORCH[name](*wide).to(dtype)
        try:
            got = kernel(*arguments)
        except Exception as error:
            raise AssertionError from error
        torch.testing.assert_close(got, expected, **tolerance)


def failures(job):
    """Each check's message, if it rejects the kernel."""
    folder, side, at, type_name = job
    (name, kernel, _), dtype = listed(folder, side)[at], getattr(torch, type_name)
    torch.set_num_threads(1)
    checks = {label: partial(compare, name, kernel, dtype, each) for label, each in TOLERANCES.items()}
    checks["judge"] = partial(getattr(kernels, name).check, kernel, dtype=dtype)
    found = dict.fromkeys(checks)
    for label, check in checks.items():
        try:
            check()
        except AssertionError as failure:
            found[label] = str(failure)
    return found


def main(folder="kernels-3", processes=2, only=None):
    for side, error in (("right", "rejected"), ("wrong", "accepted")):
        if only not in (None, side):
            continue
        jobs = [
            (folder, side, at, dtype)
            for at, (*_, dtypes) in enumerate(listed(folder, side))
            for dtype in dtypes
        ]
        errors = {label: Counter() for label in (*TOLERANCES, "judge")}
        with multiprocessing.get_context("spawn").Pool(int(processes)) as pool:
            for (*_, at, dtype), found in zip(jobs, pool.imap(failures, jobs), strict=True):
                for label, message in found.items():
                    # No verdict is neither a pass nor a failure, so it is a miss on both sides.
                    if (message is None) == (side == "wrong") or (message or "").startswith("No verdict"):
                        errors[label][at] += 1
                        if label == "judge":
                            print(
                                f"{error}: {listed(folder, side)[at][1].__name__}, {dtype}",
                                message or "",
                                flush=True,
                            )
        print(f"{len(listed(folder, side))} {side} kernels, in {len(jobs)} pairs with a type:")
        for label, counts in errors.items():
            print(f"  {label}: {counts.total()} pairs {error}, of {len(counts)} kernels", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
