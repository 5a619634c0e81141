"""The smallest uniform error caught at a model's size: python benchmarks/kernel_sharpness.py [NAME...]

All cells of the true result are scaled by one of a ladder of errors. PyTorch's own error is its largest, as
a share of the result's root mean square.
"""

import sys
from bisect import bisect_left
from functools import partial

import torch
from kernel_devices import COMPOSED, PYTORCH
from torch.nn import functional
from torch.utils._pytree import tree_leaves, tree_map

import judge
from judge import kernels

ERRORS = [each * 10.0**power for power in range(-7, 0) for each in (1, 2, 3, 5)] + [1]
WIDTH, SCORES, TOKENS = 16_384, 400_000, 8192


def gated_mlp(x, gate, up, down):
    return (functional.silu(x @ gate) * (x @ up)) @ down


def arguments(name, dtype):
    def normal(*shape, scale=1):
        return (scale * torch.randn(shape)).to(dtype)

    row, rows = normal(WIDTH), normal(4, WIDTH)
    if name == "gated_mlp":
        return [
            normal(2, 4096),
            *(normal(*each, scale=1 / 64) for each in ((4096, 4096), (4096, 4096), (4096, 256))),
        ]
    if name.endswith("attention"):
        return [normal(64 if name == "attention" else TOKENS, 64), normal(TOKENS, 64), normal(TOKENS, 64)]
    return {
        "rmsnorm": [rows, row, 1e-5],
        "layernorm": [rows, row, normal(WIDTH), 1e-5],
        "gelu": [rows],
        "silu": [rows],
        "matmul": [normal(16, WIDTH), normal(WIDTH, 64)],
        "cross_entropy": [normal(2, SCORES), torch.tensor([0, 7])],
        "masked_rmsnorm": [
            rows,
            normal(4, WIDTH),
            normal(4),
            torch.full([4], WIDTH - 5),
            row,
            normal(WIDTH),
            1e-5,
        ],
        "causal_padded_softmax": [normal(1, 1, 1024, 1024), torch.tensor([1000])],
    }.get(name) or [normal(2, SCORES)]


def smallest_caught(test, true, dtype):
    def is_caught(error):
        try:
            test(tree_map(lambda each: (each * (1 + error)).to(dtype), true))
        except judge.NoVerdict:
            return False
        except AssertionError:
            return True
        return False

    at = bisect_left(ERRORS, True, key=is_caught)
    return f"{100 * ERRORS[at]:.2g}%" if at < len(ERRORS) else "none"


def row(name, kernel, dtype):
    torch.manual_seed(0)
    given = arguments(name, dtype)
    operator = kernels.reference(kernel, *given) if name == "gated_mlp" else getattr(kernels, name)
    true = kernel(*(each.double() if getattr(each, "dtype", None) == dtype else each for each in given))
    operator.assert_sound(got := kernel(*given), *given)
    first, own = tree_leaves(true)[0], tree_leaves(got)[0]
    close = partial(torch.testing.assert_close, expected=tree_map(lambda each: each.to(dtype), true))
    return [
        smallest_caught(lambda wrong: operator.assert_sound(wrong, *given), true, dtype),
        smallest_caught(close, true, dtype),
        f"{100 * float((own - first).abs().max() / first.square().mean().sqrt()):.2g}%",
    ]


def main(*names):
    print("operator | float32: judge, assert_close, PyTorch's error | bfloat16: the same")
    for name, kernel in (PYTORCH | COMPOSED | {"gated_mlp": gated_mlp}).items():
        if name in names or not names:
            cells = [", ".join(row(name, kernel, dtype)) for dtype in (torch.float32, torch.bfloat16)]
            print(name, *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
