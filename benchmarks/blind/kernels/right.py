"""Numerically sound kernels, written from the operator definitions alone."""

import math

import torch
import torch.nn.functional as F

INF = math.inf
LOG2E = 1.4426950408889634
LN2 = 0.6931471805599453
SQRT1_2 = 0.7071067811865476


def _tiles(n, size):
    return [slice(i, min(i + size, n)) for i in range(0, n, size)]


def _pad(x, size, other=0.0):
    """Masked load: fill the last axis up to a multiple of size."""
    return F.pad(x, (0, -x.shape[-1] % size), value=other)


def _blocks(x, size, other=0.0):
    return _pad(x, size, other).unflatten(-1, (-1, size))


def _pow2(n):
    return 1 << (n - 1).bit_length()


def _sum(x):
    return x.sum(-1, keepdim=True)


def _mean(x):
    return x.mean(-1, keepdim=True)


def _max(x):
    return x.amax(-1, keepdim=True)


def _pick(x, target):
    return x.gather(-1, target[:, None])


def _scores(q, k):
    return (q.float() @ k.float().T) * q.shape[-1] ** -0.5


def _future(n):
    i = torch.arange(n)
    return i[None, :] > i[:, None]


def _tree(x):
    x = _pad(x, _pow2(x.shape[-1]))
    while x.shape[-1] > 1:
        half = x.shape[-1] // 2
        x = x[..., :half] + x[..., half:]
    return x


def _lanes(x, size):
    acc = torch.zeros(*x.shape[:-1], size)
    for block in _blocks(x, size).unbind(-2):
        acc = acc + block
    return _tree(acc)


def _online(f, size):
    m = torch.full_like(f[..., :1], -INF)
    total = torch.zeros_like(m)
    for t in _tiles(f.shape[-1], size):
        new = torch.maximum(m, _max(f[..., t]))
        total = total * (m - new).exp() + _sum((f[..., t] - new).exp())
        m = new
    return m, total


def _split(f, size):
    blocks = _blocks(f, size, -INF)
    local = blocks.amax(-1)
    sums = (blocks - local[..., None]).exp().sum(-1)
    m = _max(local)
    return m, _sum(sums * (local - m).exp())


def _flash(q, k, v, size, causal=False, base2=False, round_p=False, reverse=False):
    n, d = q.shape
    scale = d ** -0.5 * (LOG2E if base2 else 1.0)
    exp = torch.exp2 if base2 else torch.exp
    m, total, acc = torch.full((n, 1), -INF), torch.zeros(n, 1), torch.zeros(n, d)
    i = torch.arange(n)
    for t in _tiles(n, size)[:: -1 if reverse else 1]:
        s = (q.float() @ k[t].float().T) * scale
        if causal:
            s = s.masked_fill(i[None, t] > i[:, None], -INF)
        new = torch.maximum(m, _max(s))
        safe = torch.where(new == -INF, 0.0, new)
        p, alpha = exp(s - safe), exp(m - safe)
        total = total * alpha + _sum(p)
        if round_p:
            p = p.to(v.dtype).float()
        acc = acc * alpha + p @ v[t].float()
        m = new
    return (acc / total).to(q.dtype)


def rmsnorm_rsqrt(x, w, eps):
    """Whole row in float32, multiplied by rsqrt."""
    f = x.float()
    return (f * (_mean(f * f) + eps).rsqrt() * w.float()).to(x.dtype)


def rmsnorm_double(x, w, eps):
    """The definition in float64."""
    f = x.double()
    return (f / (_mean(f * f) + eps).sqrt() * w.double()).to(x.dtype)


def rmsnorm_llama(x, w, eps):
    """Normalised value cast to the storage type before the weight."""
    f = x.float()
    return w * (f * (_mean(f * f) + eps).rsqrt()).to(x.dtype)


def rmsnorm_lanes(x, w, eps):
    """128 strided float32 accumulators and a tree reduction."""
    f = x.float()
    return (f / (_lanes(f * f, 128) / x.shape[-1] + eps).sqrt() * w.float()).to(x.dtype)


def rmsnorm_folded_weight(x, w, eps):
    """Reciprocal RMS folded into the weight, with a precomputed 1/N."""
    f = x.float()
    return (f * (w.float() * (_tree(f * f) * (1.0 / x.shape[-1]) + eps).rsqrt())).to(x.dtype)


