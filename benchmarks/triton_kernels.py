"""Right and wrong Triton kernels through `check`, on a GPU: python benchmarks/triton_kernels.py

Each kernel takes the name of a mistake, and is right with none.
"""

from functools import partial
from itertools import product

import torch
import triton
import triton.language as tl

from judge import kernels

TYPES = (torch.float32, torch.float16, torch.bfloat16)
BLOCK = 64


@triton.jit
def rmsnorm_row(x, w, y, n, eps, mistake: tl.constexpr, block: tl.constexpr):
    start = tl.program_id(0) * n
    squares = tl.zeros([block], tl.float32)
    for first in range(0, n, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + start + at, at < n, 0).to(tl.float32)
        squares += part * part
        if mistake == "narrow sum":
            squares = squares.to(tl.bfloat16).to(tl.float32)
    count = tl.cdiv(n, block) * block if mistake == "padded count" else n
    mean = tl.sum(squares) / count
    scale = 1 / (tl.sqrt(mean) + eps) if mistake == "eps outside" else tl.rsqrt(mean + eps)
    for first in range(0, n, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + start + at, at < n, 0).to(tl.float32)
        tl.store(y + start + at, part * scale * tl.load(w + at, at < n, 0).to(tl.float32), at < n)


@triton.jit
def softmax_row(x, y, n, mistake: tl.constexpr, block: tl.constexpr):
    start = tl.program_id(0) * n
    padding = 0.0 if mistake == "zero padding" else float("-inf")
    peak = float("-inf")
    total = 0.0
    for first in range(0, n, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + start + at, at < n, padding).to(tl.float32)
        higher = 0.0 if mistake == "no maximum" else tl.maximum(peak, tl.max(part))
        if mistake != "no rescaling":
            total *= tl.exp(peak - higher)
        total += tl.sum(tl.exp(part - higher))
        peak = higher
    for first in range(0, n, block):
        at = first + tl.arange(0, block)
        part = tl.load(x + start + at, at < n, 0).to(tl.float32)
        tl.store(y + start + at, tl.exp(part - peak) / total, at < n)


@triton.jit
def matmul_tile(a, b, c, m, k, n, mistake: tl.constexpr, block: tl.constexpr):
    rows = tl.program_id(0) * block + tl.arange(0, block)[:, None]
    columns = tl.program_id(1) * block + tl.arange(0, block)[None, :]
    total = tl.zeros([block, block], tl.float32)
    end = k // block * block if mistake == "dropped tail" else k
    for first in range(0, end, block):
        at = first + tl.arange(0, block)
        left = tl.load(a + rows * k + at[None, :], (rows < m) & (at[None, :] < k), 0)
        right = tl.load(b + at[:, None] * n + columns, (at[:, None] < k) & (columns < n), 0)
        total = tl.dot(left, right, total, input_precision="ieee")
        if mistake == "narrow sum":
            total = total.to(tl.bfloat16).to(tl.float32)
    tl.store(c + rows * n + columns, total, (rows < m) & (columns < n))


def rmsnorm(x, w, eps, mistake):
    y = torch.empty_like(x)
    rmsnorm_row[(len(x),)](x, w, y, x.shape[1], eps, mistake, BLOCK)
    return y


def softmax(x, mistake):
    y = torch.empty_like(x)
    softmax_row[(len(x),)](x, y, x.shape[1], mistake, BLOCK)
    return y


def matmul(a, b, mistake):
    (m, k), n = a.shape, b.shape[1]
    c = a.new_empty(m, n)
    matmul_tile[triton.cdiv(m, BLOCK), triton.cdiv(n, BLOCK)](a, b, c, m, k, n, mistake, BLOCK)
    return c


MISTAKES = {
    rmsnorm: ("narrow sum", "padded count", "eps outside"),
    softmax: ("zero padding", "no maximum", "no rescaling"),
    matmul: ("dropped tail", "narrow sum"),
}


def main():
    for kernel, mistakes in MISTAKES.items():
        check = getattr(kernels, kernel.__name__).check
        for mistake, dtype in product(("none", *mistakes), TYPES):
            try:
                check(partial(kernel, mistake=mistake), dtype=dtype, device="cuda")
                print(f"{kernel.__name__}, {dtype}, mistake: {mistake}: passes", flush=True)
            except AssertionError as failure:
                print(f"{kernel.__name__}, {dtype}, mistake: {mistake}: fails\n{failure}", flush=True)


if __name__ == "__main__":
    main()
