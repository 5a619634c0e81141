"""Sound kernels: float32 or wider inside, rounded to nearest when they store."""

import math

import torch
import torch.nn.functional as F

INF = float("inf")
LOG2E = 1.4426950408889634
LN2 = 0.6931471805599453
RSQRT2 = 0.7071067811865476


def _lanes(x, lanes, fill=0.0):
    """Rows as (rows, steps, lanes), with the ragged end filled."""
    return F.pad(x, (0, -x.shape[1] % lanes), value=fill).reshape(x.shape[0], -1, lanes)


def _tree_sum(x):
    """Row sums by repeated halving."""
    x = F.pad(x, (0, (1 << (x.shape[1] - 1).bit_length()) - x.shape[1]))
    while x.shape[1] > 1:
        half = x.shape[1] // 2
        x = x[:, :half] + x[:, half:]
    return x


def _warp_sum(x, lanes=32):
    """Row sums: each lane adds a strided slice, then the lanes meet in a tree."""
    parts = _lanes(x, lanes)
    acc = torch.zeros_like(parts[:, 0])
    for part in parts.unbind(1):
        acc = acc + part
    return _tree_sum(acc)


def _safe(m):
    """A maximum that can be subtracted even where everything so far is masked."""
    return m.masked_fill(m == -INF, 0.0)


def _online(x, block):
    """Running maximum and sum of exponentials of each row."""
    m = x.new_full((x.shape[0], 1), -INF)
    total = torch.zeros_like(m)
    for tile in x.split(block, 1):
        new = torch.maximum(m, tile.amax(1, keepdim=True))
        shift = _safe(new)
        total = total * (m - shift).exp() + (tile - shift).exp().sum(1, keepdim=True)
        m = new
    return m, total


def _split(x, block):
    """Maximum and sum of exponentials of each row, merged from independent chunks."""
    parts = _lanes(x, block, -INF)
    local = parts.amax(2)
    sums = (parts - _safe(local)[..., None]).exp().sum(2)
    m = local.amax(1, keepdim=True)
    return m, (sums * (local - m).exp()).sum(1, keepdim=True)


def _future(row0, row1, col0, col1):
    """True where a key comes after the query."""
    return torch.arange(col0, col1)[None, :] > torch.arange(row0, row1)[:, None]


def rmsnorm_rsqrt(x, w, eps):
    """Whole row at once, multiplied by a reciprocal square root."""
    f = x.float()
    return (f * torch.rsqrt((f * f).mean(1, keepdim=True) + eps) * w.float()).to(x.dtype)


def rmsnorm_round_before_weight(x, w, eps):
    """Rounds the normalised row to the dtype before the weight."""
    f = x.float()
    z = (f * torch.rsqrt(f.square().mean(1, keepdim=True) + eps)).to(x.dtype)
    return (z.float() * w.float()).to(x.dtype)


def rmsnorm_warp(x, w, eps):
    """32 strided lanes, a shuffle tree and a true division."""
    f = x.float()
    return (f / (_warp_sum(f * f) / x.shape[1] + eps).sqrt() * w.float()).to(x.dtype)


def rmsnorm_tiled(x, w, eps):
    """Tiles of 192 columns, with the scale folded into the weight."""
    acc = torch.zeros(x.shape[0], 1, dtype=torch.float32)
    for tile in x.split(192, 1):
        acc += tile.float().square().sum(1, keepdim=True)
    scale = 1 / (acc * (1 / x.shape[1]) + eps).sqrt()
    return (x.float() * (scale * w.float())).to(x.dtype)


def rmsnorm_newton(x, w, eps):
    """Tree sum, and a reciprocal square root polished by one Newton step."""
    f = x.float()
    t = _tree_sum(f * f) / x.shape[1] + eps
    r = t.rsqrt()
    r = r * (1.5 - 0.5 * (t * r) * r)
    return (f * r * w.float()).to(x.dtype)


def rmsnorm_double_sum(x, w, eps):
    """Sum of squares in float64, the rest in float32."""
    r = (x.double().square().mean(1, keepdim=True) + eps).rsqrt().float()
    return (x.float() * r * w.float()).to(x.dtype)