def rmsnorm_scaled(x, w, eps):
    """Large rows scaled by their largest magnitude before squaring."""
    f = x.float()
    top = _max(f.abs()).clamp_min(1.0)
    u = f / top
    return (u * (_mean(u * u) + eps / top / top).rsqrt() * w.float()).to(x.dtype)


def rmsnorm_hypot(x, w, eps):
    """Denominator as hypot(norm / sqrt(N), sqrt(eps))."""
    f = x.float()
    rms = _sum(f * f).sqrt() / math.sqrt(x.shape[-1])
    return (f / torch.hypot(rms, torch.tensor(math.sqrt(eps))) * w.float()).to(x.dtype)


def layernorm_two_pass(x, w, b, eps):
    """Mean, then centred variance, in float32."""
    c = x.float() - _mean(x.float())
    return (c * (_mean(c * c) + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_double(x, w, b, eps):
    """The definition in float64."""
    c = x.double() - _mean(x.double())
    return (c / (_mean(c * c) + eps).sqrt() * w.double() + b.double()).to(x.dtype)


def layernorm_masked_block(x, w, b, eps):
    """One power-of-two block whose padding is masked again after centring."""
    n = x.shape[-1]
    f = _pad(x.float(), _pow2(n))
    c = torch.where(torch.arange(f.shape[-1]) < n, f - _tree(f) / n, 0.0)
    return (c[..., :n] / (_tree(c * c) / n + eps).sqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_chan(x, w, b, eps):
    """Per-tile moments merged by Chan's formula."""
    f, count, mean, m2 = x.float(), 0, 0.0, 0.0
    for t in _tiles(x.shape[-1], 256):
        size, mu = t.stop - t.start, _mean(f[..., t])
        delta, share = mu - mean, size / (count + size)
        m2 = m2 + _sum((f[..., t] - mu) ** 2) + delta * (delta * (count * share))
        mean, count = mean + delta * share, count + size
    return ((f - mean) * (m2 / count + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_welford(x, w, b, eps):
    """Welford updates in 128 lanes, merged at the end."""
    f, n = x.float(), x.shape[-1]
    count = torch.zeros(min(n, 128))
    mean, m2 = torch.zeros_like(f[..., :128]), torch.zeros_like(f[..., :128])
    for t in _tiles(n, 128):
        live = t.stop - t.start
        count[:live] += 1
        delta = f[..., t] - mean[..., :live]
        mean[..., :live] += delta / count[:live]
        m2[..., :live] += delta * (f[..., t] - mean[..., :live])
    mu = _sum(mean * count) / n
    var = _sum(m2 + count * (mean - mu) ** 2) / n
    return ((f - mu) * (var + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_scale_shift(x, w, b, eps):
    """Two-pass statistics applied as x*s - mean*s."""
    f = x.float()
    mu = _mean(f)
    s = (_mean((f - mu) ** 2) + eps).rsqrt()
    return ((f * s - mu * s) * w.float() + b.float()).to(x.dtype)


def layernorm_cast_before_weight(x, w, b, eps):
    """Normalised value cast to the storage type before a float32 affine step."""
    c = x.float() - _mean(x.float())
    y = (c * (_mean(c * c) + eps).rsqrt()).to(x.dtype)
    return (y.float() * w.float() + b.float()).to(x.dtype)


def layernorm_recentred(x, w, b, eps):
    """Centred twice, to remove the rounding error of the first mean."""
    c = x.float() - _mean(x.float())
    c = c - _mean(c)
    return (c / (_lanes(c * c, 64) / x.shape[-1] + eps).sqrt() * w.float() + b.float()).to(x.dtype)


def softmax_three_pass(x):
    """Maximum, sum and division in float32."""
    e = (x.float() - _max(x.float())).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_double(x):
    """Library softmax in float64."""
    return x.double().softmax(-1).to(x.dtype)


def softmax_exp2(x):
    """exp2 of the shifted row, times a reciprocal."""
    e = ((x.float() - _max(x.float())) * LOG2E).exp2()
    return (e * _sum(e).reciprocal()).to(x.dtype)


def softmax_online(x):
    """Running maximum and sum over tiles of 128."""
    m, total = _online(x.float(), 128)
    return ((x.float() - m).exp() / total).to(x.dtype)


def softmax_lse(x):
    """exp(x - logsumexp)."""
    return (x.float() - x.float().logsumexp(-1, keepdim=True)).exp().to(x.dtype)


def softmax_split(x):
    """Independent blocks of 512 merged by their maxima."""
    m, total = _split(x.float(), 512)
    return ((x.float() - m).exp() * (1 / total)).to(x.dtype)


def softmax_masked_block(x):
    """One power-of-two block padded with minus infinity."""
    f = _pad(x.float(), _pow2(x.shape[-1]), -INF)
    e = (f - _max(f)).exp()
    return (e / _tree(e))[..., : x.shape[-1]].to(x.dtype)


def log_softmax_shifted(x):
    """(x - max) - log(sum) in float32."""
    z = x.float() - _max(x.float())
    return (z - _sum(z.exp()).log()).to(x.dtype)


def log_softmax_double(x):
    """Library log-softmax in float64."""
    return x.double().log_softmax(-1).to(x.dtype)


def log_softmax_lse(x):
    """x - logsumexp in float32."""
    return (x.float() - x.float().logsumexp(-1, keepdim=True)).to(x.dtype)


def log_softmax_online(x):
    """Running maximum and sum over tiles of 256."""
    m, total = _online(x.float(), 256)
    return (x.float() - m - total.log()).to(x.dtype)


def log_softmax_base2(x):
    """exp2 and log2 with strided accumulators."""
    z = x.float() - _max(x.float())
    return (z - _lanes((z * LOG2E).exp2(), 256).log2() * LN2).to(x.dtype)


def log_softmax_split(x):
    """Independent blocks of 64 merged by their maxima."""
    m, total = _split(x.float(), 64)
    return (x.float() - m - total.log()).to(x.dtype)


def gelu_erf(x):
    """0.5 x (1 + erf(x / sqrt 2)) in float32."""
    f = x.float()
    return (0.5 * f * (1 + (f * SQRT1_2).erf())).to(x.dtype)


def gelu_erfc(x):
    """The erfc form, free of cancellation in the negative tail."""
    f = x.float()
    return (0.5 * f * (-f * SQRT1_2).erfc()).to(x.dtype)


def gelu_double(x):
    """The erfc form in float64."""
    f = x.double()
    return (0.5 * f * (-f * SQRT1_2).erfc()).to(x.dtype)


def gelu_flat_blocks(x):
    """Flat masked blocks of 1024, as h + h*erf with h = x/2."""
    f = _blocks(x.float().flatten(), 1024)
    y = torch.addcmul(0.5 * f, 0.5 * f, (f / math.sqrt(2)).erf())
    return y.flatten()[: x.numel()].reshape(x.shape).to(x.dtype)


def gelu_relu_minus_tail(x):
    """relu(x) minus |x| times the normal tail."""
    f = x.float()
    return (f.relu() - 0.5 * f.abs() * (f.abs() * SQRT1_2).erfc()).to(x.dtype)


def silu_sigmoid(x):
    """x * sigmoid(x) in float32."""
    return (x.float() * x.float().sigmoid()).to(x.dtype)


def silu_divide(x):
    """x / (1 + exp(-x)) in float32."""
    return (x.float() / (1 + (-x.float()).exp())).to(x.dtype)


def silu_exp2(x):
    """exp2 and a reciprocal."""
    return (x.float() * (1 + (x.float() * -LOG2E).exp2()).reciprocal()).to(x.dtype)


def silu_two_sided(x):
    """Branch on the sign so that exp never overflows."""
    f = x.float()
    e = (-f.abs()).exp()
    return (f * (torch.where(f >= 0, 1.0, e) / (1 + e))).to(x.dtype)


def silu_double(x):
    """The definition in float64."""
    return (x.double() * x.double().sigmoid()).to(x.dtype)


def cross_entropy_shifted(logits, target):
    """log(sum) minus the shifted target logit."""
    z = logits.float() - _max(logits.float())
    return (_sum(z.exp()).log() - _pick(z, target))[:, 0].to(logits.dtype)


def cross_entropy_lse(logits, target):
    """logsumexp minus the target logit."""
    f = logits.float()
    return (f.logsumexp(-1) - _pick(f, target)[:, 0]).to(logits.dtype)


def cross_entropy_online(logits, target):
    """Running maximum and sum over tiles of 512."""
    m, total = _online(logits.float(), 512)
    return (m - _pick(logits.float(), target) + total.log())[:, 0].to(logits.dtype)


def cross_entropy_sharded(logits, target):
    """Four vocabulary shards, each giving a logsumexp and a masked target logit."""
    f, n = logits.float(), logits.shape[-1]
    parts, picked = [], 0.0
    for t in _tiles(n, -(-n // 4)):
        parts.append(f[:, t].logsumexp(-1))
        picked = picked + torch.where(torch.arange(n)[t] == target[:, None], f[:, t], 0.0).sum(-1)
    return (torch.stack(parts).logsumexp(0) - picked).to(logits.dtype)


def cross_entropy_base2(logits, target):
    """exp2 and log2 with a tree sum."""
    z = logits.float() - _max(logits.float())
    return (_tree((z * LOG2E).exp2()).log2() * LN2 - _pick(z, target))[:, 0].to(logits.dtype)


def cross_entropy_double(logits, target):
    """Library loss in float64."""
    return F.cross_entropy(logits.double(), target, reduction="none").to(logits.dtype)


def matmul_float(a, b):
    """One float32 product."""
    return (a.float() @ b.float()).to(a.dtype)


def matmul_double(a, b):
    """One float64 product."""
    return (a.double() @ b.double()).to(a.dtype)


def matmul_k_loop(a, b):
    """K tiles of 32 into a float32 accumulator."""
    acc = torch.zeros(a.shape[0], b.shape[1])
    for t in _tiles(a.shape[1], 32):
        acc += a[:, t].float() @ b[t].float()
    return acc.to(a.dtype)


def matmul_split_k(a, b):
    """Four interleaved K splits with float32 partials."""
    return sum(a[:, i::4].float() @ b[i::4].float() for i in range(4)).to(a.dtype)


def matmul_tiled(a, b):
    """128 x 128 output tiles, K walked backwards in tiles of 64."""
    out = a.new_empty(a.shape[0], b.shape[1])
    for r in _tiles(a.shape[0], 128):
        for c in _tiles(b.shape[1], 128):
            out[r, c] = sum(a[r, t].float() @ b[t, c].float() for t in _tiles(a.shape[1], 64)[::-1])
    return out


def matmul_kahan(a, b):
    """K tiles of 128 with compensated accumulation."""
    acc = lost = 0.0
    for t in _tiles(a.shape[1], 128):
        term = a[:, t].float() @ b[t].float() - lost
        new = acc + term
        lost, acc = (new - acc) - term, new
    return acc.to(a.dtype)


def attention_plain(q, k, v):
    """Full score matrix in float32."""
    return (_scores(q, k).softmax(-1) @ v.float()).to(q.dtype)


def attention_double(q, k, v):
    """The definition in float64."""
    return ((q.double() @ k.double().T * q.shape[-1] ** -0.5).softmax(-1) @ v.double()).to(q.dtype)


def attention_rounded_weights(q, k, v):
    """Normalised weights rounded to the storage type before they meet V."""
    return (_scores(q, k).softmax(-1).to(v.dtype).float() @ v.float()).to(q.dtype)


def attention_flash(q, k, v):
    """Online softmax over key tiles of 64."""
    return _flash(q, k, v, 64)


def attention_flash_exp2(q, k, v):
    """Online softmax in base 2, weights rounded before they meet V."""
    return _flash(q, k, v, 128, base2=True, round_p=True)


def attention_split_kv(q, k, v):
    """Key splits normalised separately and merged by their logsumexp."""
    s, tiles = _scores(q, k), _tiles(len(q), 96)
    share = torch.stack([s[:, t].logsumexp(-1) for t in tiles], -1).softmax(-1)
    return sum(share[:, i, None] * (s[:, t].softmax(-1) @ v[t].float()) for i, t in enumerate(tiles)).to(q.dtype)


def attention_prescaled(q, k, v):
    """Q scaled in float32 first, division after the second product."""
    s = (q.float() * q.shape[-1] ** -0.5) @ k.float().T
    p = (s - _max(s)).exp()
    return (p @ v.float() / _sum(p)).to(q.dtype)


def causal_attention_plain(q, k, v):
    """Full float32 score matrix masked with minus infinity."""
    return (_scores(q, k).masked_fill(_future(len(q)), -INF).softmax(-1) @ v.float()).to(q.dtype)


def causal_attention_double(q, k, v):
    """The definition in float64."""
    s = q.double() @ k.double().T * q.shape[-1] ** -0.5
    return (s.masked_fill(_future(len(q)), -INF).softmax(-1) @ v.double()).to(q.dtype)


def causal_attention_flash(q, k, v):
    """Online softmax over key tiles of 32."""
    return _flash(q, k, v, 32, causal=True)


def causal_attention_flash_reverse(q, k, v):
    """Key tiles walked backwards in base 2, weights rounded before they meet V."""
    return _flash(q, k, v, 64, causal=True, base2=True, round_p=True, reverse=True)


def causal_attention_rounded_weights(q, k, v):
    """Normalised weights rounded to the storage type before they meet V."""
    p = _scores(q, k).masked_fill(_future(len(q)), -INF).softmax(-1)
    return (p.to(v.dtype).float() @ v.float()).to(q.dtype)


def causal_attention_query_blocks(q, k, v):
    """Query blocks that skip later keys and mask only the diagonal tile."""
    out = q.new_empty(q.shape)
    for r in _tiles(len(q), 64):
        s = _scores(q[r], k[: r.stop])
        s[:, r] = s[:, r].masked_fill(_future(r.stop - r.start), -INF)
        out[r] = s.softmax(-1) @ v[: r.stop].float()
    return out


def causal_attention_lse(q, k, v):
    """Additive minus-infinity mask and exp(s - logsumexp)."""
    s = _scores(q, k) + torch.full((len(q), len(q)), -INF).triu(1)
    return ((s - s.logsumexp(-1, keepdim=True)).exp() @ v.float()).to(q.dtype)


ALL = ("float32", "float16", "bfloat16")

KERNELS = [
    ("rmsnorm", rmsnorm_rsqrt, ALL),
    ("rmsnorm", rmsnorm_double, ALL),
    ("rmsnorm", rmsnorm_llama, ALL),
    ("rmsnorm", rmsnorm_lanes, ALL),
    ("rmsnorm", rmsnorm_folded_weight, ALL),
    ("rmsnorm", rmsnorm_scaled, ALL),
    ("rmsnorm", rmsnorm_hypot, ALL),
    ("layernorm", layernorm_two_pass, ALL),
    ("layernorm", layernorm_double, ALL),
    ("layernorm", layernorm_masked_block, ALL),
    ("layernorm", layernorm_chan, ALL),
    ("layernorm", layernorm_welford, ALL),
    ("layernorm", layernorm_scale_shift, ALL),
    ("layernorm", layernorm_cast_before_weight, ALL),
    ("layernorm", layernorm_recentred, ALL),
    ("softmax", softmax_three_pass, ALL),
    ("softmax", softmax_double, ALL),
    ("softmax", softmax_exp2, ALL),
    ("softmax", softmax_online, ALL),
    ("softmax", softmax_lse, ALL),
    ("softmax", softmax_split, ALL),
    ("softmax", softmax_masked_block, ALL),
    ("log_softmax", log_softmax_shifted, ALL),
    ("log_softmax", log_softmax_double, ALL),
    ("log_softmax", log_softmax_lse, ALL),
    ("log_softmax", log_softmax_online, ALL),
    ("log_softmax", log_softmax_base2, ALL),
    ("log_softmax", log_softmax_split, ALL),
    ("gelu", gelu_erf, ALL),
    ("gelu", gelu_erfc, ALL),
    ("gelu", gelu_double, ALL),
    ("gelu", gelu_flat_blocks, ALL),
    ("gelu", gelu_relu_minus_tail, ALL),
    ("silu", silu_sigmoid, ALL),
    ("silu", silu_divide, ALL),
    ("silu", silu_exp2, ALL),
    ("silu", silu_two_sided, ALL),
    ("silu", silu_double, ALL),
    ("cross_entropy", cross_entropy_shifted, ALL),
    ("cross_entropy", cross_entropy_lse, ALL),
    ("cross_entropy", cross_entropy_online, ALL),
    ("cross_entropy", cross_entropy_sharded, ALL),
    ("cross_entropy", cross_entropy_base2, ALL),
    ("cross_entropy", cross_entropy_double, ALL),
    ("matmul", matmul_float, ALL),
    ("matmul", matmul_double, ALL),
    ("matmul", matmul_k_loop, ALL),
    ("matmul", matmul_split_k, ALL),
    ("matmul", matmul_tiled, ALL),
    ("matmul", matmul_kahan, ALL),
    ("attention", attention_plain, ALL),
    ("attention", attention_double, ALL),
    ("attention", attention_rounded_weights, ALL),
    ("attention", attention_flash, ALL),
    ("attention", attention_flash_exp2, ALL),
    ("attention", attention_split_kv, ALL),
    ("attention", attention_prescaled, ALL),
    ("causal_attention", causal_attention_plain, ALL),
    ("causal_attention", causal_attention_double, ALL),
    ("causal_attention", causal_attention_flash, ALL),
    ("causal_attention", causal_attention_flash_reverse, ALL),
    ("causal_attention", causal_attention_rounded_weights, ALL),
    ("causal_attention", causal_attention_query_blocks, ALL),
    ("causal_attention", causal_attention_lse, ALL),
]
