"""Sound Triton kernels, model-written in the usual styles. They take contiguous matrices."""

from functools import partial

import torch
import triton
import triton.language as tl

TILE = 32


@triton.jit
def _norm(x, w, b, y, n, eps, centres: tl.constexpr, block: tl.constexpr):
    start, column = tl.program_id(0) * n, tl.arange(0, block)
    inside = column < n
    row = tl.load(x + start + column, inside, 0).to(tl.float32)
    if centres:
        row = tl.where(inside, row - tl.sum(row) / n, 0)
    row = row * tl.rsqrt(tl.sum(row * row) / n + eps) * tl.load(w + column, inside).to(tl.float32)
    if centres:
        row += tl.load(b + column, inside).to(tl.float32)
    tl.store(y + start + column, row, inside)


@triton.jit
def _softmax(x, y, n, takes_log: tl.constexpr, block: tl.constexpr):
    start, column = tl.program_id(0) * n, tl.arange(0, block)
    row = tl.load(x + start + column, column < n, -float("inf")).to(tl.float32)
    row -= tl.max(row)
    total = tl.sum(tl.exp(row))
    tl.store(y + start + column, row - tl.log(total) if takes_log else tl.exp(row) / total, column < n)


@triton.jit
def _gated(x, y, cells, is_gelu: tl.constexpr):
    at = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    value = tl.load(x + at, at < cells).to(tl.float32)
    gate = 0.5 + 0.5 * tl.erf(value * 0.7071067811865476) if is_gelu else tl.sigmoid(value)
    tl.store(y + at, value * gate, at < cells)


@triton.jit
def _tile(matrix, i, j, rows, columns):
    return tl.load(
        matrix + i[:, None] * columns + j[None, :], (i[:, None] < rows) & (j[None, :] < columns), 0
    )


@triton.jit(do_not_specialize=["m", "k", "n"])
def _matmul(a, b, y, m, k, n, tile: tl.constexpr):
    i, j = tl.program_id(0) * tile + tl.arange(0, tile), tl.program_id(1) * tile + tl.arange(0, tile)
    total = tl.zeros((tile, tile), tl.float32)
    for start in range(0, k, tile):
        inner = start + tl.arange(0, tile)
        total = tl.dot(_tile(a, i, inner, m, k), _tile(b, inner, j, k, n), total, input_precision="ieee")
    tl.store(y + i[:, None] * n + j[None, :], total, (i[:, None] < m) & (j[None, :] < n))


@triton.jit(do_not_specialize=["tokens", "width"])
def _flash(q, k, v, y, tokens, width, scale, is_causal: tl.constexpr, tile: tl.constexpr):
    i, d = tl.program_id(0) * tile + tl.arange(0, tile), tl.arange(0, 128)
    queries, out = _tile(q, i, d, tokens, width), tl.zeros((tile, 128), tl.float32)
    peak, total = tl.full((tile,), -float("inf"), tl.float32), tl.zeros((tile,), tl.float32)
    for start in range(0, tokens, tile):
        j = start + tl.arange(0, tile)
        scores = tl.dot(queries, tl.trans(_tile(k, j, d, tokens, width)), input_precision="ieee") * scale
        visible = j[None, :] <= i[:, None] if is_causal else j[None, :] < tokens
        scores = tl.where(visible, scores, -float("inf"))
        new_peak = tl.maximum(peak, tl.max(scores, 1))
        weights, fade = tl.exp2(scores - new_peak[:, None]), tl.exp2(peak - new_peak)
        values = _tile(v, j, d, tokens, width)
        out = tl.dot(weights.to(values.dtype), values, out * fade[:, None], input_precision="ieee")
        peak, total = new_peak, total * fade + tl.sum(weights, 1)
    inside = (i[:, None] < tokens) & (d[None, :] < width)
    tl.store(y + i[:, None] * width + d[None, :], out / total[:, None], inside)


def _block(x):
    return 256 if x.shape[1] <= 256 else triton.next_power_of_2(x.shape[1])


def layernorm(x, w, b, eps, centres=True):
    y = torch.empty_like(x)
    _norm[(len(x),)](x, w, b, y, x.shape[1], eps, centres, _block(x))
    return y


def softmax(x, takes_log=False):
    y = torch.empty_like(x)
    _softmax[(len(x),)](x, y, x.shape[1], takes_log, _block(x))
    return y


def gated(x, is_gelu):
    y = torch.empty_like(x)
    _gated[(triton.cdiv(x.numel(), 1024),)](x, y, x.numel(), is_gelu)
    return y


def matmul(a, b):
    y = a.new_empty(len(a), b.shape[1])
    _matmul[tuple(triton.cdiv(each, TILE) for each in y.shape)](a, b, y, len(a), *b.shape, TILE)
    return y


def attention(q, k, v, is_causal=False):
    y, scale = torch.empty_like(q), q.shape[1] ** -0.5 * 1.4426950408889634
    _flash[(triton.cdiv(len(q), TILE),)](q, k, v, y, *q.shape, scale, is_causal, TILE)
    return y


TRITON = {
    "rmsnorm": lambda x, w, eps: layernorm(x, w, w, eps, centres=False),
    "layernorm": layernorm,
    "softmax": softmax,
    "log_softmax": partial(softmax, takes_log=True),
    "gelu": partial(gated, is_gelu=True),
    "silu": partial(gated, is_gelu=False),
    "matmul": matmul,
    "attention": attention,
    "causal_attention": partial(attention, is_causal=True),
}