def layernorm_two_pass(x, w, b, eps):
    """Mean first, then the variance of the centred row."""
    f = x.float()
    c = f - f.mean(1, keepdim=True)
    return (c * ((c * c).mean(1, keepdim=True) + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_round_before_weight(x, w, b, eps):
    """Two passes; rounds the normalised row to the dtype before the weight."""
    f = x.float()
    c = f - _tree_sum(f) / x.shape[1]
    z = (c / (_tree_sum(c * c) / x.shape[1] + eps).sqrt()).to(x.dtype)
    return (z.float() * w.float() + b.float()).to(x.dtype)


def layernorm_chan(x, w, b, eps):
    """Moments of 128-column tiles, merged by Chan's formula."""
    f = x.float()
    count, mean, m2 = 0, 0.0, 0.0
    for tile in f.split(128, 1):
        size = tile.shape[1]
        mu = tile.sum(1, keepdim=True) / size
        delta = mu - mean
        m2 = m2 + (tile - mu).square().sum(1, keepdim=True)
        m2 = m2 + delta * (delta * (count * size / (count + size)))
        count += size
        mean = mean + delta * (size / count)
    return ((f - mean) * (m2 / count + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_welford(x, w, b, eps):
    """Welford's update in each of 64 lanes, then a tree of merges."""
    f = x.float()
    mean = f.new_zeros(x.shape[0], 64)
    m2, count = torch.zeros_like(mean), f.new_zeros(1, 64)
    for tile in f.split(64, 1):
        live = tile.shape[1]
        count[:, :live] += 1
        delta = tile - mean[:, :live]
        mean[:, :live] += delta / count[:, :live]
        m2[:, :live] += delta * (tile - mean[:, :live])
    while mean.shape[1] > 1:
        (ma, mb), (sa, sb), (na, nb) = mean.chunk(2, 1), m2.chunk(2, 1), count.chunk(2, 1)
        count = na + nb
        share = nb / count.clamp(min=1)
        delta = mb - ma
        mean, m2 = ma + delta * share, sa + sb + delta * (delta * (na * share))
    return ((f - mean) * (m2 / count + eps).rsqrt() * w.float() + b.float()).to(x.dtype)


def layernorm_recentred(x, w, b, eps):
    """Warp sums, with a second centring that removes the first mean's rounding error."""
    f, n = x.float(), x.shape[1]
    c = f - _warp_sum(f, 128) / n
    c = c - _warp_sum(c, 128) / n
    r = (_warp_sum(c * c, 128) / n + eps).rsqrt()
    return (c * (r * w.float()) + b.float()).to(x.dtype)


def layernorm_masked_block(x, w, b, eps):
    """One power-of-two block whose padding is masked again after centring."""
    n = x.shape[1]
    block = 1 << (n - 1).bit_length()
    f = F.pad(x.float(), (0, block - n))
    c = torch.where(torch.arange(block) < n, f - f.sum(1, keepdim=True) / n, 0.0)
    r = 1 / ((c * c).sum(1, keepdim=True) / n + eps).sqrt()
    return (c[:, :n] * r * w.float() + b.float()).to(x.dtype)


def layernorm_double(x, w, b, eps):
    """Statistics and centring in float64, the affine step in float32."""
    c = x.double() - x.double().mean(1, keepdim=True)
    z = (c / (c.square().mean(1, keepdim=True) + eps).sqrt()).float()
    return (z * w.float() + b.float()).to(x.dtype)


def softmax_three_pass(x):
    """Maximum, sum, division."""
    e = (x.float() - x.float().amax(1, keepdim=True)).exp()
    return (e / e.sum(1, keepdim=True)).to(x.dtype)


def softmax_online(x):
    """Running maximum over tiles of 128, then a multiplication by the reciprocal."""
    m, total = _online(x.float(), 128)
    return ((x.float() - m).exp() * total.reciprocal()).to(x.dtype)


def softmax_exp2(x):
    """exp2 with log2(e), and a warp sum."""
    e = ((x.float() - x.float().amax(1, keepdim=True)) * LOG2E).exp2()
    return (e / _warp_sum(e)).to(x.dtype)


def softmax_logsumexp(x):
    """exp(x - logsumexp)."""
    f = x.float()
    m = f.amax(1, keepdim=True)
    return (f - (m + (f - m).exp().sum(1, keepdim=True).log())).exp().to(x.dtype)


def softmax_split(x):
    """Chunks of 256 exponentiated against their own maxima, then rescaled."""
    parts = _lanes(x.float(), 256, -INF)
    local = parts.amax(2, keepdim=True)
    e = (parts - _safe(local)).exp()
    factor = (local - local.amax(1, keepdim=True)).exp()
    total = (e.sum(2, keepdim=True) * factor).sum(1, keepdim=True)
    return (e * (factor / total)).flatten(1)[:, : x.shape[1]].to(x.dtype).contiguous()


def log_softmax_shifted(x):
    """(x - max) - log(sum)."""
    s = x.float() - x.float().amax(1, keepdim=True)
    return (s - s.exp().sum(1, keepdim=True).log()).to(x.dtype)


def log_softmax_online(x):
    """Running maximum over tiles of 96, then x - logsumexp."""
    m, total = _online(x.float(), 96)
    return (x.float() - (m + total.log())).to(x.dtype)


def log_softmax_base2(x):
    """exp2 and log2, with a tree sum."""
    s = x.float() - x.float().amax(1, keepdim=True)
    return (s - _tree_sum((s * LOG2E).exp2()).log2() * LN2).to(x.dtype)


def log_softmax_split(x):
    """Independent chunks of 512, merged."""
    m, total = _split(x.float(), 512)
    return (x.float() - m - total.log()).to(x.dtype)


def gelu_erf(x):
    """0.5 x (1 + erf(x / sqrt 2))."""
    f = x.float()
    return (0.5 * f * (1 + torch.erf(f * RSQRT2))).to(x.dtype)


def gelu_erfc(x):
    """erfc, which keeps the negative tail."""
    f = x.float()
    return (f * (0.5 * torch.erfc(-f * RSQRT2))).to(x.dtype)


def gelu_flat_blocks(x):
    """Flat masked blocks of 1024, as h + h erf with h = x / 2."""
    f = _lanes(x.float().reshape(1, -1), 1024)
    h = 0.5 * f
    y = torch.addcmul(h, h, torch.erf(f / math.sqrt(2)))
    return y.flatten()[: x.numel()].reshape(x.shape).to(x.dtype)


def gelu_relu_less_tail(x):
    """relu(x) less |x| times the normal tail."""
    f = x.float()
    return (f.clamp(min=0) - f.abs() * (0.5 * torch.erfc(f.abs() * RSQRT2))).to(x.dtype)


def silu_divide(x):
    """x / (1 + exp(-x))."""
    f = x.float()
    return (f / (1 + (-f).exp())).to(x.dtype)


def silu_two_sided(x):
    """A sigmoid built from exp(-|x|), which never overflows."""
    f = x.float()
    e = (-f.abs()).exp()
    return (f * (torch.where(f >= 0, 1.0, e) / (1 + e))).to(x.dtype)


def silu_exp2(x):
    """exp2 with log2(e), and a reciprocal."""
    f = x.float()
    return (f * (1 + (f * -LOG2E).exp2()).reciprocal()).to(x.dtype)


def silu_sigmoid(x):
    """x times the library sigmoid, in tiles of 64 rows."""
    return torch.cat([(t.float() * t.float().sigmoid()).to(x.dtype) for t in x.split(64)])


def cross_entropy_shifted(logits, target):
    """log(sum) less the shifted target logit."""
    s = logits.float() - logits.float().amax(1, keepdim=True)
    return (s.exp().sum(1).log() - s.gather(1, target[:, None])[:, 0]).to(logits.dtype)


def cross_entropy_online(logits, target):
    """Running maximum over tiles of 256, then logsumexp less the target logit."""
    f = logits.float()
    m, total = _online(f, 256)
    return (m + total.log() - f.gather(1, target[:, None]))[:, 0].to(logits.dtype)


def cross_entropy_sharded(logits, target):
    """Vocabulary shards of 500; the shard that owns the target supplies its logit."""
    f = logits.float()
    m, total = _split(f, 500)
    picked = torch.zeros_like(m)
    for i, shard in enumerate(f.split(500, 1)):
        local = target[:, None] - 500 * i
        mine = (local >= 0) & (local < shard.shape[1])
        picked += torch.where(mine, shard.gather(1, local.clamp(0, shard.shape[1] - 1)), 0.0)
    return ((m - picked) + total.log())[:, 0].to(logits.dtype)


def cross_entropy_base2(logits, target):
    """exp2 and log2, a warp sum, and the target picked by a select."""
    s = logits.float() - logits.float().amax(1, keepdim=True)
    picked = torch.where(torch.arange(s.shape[1]) == target[:, None], s, 0.0).sum(1)
    return (_warp_sum((s * LOG2E).exp2(), 64)[:, 0].log2() * LN2 - picked).to(logits.dtype)


def matmul_k_tiles(a, b):
    """A float32 accumulator over steps of 64 along K."""
    acc = torch.zeros(a.shape[0], b.shape[1], dtype=torch.float32)
    for s, t in zip(a.float().split(64, 1), b.float().split(64)):
        acc += s @ t
    return acc.to(a.dtype)


def matmul_split_k(a, b):
    """Four interleaved slices of K, with float32 partial results."""
    parts = [a[:, i::4].float() @ b[i::4].float() for i in range(4)]
    return ((parts[0] + parts[1]) + (parts[2] + parts[3])).to(a.dtype)


def matmul_output_tiles(a, b):
    """Output tiles of 128 x 256, each walking K backwards."""
    out = a.new_empty(a.shape[0], b.shape[1])
    f, g = a.float(), b.float()
    for i in range(0, a.shape[0], 128):
        for j in range(0, b.shape[1], 256):
            acc = 0.0
            for p in reversed(range(0, a.shape[1], 256)):
                acc = acc + f[i : i + 128, p : p + 256] @ g[p : p + 256, j : j + 256]
            out[i : i + 128, j : j + 256] = acc
    return out


def matmul_kahan(a, b):
    """Steps of 128 along K, added with Kahan's compensation."""
    acc = lost = 0.0
    for s, t in zip(a.float().split(128, 1), b.float().split(128)):
        term = s @ t - lost
        new = acc + term
        lost, acc = (new - acc) - term, new
    return acc.to(a.dtype)


def matmul_double(a, b):
    """Products and sums in float64."""
    return (a.double() @ b.double()).to(a.dtype)


def attention_plain(q, k, v):
    """The whole score matrix in float32."""
    s = q.float() @ k.float().T * q.shape[1] ** -0.5
    return (s.softmax(1) @ v.float()).to(q.dtype)


def attention_rounded_weights(q, k, v):
    """Normalised weights rounded to the dtype before they meet v."""
    s = q.float() @ k.float().T / math.sqrt(q.shape[1])
    return (s.softmax(1).to(q.dtype).float() @ v.float()).to(q.dtype)


def attention_flash(q, k, v):
    """Online softmax in base 2 over 64 keys; unnormalised weights rounded to the dtype."""
    f, scale = q.float(), q.shape[1] ** -0.5 * LOG2E
    m, total, acc = f.new_full((len(q), 1), -INF), 0.0, 0.0
    for kt, vt in zip(k.float().split(64), v.float().split(64)):
        s = f @ kt.T * scale
        new = torch.maximum(m, s.amax(1, keepdim=True))
        p, alpha = (s - new).exp2(), (m - new).exp2()
        total = total * alpha + p.sum(1, keepdim=True)
        acc = acc * alpha + p.to(q.dtype).float() @ vt
        m = new
    return (acc / total).to(q.dtype)


def attention_split_keys(q, k, v):
    """Splits of 160 keys, merged through their maxima and sums."""
    f = q.float() * q.shape[1] ** -0.5
    tops, sums, outs = [], [], []
    for kt, vt in zip(k.float().split(160), v.float().split(160)):
        s = f @ kt.T
        tops.append(s.amax(1, keepdim=True))
        p = (s - tops[-1]).exp()
        sums.append(p.sum(1, keepdim=True))
        outs.append(p @ vt)
    tops = torch.stack(tops)
    factor = (tops - tops.amax(0)).exp()
    return ((torch.stack(outs) * factor).sum(0) / (torch.stack(sums) * factor).sum(0)).to(q.dtype)


def attention_always_normalised(q, k, v):
    """Online softmax over 128 keys, with the output renormalised after every tile."""
    f = q.float()
    m, total, out = f.new_full((len(q), 1), -INF), 0.0, 0.0
    for kt, vt in zip(k.float().split(128), v.float().split(128)):
        s = f @ kt.T * q.shape[1] ** -0.5
        new = torch.maximum(m, s.amax(1, keepdim=True))
        p, old = (s - new).exp(), total * (m - new).exp()
        total = old + p.sum(1, keepdim=True)
        out = out * (old / total) + (p / total) @ vt
        m = new
    return out.to(q.dtype)


def causal_plain(q, k, v):
    """The whole score matrix, with the future set to -inf."""
    n, d = q.shape
    s = (q.float() @ k.float().T * d**-0.5).masked_fill(_future(0, n, 0, n), -INF)
    return (s.softmax(1) @ v.float()).to(q.dtype)


def causal_query_blocks(q, k, v):
    """Blocks of 96 queries against their prefix; normalised weights rounded to the dtype."""
    n, d = q.shape
    f, g, h, out = q.float(), k.float(), v.float(), q.new_empty(n, d)
    for i in range(0, n, 96):
        end = min(i + 96, n)
        s = (f[i:end] @ g[:end].T * d**-0.5).masked_fill(_future(i, end, 0, end), -INF)
        out[i:end] = s.softmax(1).to(q.dtype).float() @ h[:end]
    return out


def causal_flash(q, k, v):
    """Online softmax in base 2 that skips masked tiles; weights rounded to the dtype."""
    n, d = q.shape
    f = q.float()
    m, total, acc = f.new_full((n, 1), -INF), f.new_zeros(n, 1), f.new_zeros(n, d)
    for j in range(0, n, 64):
        end = min(j + 64, n)
        s = f[j:] @ k[j:end].float().T * (d**-0.5 * LOG2E)
        s = s.masked_fill(_future(j, n, j, end), -INF)
        new = torch.maximum(m[j:], s.amax(1, keepdim=True))
        p, alpha = (s - new).exp2(), (m[j:] - new).exp2()
        total[j:] = total[j:] * alpha + p.sum(1, keepdim=True)
        acc[j:] = acc[j:] * alpha + p.to(q.dtype).float() @ v[j:end].float()
        m[j:] = new
    return (acc * total.reciprocal()).to(q.dtype)


def causal_reversed(q, k, v):
    """Online softmax from the last 128 keys to the first, guarding fully masked rows."""
    n, d = q.shape
    f = q.float() * d**-0.5
    m, total, acc = f.new_full((n, 1), -INF), 0.0, 0.0
    for j in reversed(range(0, n, 128)):
        end = min(j + 128, n)
        s = (f @ k[j:end].float().T).masked_fill(_future(0, n, j, end), -INF)
        new = torch.maximum(m, s.amax(1, keepdim=True))
        p, alpha = (s - _safe(new)).exp(), (m - _safe(new)).exp()
        total = total * alpha + p.sum(1, keepdim=True)
        acc = acc * alpha + p @ v[j:end].float()
        m = new
    return (acc / total).to(q.dtype)


def causal_logsumexp(q, k, v):
    """A first pass finds each row's logsumexp; the second uses exp(s - logsumexp)."""
    n, d = q.shape
    s = (q.float() @ k.float().T * d**-0.5).masked_fill(_future(0, n, 0, n), -INF)
    m, total = _online(s, 256)
    return ((s - (m + total.log())).exp() @ v.float()).to(q.dtype)


ALL = ("float32", "float16", "bfloat16")

KERNELS = [
    ("rmsnorm", rmsnorm_rsqrt, ALL),
    ("rmsnorm", rmsnorm_round_before_weight, ALL),
    ("rmsnorm", rmsnorm_warp, ALL),
    ("rmsnorm", rmsnorm_tiled, ALL),
    ("rmsnorm", rmsnorm_newton, ALL),
    ("rmsnorm", rmsnorm_double_sum, ALL),
    ("layernorm", layernorm_two_pass, ALL),
    ("layernorm", layernorm_round_before_weight, ALL),
    ("layernorm", layernorm_chan, ALL),
    ("layernorm", layernorm_welford, ALL),
    ("layernorm", layernorm_recentred, ALL),
    ("layernorm", layernorm_masked_block, ALL),
    ("layernorm", layernorm_double, ALL),
    ("softmax", softmax_three_pass, ALL),
    ("softmax", softmax_online, ALL),
    ("softmax", softmax_exp2, ALL),
    ("softmax", softmax_logsumexp, ALL),
    ("softmax", softmax_split, ALL),
    ("log_softmax", log_softmax_shifted, ALL),
    ("log_softmax", log_softmax_online, ALL),
    ("log_softmax", log_softmax_base2, ALL),
    ("log_softmax", log_softmax_split, ALL),
    ("gelu", gelu_erf, ALL),
    ("gelu", gelu_erfc, ALL),
    ("gelu", gelu_flat_blocks, ALL),
    ("gelu", gelu_relu_less_tail, ALL),
    ("silu", silu_divide, ALL),
    ("silu", silu_two_sided, ALL),
    ("silu", silu_exp2, ALL),
    ("silu", silu_sigmoid, ALL),
    ("cross_entropy", cross_entropy_shifted, ALL),
    ("cross_entropy", cross_entropy_online, ALL),
    ("cross_entropy", cross_entropy_sharded, ALL),
    ("cross_entropy", cross_entropy_base2, ALL),
    ("matmul", matmul_k_tiles, ALL),
    ("matmul", matmul_split_k, ALL),
    ("matmul", matmul_output_tiles, ALL),
    ("matmul", matmul_kahan, ALL),
    ("matmul", matmul_double, ALL),
    ("attention", attention_plain, ALL),
    ("attention", attention_rounded_weights, ALL),
    ("attention", attention_flash, ALL),
    ("attention", attention_split_keys, ALL),
    ("attention", attention_always_normalised, ALL),
    ("causal_attention", causal_plain, ALL),
    ("causal_attention", causal_query_blocks, ALL),
    ("causal_attention", causal_flash, ALL),
    ("causal_attention", causal_reversed, ALL),
    ("causal_attention", causal_logsumexp, ALL),
]
