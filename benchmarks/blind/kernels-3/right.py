"""Right kernels: each computes in float32 and rounds only where a sound kernel may."""

import math

import torch
import torch.nn.functional as F

INF = float("inf")
LOG2E = 1.4426950408889634
SQRT_HALF = 0.7071067811865476


def _cdiv(a, b):
    return -(-a // b)


def _pow2(n):
    return 1 << (n - 1).bit_length()


def _load(h, start, size, other):
    """A masked load of `size` columns; lanes past the end hold `other`."""
    t = h[..., start:start + size]
    return t if t.shape[-1] == size else F.pad(t, (0, size - t.shape[-1]), value=other)


def _finite(m):
    """A maximum that is safe to subtract when all it has seen is masked."""
    return torch.where(m == -INF, 0.0, m)


def _centre(h):
    """Removes the row's mean, then what rounding left of it."""
    d = h - h.mean(-1, keepdim=True)
    return d - d.mean(-1, keepdim=True)


def rmsnorm_plain(x, w, eps):
    """The definition, in float32."""
    h = x.float()
    ms = (h * h).mean(-1, keepdim=True)
    return (h * torch.rsqrt(ms + eps) * w.float()).to(x.dtype)


def rmsnorm_llama(x, w, eps):
    """Rounds the normalised row before the weight."""
    h = x.float()
    h = h / torch.sqrt(h.pow(2).mean(-1, keepdim=True) + eps)
    return (h.to(x.dtype).float() * w.float()).to(x.dtype)


def rmsnorm_folded(x, w, eps):
    """Applies the weight first and the row's scale last."""
    h = x.float()
    rms = torch.sqrt(h.square().sum(-1, keepdim=True) / x.shape[-1] + eps)
    return (h * w.float() / rms).to(x.dtype)


def rmsnorm_tiled(x, w, eps):
    """Two sweeps over column tiles of 128, with one accumulator for each lane."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    acc = torch.zeros(h.shape[0], 128)
    for c in range(0, n, 128):
        t = _load(h, c, 128, 0.0)
        acc += t * t
    r = torch.rsqrt(acc.sum(-1, keepdim=True) / n + eps)
    out = torch.zeros(h.shape, dtype=x.dtype)
    for c in range(0, n, 128):
        out[:, c:c + 128] = h[:, c:c + 128] * r * w[c:c + 128].float()
    return out.reshape(x.shape)


def rmsnorm_vectorised(x, w, eps):
    """Loads of 8 for aligned rows of 4096 and more, and a general path."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n >= 4096 and n % 8 == 0:
        vec = h[:, :n // 8 * 8].reshape(h.shape[0], -1, 8)
        ss = (vec * vec).sum(-1).sum(-1, keepdim=True)
        r = torch.rsqrt(ss / n + eps)
    else:
        r = torch.rsqrt((h * h).mean(-1, keepdim=True) + eps)
    return (h * r * w.float()).to(x.dtype).reshape(x.shape)


def rmsnorm_row_blocks(x, w, eps):
    """Blocks of 64 rows addressed by a row stride; refuses a strided last axis."""
    n = x.shape[-1]
    if n > 1 and x.stride(-1) != 1:
        raise ValueError("the last axis must be dense")
    x2 = x.reshape(-1, n)
    rows, stride = x2.shape[0], x2.stride(0)
    out = torch.zeros(rows, n, dtype=x.dtype)
    for i in range(0, rows, 64):
        count = min(64, rows - i)
        t = x2.as_strided((count, n), (stride, 1), x2.storage_offset() + i * stride).float()
        r = torch.rsqrt((t * t).mean(-1, keepdim=True) + eps)
        out[i:i + count] = t * r * w.float()
    return out.reshape(x.shape)


def layernorm_plain(x, w, b, eps):
    """Corrected two-pass statistics in float32."""
    d = _centre(x.float())
    var = (d * d).mean(-1, keepdim=True)
    return (d * torch.rsqrt(var + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_rounded(x, w, b, eps):
    """Rounds the normalised row before the weight and the bias."""
    d = _centre(x.float())
    y = (d / torch.sqrt(d.square().mean(-1, keepdim=True) + eps)).to(x.dtype)
    return torch.addcmul(b.float(), y.float(), w.float()).to(x.dtype)


def layernorm_native(x, w, b, eps):
    """The library's routine on a centred float32 row."""
    return F.layer_norm(_centre(x.float()), x.shape[-1:], w.float(), b.float(), eps).to(x.dtype)


def layernorm_welford(x, w, b, eps):
    """Merges the moments of tiles of 128 by Chan's formula, about a rough mean."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    h = h - h.mean(-1, keepdim=True)
    mean, m2 = torch.zeros(h.shape[0], 1), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        size = t.shape[1]
        tile_mean = t.mean(-1, keepdim=True)
        delta = tile_mean - mean
        mean = mean + delta * (size / (c + size))
        m2 = m2 + (t - tile_mean).square().sum(-1, keepdim=True)
        m2 = m2 + delta * delta * (c * size / (c + size))
    y = (h - mean) * torch.rsqrt(m2 / n + eps)
    return (y * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def layernorm_one_block(x, w, b, eps):
    """One masked power-of-two block for each row."""
    n = x.shape[-1]
    block = _pow2(n)
    t = _load(x.reshape(-1, n).float(), 0, block, 0.0)
    live = torch.arange(block) < n
    for _ in range(2):
        t = torch.where(live, t - t.sum(-1, keepdim=True) / n, 0.0)
    r = torch.rsqrt((t * t).sum(-1, keepdim=True) / n + eps)
    return (t[:, :n] * r * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def layernorm_vectorised(x, w, b, eps):
    """Loads of 4 for aligned rows of 4096 and more, and a general path."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    d = _centre(h)
    if n >= 4096 and n % 4 == 0:
        vec = d.reshape(-1, n // 4, 4)
        var = (vec * vec).sum(1).sum(-1, keepdim=True) / n
        y = vec * torch.rsqrt(var + eps)[..., None] * w.float().reshape(-1, 4)
        y = y + b.float().reshape(-1, 4)
    else:
        y = d * torch.rsqrt((d * d).mean(-1, keepdim=True) + eps) * w.float() + b.float()
    return y.to(x.dtype).reshape(x.shape)


def softmax_plain(x):
    """Subtracts the row's maximum."""
    h = x.float()
    e = torch.exp(h - h.amax(-1, keepdim=True))
    return (e / e.sum(-1, keepdim=True)).to(x.dtype)


def softmax_exp2(x):
    """Base-2 exponentials and one reciprocal for each row."""
    h = x.float()
    e = torch.exp2((h - h.amax(-1, keepdim=True)) * LOG2E)
    return (e * e.sum(-1, keepdim=True).reciprocal()).to(x.dtype)


def softmax_online(x):
    """A running maximum and sum over tiles of 128."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_split(x):
    """Rows of 4096 and more go in chunks of 1024 that a second stage merges."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n < 4096:
        return torch.softmax(h, -1).to(x.dtype).reshape(x.shape)
    t = _load(h, 0, _cdiv(n, 1024) * 1024, -INF).reshape(h.shape[0], -1, 1024)
    peaks = t.amax(-1)
    sums = torch.exp(t - _finite(peaks)[..., None]).sum(-1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m)).sum(-1, keepdim=True)
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_one_block(x):
    """One padded power-of-two block for each row, 128 rows at a time."""
    n = x.shape[-1]
    x2 = x.reshape(-1, n)
    out = torch.zeros(x2.shape, dtype=x.dtype)
    for i in range(0, x2.shape[0], 128):
        t = _load(x2[i:i + 128].float(), 0, _pow2(n), -INF)
        e = torch.exp(t - t.amax(-1, keepdim=True))
        out[i:i + 128] = (e / e.sum(-1, keepdim=True))[:, :n]
    return out.reshape(x.shape)


def log_softmax_plain(x):
    """The shifted scores less the log of their exponentials' sum."""
    h = x.float()
    z = h - h.amax(-1, keepdim=True)
    return (z - torch.log(torch.exp(z).sum(-1, keepdim=True))).to(x.dtype)


def log_softmax_native(x):
    """The library's routine in float32."""
    return torch.log_softmax(x.float(), -1).to(x.dtype)


def log_softmax_online(x):
    """A running maximum and sum over tiles of 128."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = _load(h, c, 128, -INF)
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return ((h - m) - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_vectorised(x):
    """Loads of 8 and a scalar tail for rows of 4096 and more, and a general path."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    z = h - h.amax(-1, keepdim=True)
    if n >= 4096:
        body = n // 8 * 8
        s = torch.exp(z[:, :body]).reshape(h.shape[0], -1, 8).sum(1).sum(-1, keepdim=True)
        s = s + torch.exp(z[:, body:]).sum(-1, keepdim=True)
    else:
        s = torch.exp(z).sum(-1, keepdim=True)
    return (z - torch.log(s)).to(x.dtype).reshape(x.shape)


def gelu_plain(x):
    """The definition, in float32."""
    h = x.float()
    return (0.5 * h * (1.0 + torch.erf(h * SQRT_HALF))).to(x.dtype)


def gelu_erfc(x):
    """Through erfc, which keeps the negative tail."""
    h = x.float()
    return (0.5 * h * torch.erfc(-h * SQRT_HALF)).to(x.dtype)


def gelu_blocks(x):
    """A grid-stride loop: 64 programs of 1024 elements in each wave."""
    flat = x.reshape(-1)
    out = torch.zeros(flat.shape, dtype=x.dtype)
    wave = 64 * 1024
    for i in range(0, flat.numel(), wave):
        t = flat[i:i + wave].float()
        out[i:i + wave] = 0.5 * t * torch.erfc(-t * SQRT_HALF)
    return out.reshape(x.shape)


def gelu_vectorised(x):
    """Loads of 8 and a scalar tail for rows of 4096 and more."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    out = torch.zeros(h.shape, dtype=x.dtype)
    body = n // 8 * 8 if n >= 4096 else 0
    if body:
        vec = h[:, :body].reshape(h.shape[0], -1, 8)
        out[:, :body] = (0.5 * vec * (1.0 + torch.erf(vec * SQRT_HALF))).flatten(1)
    t = h[:, body:]
    out[:, body:] = 0.5 * t * (1.0 + torch.erf(t * SQRT_HALF))
    return out.reshape(x.shape)


def silu_plain(x):
    """The definition, in float32."""
    h = x.float()
    return (h * torch.sigmoid(h)).to(x.dtype)


def silu_two_sided(x):
    """Takes exponentials of non-positive numbers only."""
    h = x.float()
    e = torch.exp(-h.abs())
    return (h * torch.where(h >= 0, 1.0, e) / (1.0 + e)).to(x.dtype)


def silu_tiles(x):
    """Tiles of 128 rows by 1024 columns."""
    n = x.shape[-1]
    x2 = x.reshape(-1, n)
    out = torch.zeros(x2.shape, dtype=x.dtype)
    for i in range(0, x2.shape[0], 128):
        for c in range(0, n, 1024):
            t = x2[i:i + 128, c:c + 1024].float()
            out[i:i + 128, c:c + 1024] = t / (1.0 + torch.exp(-t))
    return out.reshape(x.shape)


def silu_vectorised(x):
    """Flat loads of 8 for big aligned tensors; refuses layouts that are not contiguous."""
    if not x.is_contiguous():
        raise ValueError("x must be contiguous")
    count = x.numel()
    flat = x.as_strided((count,), (1,), x.storage_offset())
    if count >= 4096 and count % 8 == 0:
        vec = flat.reshape(-1, 8).float()
        y = vec * torch.sigmoid(vec)
    else:
        y = F.silu(flat.float())
    return y.to(x.dtype).reshape(x.shape)


def cross_entropy_plain(logits, target):
    """The log of the sum less the target's shifted logit."""
    h = logits.float()
    z = h - h.amax(-1, keepdim=True)
    picked = z.gather(-1, target[..., None])[..., 0]
    return (torch.log(torch.exp(z).sum(-1)) - picked).to(logits.dtype)


def cross_entropy_native(logits, target):
    """The library's routine on flattened float32 rows."""
    h = logits.reshape(-1, logits.shape[-1]).float()
    loss = F.cross_entropy(h, target.reshape(-1), reduction="none")
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_online(logits, target):
    """A running maximum and sum over vocabulary tiles of 1024."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 1024):
        t = h[:, c:c + 1024]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    loss = torch.log(s) - (h.gather(1, ids) - m)
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_sharded(logits, target):
    """Vocabulary shards of 4096; the shard that owns the target supplies its logit."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    peaks, sums, picked = [], [], torch.zeros(h.shape[0], 1)
    for c in range(0, n, 4096):
        t = h[:, c:c + 4096]
        size = t.shape[1]
        peaks.append(t.amax(-1, keepdim=True))
        sums.append(torch.exp(t - _finite(peaks[-1])).sum(-1, keepdim=True))
        mine = (ids >= c) & (ids < c + size)
        picked += torch.where(mine, t.gather(1, (ids - c).clamp(0, size - 1)), 0.0)
    peaks, sums = torch.cat(peaks, 1), torch.cat(sums, 1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m)).sum(-1, keepdim=True)
    return (torch.log(s) - (picked - m)).to(logits.dtype).reshape(target.shape)


def matmul_plain(a, b):
    """One float32 product."""
    return (a.float() @ b.float()).to(a.dtype)


def matmul_transposed(a, b):
    """Forms the transposed product and turns it back."""
    return (b.float().mT @ a.float().mT).mT.contiguous().to(a.dtype)


def matmul_k_tiles(a, b):
    """A float32 accumulator over k tiles of 128."""
    k = a.shape[-1]
    acc = 0.0
    for c in range(0, k, 128):
        acc = acc + a[..., c:c + 128].float() @ b[..., c:c + 128, :].float()
    return acc.to(a.dtype)


def matmul_split_k(a, b):
    """Four splits of a long k, reduced from a float32 workspace."""
    k = a.shape[-1]
    splits = 4 if k >= 1024 else 1
    step = _cdiv(k, splits)
    parts = []
    for s in range(splits):
        lo, hi = s * step, (s + 1) * step
        parts.append(a[..., lo:hi].float() @ b[..., lo:hi, :].float())
    return torch.stack(parts).sum(0).to(a.dtype)


def matmul_aligned(a, b):
    """Panels of 64 rows when every size is a multiple of 64, and a general path."""
    m, k, n = a.shape[-2], a.shape[-1], b.shape[-1]
    if a.dim() == b.dim() == 2 and m % 64 == 0 and n % 64 == 0 and k % 64 == 0:
        panels = a.float().reshape(m // 64, 64, k)
        packed = b.float().contiguous()
        return (panels @ packed).reshape(m, n).to(a.dtype)
    return (a.float() @ b.float()).to(a.dtype)


def matmul_grouped(a, b):
    """Output tiles of 128 by 128 visited in groups of 4 tile rows; rank 2 only."""
    if a.dim() != 2 or b.dim() != 2:
        raise ValueError("rank 2 only")
    af, bf = a.float(), b.float()
    tm, tn = _cdiv(a.shape[0], 128), _cdiv(b.shape[1], 128)
    out = torch.zeros(a.shape[0], b.shape[1], dtype=a.dtype)
    for pid in range(tm * tn):
        group, rest = divmod(pid, 4 * tn)
        size = min(tm - group * 4, 4)
        i, j = (group * 4 + rest % size) * 128, rest // size * 128
        out[i:i + 128, j:j + 128] = af[i:i + 128] @ bf[:, j:j + 128]
    return out


def attention_plain(q, k, v):
    """The definition, in float32."""
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    p = torch.softmax(s, -1)
    return (p @ v.float()).to(q.dtype)


def attention_rounded(q, k, v):
    """Rounds the weights to the dtype before they meet v."""
    s = q.float() @ k.float().mT / math.sqrt(q.shape[-1])
    e = torch.exp(s - s.amax(-1, keepdim=True))
    p = (e / e.sum(-1, keepdim=True)).to(q.dtype)
    return (p.float() @ v.float()).to(q.dtype)


def attention_flash(q, k, v):
    """Online softmax over key tiles of 64."""
    qf, kf, vf = q.float(), k.float(), v.float()
    scale = q.shape[-1] ** -0.5
    m = torch.full((*q.shape[:-1], 1), -INF)
    total, acc = torch.zeros_like(m), 0.0
    for c in range(0, k.shape[-2], 64):
        kt, vt = kf[..., c:c + 64, :], vf[..., c:c + 64, :]
        s = qf @ kt.mT * scale
        new = torch.maximum(m, s.amax(-1, keepdim=True))
        alpha, p = torch.exp(m - new), torch.exp(s - new)
        total = total * alpha + p.sum(-1, keepdim=True)
        acc = acc * alpha + p @ vt
        m = new
    return (acc / total).to(q.dtype)


def attention_split_kv(q, k, v):
    """Flash decoding: splits of 256 keys, merged in a second stage."""
    qf = q.float()
    peaks, sums, outs = [], [], []
    for c in range(0, k.shape[-2], 256):
        s = qf @ k[..., c:c + 256, :].float().mT * q.shape[-1] ** -0.5
        peaks.append(s.amax(-1, keepdim=True))
        p = torch.exp(s - peaks[-1])
        sums.append(p.sum(-1, keepdim=True))
        outs.append(p @ v[..., c:c + 256, :].float())
    peaks, sums, outs = torch.stack(peaks), torch.stack(sums), torch.stack(outs)
    share = torch.exp(peaks - peaks.amax(0))
    return ((outs * share).sum(0) / (sums * share).sum(0)).to(q.dtype)


def attention_head_paths(q, k, v):
    """Query tiles of 128 in base 2 for heads of 64 and 128, and a general path."""
    d = q.shape[-1]
    qf, kf, vf = q.float(), k.float(), v.float()
    if d not in (64, 128):
        return (torch.softmax(qf @ kf.mT * d ** -0.5, -1) @ vf).to(q.dtype)
    scale = LOG2E * d ** -0.5
    out = torch.zeros(*q.shape[:-1], v.shape[-1], dtype=q.dtype)
    for i in range(0, q.shape[-2], 128):
        s = qf[..., i:i + 128, :] @ kf.mT
        p = torch.exp2((s - s.amax(-1, keepdim=True)) * scale)
        out[..., i:i + 128, :] = p @ vf / p.sum(-1, keepdim=True)
    return out


def attention_flat_heads(q, k, v):
    """Folds batch and heads into one axis."""
    q3, k3, v3 = (t.reshape(-1, *t.shape[-2:]).float() for t in (q, k, v))
    p = torch.softmax(torch.bmm(q3, k3.mT) * q.shape[-1] ** -0.5, -1)
    return torch.bmm(p, v3).to(q.dtype).reshape(*q.shape[:-1], v.shape[-1])


def causal_attention_plain(q, k, v):
    """The definition, in float32."""
    n = q.shape[-2]
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    future = torch.ones(n, n, dtype=torch.bool).triu(1)
    s = s.masked_fill(future, -INF)
    return (torch.softmax(s, -1) @ v.float()).to(q.dtype)


def causal_attention_bias(q, k, v):
    """An additive mask, and weights rounded to the dtype before they meet v."""
    n = q.shape[-2]
    bias = torch.full((n, n), -INF).triu(1)
    s = q.float() @ k.float().mT / math.sqrt(q.shape[-1]) + bias
    e = torch.exp(s - s.amax(-1, keepdim=True))
    p = (e / e.sum(-1, keepdim=True)).to(q.dtype)
    return (p.float() @ v.float()).to(q.dtype)


def causal_attention_flash(q, k, v):
    """Query tiles of 128 and key tiles of 64; masks only tiles that cross the diagonal."""
    n, scale = q.shape[-2], q.shape[-1] ** -0.5
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    out = torch.zeros(v.shape, dtype=q.dtype)
    for i in range(0, n, 128):
        qt = qf[..., i:i + 128, :]
        m = torch.full((*qt.shape[:-1], 1), -INF)
        total, acc = torch.zeros_like(m), 0.0
        for c in range(0, min(i + 128, n), 64):
            s = qt @ kf[..., c:c + 64, :].mT * scale
            if c >= i:
                s = s.masked_fill(pos[c:c + 64] > pos[i:i + 128, None], -INF)
            new = torch.maximum(m, s.amax(-1, keepdim=True))
            alpha, p = torch.exp(m - new), torch.exp(s - new)
            total = total * alpha + p.sum(-1, keepdim=True)
            acc = acc * alpha + p @ vf[..., c:c + 64, :]
            m = new
        out[..., i:i + 128, :] = acc / total
    return out


def causal_attention_two_stage(q, k, v):
    """For each tile of 64 queries: the masked diagonal tile, then all earlier keys."""
    n, scale = q.shape[-2], q.shape[-1] ** -0.5
    qf, kf, vf = q.float(), k.float(), v.float()
    out = torch.zeros(v.shape, dtype=q.dtype)
    for i in range(0, n, 64):
        qt = qf[..., i:i + 64, :]
        s = qt @ kf[..., i:i + 64, :].mT * scale
        s = s.masked_fill(torch.ones(s.shape[-2:], dtype=torch.bool).triu(1), -INF)
        m = s.amax(-1, keepdim=True)
        p = torch.exp(s - m)
        total, acc = p.sum(-1, keepdim=True), p @ vf[..., i:i + 64, :]
        if i:
            past = slice(0, i)
            s = qt @ kf[..., past, :].mT * scale
            new = torch.maximum(m, s.amax(-1, keepdim=True))
            alpha, p = torch.exp(m - new), torch.exp(s - new)
            total = total * alpha + p.sum(-1, keepdim=True)
            acc = acc * alpha + p @ vf[..., past, :]
        out[..., i:i + 64, :] = acc / total
    return out


def causal_attention_head_paths(q, k, v):
    """A tiled path for heads of 64 and 128 with a multiple of 128 tokens, and a general path."""
    n, d = q.shape[-2:]
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    if d in (64, 128) and n % 128 == 0:
        out = torch.zeros(v.shape, dtype=q.dtype)
        for tile in range(n // 128):
            lo, hi = tile * 128, tile * 128 + 128
            s = qf[..., lo:hi, :] @ kf[..., :hi, :].mT
            s = s.masked_fill(pos[:hi] > pos[lo:hi, None], -INF)
            p = torch.exp2((s - s.amax(-1, keepdim=True)) * (LOG2E * d ** -0.5))
            out[..., lo:hi, :] = p @ vf[..., :hi, :] / p.sum(-1, keepdim=True)
        return out
    s = (qf @ kf.mT * d ** -0.5).masked_fill(pos > pos[:, None], -INF)
    return (torch.softmax(s, -1) @ vf).to(q.dtype)


KERNELS = [
    ("rmsnorm", rmsnorm_plain, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_llama, ["float32", "float16"]),
    ("rmsnorm", rmsnorm_folded, ["bfloat16", "float16"]),
    ("rmsnorm", rmsnorm_tiled, ["float32", "float16"]),
    ("rmsnorm", rmsnorm_vectorised, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_row_blocks, ["float32", "bfloat16"]),
    ("layernorm", layernorm_plain, ["float32", "float16"]),
    ("layernorm", layernorm_rounded, ["bfloat16", "float16"]),
    ("layernorm", layernorm_native, ["float32", "float16"]),
    ("layernorm", layernorm_welford, ["float32", "bfloat16"]),
    ("layernorm", layernorm_one_block, ["float32", "bfloat16"]),
    ("layernorm", layernorm_vectorised, ["float32", "float16"]),
    ("softmax", softmax_plain, ["float32", "float16"]),
    ("softmax", softmax_exp2, ["float32", "float16"]),
    ("softmax", softmax_online, ["float32", "bfloat16"]),
    ("softmax", softmax_split, ["float32", "bfloat16"]),
    ("softmax", softmax_one_block, ["float32", "float16"]),
    ("log_softmax", log_softmax_plain, ["bfloat16", "float16"]),
    ("log_softmax", log_softmax_native, ["float32", "float16"]),
    ("log_softmax", log_softmax_online, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_vectorised, ["float32", "bfloat16"]),
    ("gelu", gelu_plain, ["float32", "float16"]),
    ("gelu", gelu_erfc, ["bfloat16", "float16"]),
    ("gelu", gelu_blocks, ["float32", "float16"]),
    ("gelu", gelu_vectorised, ["float32", "bfloat16"]),
    ("silu", silu_plain, ["float32", "bfloat16"]),
    ("silu", silu_two_sided, ["float32", "float16"]),
    ("silu", silu_tiles, ["bfloat16", "float16"]),
    ("silu", silu_vectorised, ["float32", "float16"]),
    ("cross_entropy", cross_entropy_plain, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_native, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_online, ["float32", "float16"]),
    ("cross_entropy", cross_entropy_sharded, ["bfloat16", "float16"]),
    ("matmul", matmul_plain, ["float32", "float16"]),
    ("matmul", matmul_transposed, ["float32", "bfloat16"]),
    ("matmul", matmul_k_tiles, ["float32", "bfloat16"]),
    ("matmul", matmul_split_k, ["float32", "float16"]),
    ("matmul", matmul_aligned, ["bfloat16", "float16"]),
    ("matmul", matmul_grouped, ["float32", "float16"]),
    ("attention", attention_plain, ["float32", "bfloat16"]),
    ("attention", attention_rounded, ["float32", "bfloat16"]),
    ("attention", attention_flash, ["float32", "float16"]),
    ("attention", attention_split_kv, ["bfloat16", "float16"]),
    ("attention", attention_head_paths, ["float32", "float16"]),
    ("attention", attention_flat_heads, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_plain, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_bias, ["float32", "float16"]),
    ("causal_attention", causal_attention_flash, ["bfloat16", "float16"]),
    ("causal_attention", causal_attention_two_stage, ["float32", "float16"]),
    ("causal_attention", causal_attention_head_paths, ["float32", "bfloat16"]),
]
