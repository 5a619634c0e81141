"""What assert_sound costs beside the operator in float64 numpy, and how long a default check takes."""

import sys
import time

import ml_dtypes
import numpy as np
from measuring import median_seconds, peak_mb

from judge import kernels

ROUNDS = 5


def rmsnorm(x, w, eps):
    return x / np.sqrt((x * x).mean(-1, keepdims=True) + eps) * w


def attention(q, k, v):
    scores = q @ k.T / q.shape[-1] ** 0.5
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True) @ v


JOBS = {
    "rmsnorm": (rmsnorm, [(256, 4096), (4096,)], [1e-5]),
    "matmul": (np.matmul, [(1024, 1024)] * 2, []),
    "attention": (attention, [(1024, 64)] * 3, []),
    "rmsnorm, ten times": (rmsnorm, [(2560, 4096), (4096,)], [1e-5]),
    "matmul, ten times": (np.matmul, [(2208, 2208)] * 2, []),
    "attention, ten times": (attention, [(3240, 64)] * 3, []),
}


def calls(name, dtype):
    function, shapes, scalars = JOBS[name]
    random = np.random.default_rng(0)
    stored = [random.standard_normal(shape).astype(dtype) for shape in shapes]
    wide = [each.astype(np.float64) for each in stored]
    got = function(*(each.astype(np.float32) for each in stored), *scalars).astype(dtype)
    return {
        "numpy": lambda: function(*wide, *scalars),
        "judge": lambda: getattr(kernels, name.partition(",")[0]).assert_sound(got, *stored, *scalars),
    }


def own_seconds(name, kernel, dtype):
    """A check's time, less the kernel's."""
    spent = []

    def timed(*arguments):
        start = time.perf_counter()
        result = kernel(*arguments)
        spent.append(time.perf_counter() - start)
        return result

    start = time.perf_counter()
    getattr(kernels, name).check(timed, dtype=dtype)
    return time.perf_counter() - start - sum(spent), len(spent)


def main():
    for name in JOBS:
        for dtype in (ml_dtypes.bfloat16, np.float32):
            seconds = median_seconds(calls(name, dtype), ROUNDS)
            print(
                f"assert_sound, {name}, {dtype.__name__}: {1000 * seconds['judge']:.0f} ms, "
                f"{seconds['judge'] / seconds['numpy']:.1f} times numpy's {1000 * seconds['numpy']:.1f} ms"
            )
        print(f"  at most {peak_mb([sys.executable, __file__, name]):.0f} MB")
    if "--checks" in sys.argv:
        import torch
        from kernel_devices import COMPOSED, PYTORCH

        for name, kernel in (PYTORCH | COMPOSED).items():
            seconds, cases = own_seconds(name, kernel, torch.bfloat16)
            print(f"check, {name}: {seconds:.1f} s of its own, for {cases} cases")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in JOBS:
        calls(sys.argv[1], ml_dtypes.bfloat16)["judge"]()
    else:
        main()
