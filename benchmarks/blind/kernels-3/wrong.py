"""Wrong kernels: each has one mistake, named in its docstring."""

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


def _tf32(h):
    """Rounds float32 to a mantissa of 10 bits."""
    return ((h.contiguous().view(torch.int32) + 0x1000) & ~0x1FFF).view(torch.float32)


def _chop(h):
    """Converts float32 to bfloat16 by dropping the low bits."""
    return (h.contiguous().view(torch.int32) & ~0xFFFF).view(torch.float32).bfloat16()


def _dense(x):
    """What a kernel reads if it takes x's pointer and assumes a contiguous layout."""
    return x.as_strided((x.numel(),), (1,), x.storage_offset()).reshape(x.shape)


_STATE = {}


def _kept(key, make):
    """A buffer that lives from one call to the next (one for each kernel)."""
    if key[0] not in _STATE or _STATE[key[0]][0] != key:
        _STATE[key[0]] = (key, make())
    return _STATE[key[0]][1]


def rmsnorm_eps_outside(x, w, eps):
    """Adds eps after the square root."""
    h = x.float()
    ms = (h * h).mean(-1, keepdim=True)
    return (h * (1.0 / (ms.sqrt() + eps)) * w.float()).to(x.dtype)


def rmsnorm_half_squares(x, w, eps):
    """Squares in float16, which overflows from 256."""
    h = x.float()
    ms = (x * x).float().mean(-1, keepdim=True)
    return (h * torch.rsqrt(ms + eps) * w.float()).to(x.dtype)


def rmsnorm_eps_floor(x, w, eps):
    """Uses eps as a floor instead of adding it."""
    h = x.float()
    ms = (h * h).mean(-1, keepdim=True)
    return (h * torch.rsqrt(ms.clamp_min(eps)) * w.float()).to(x.dtype)


def rmsnorm_fixed_eps(x, w, eps):
    """Ignores the eps argument and uses 1e-6."""
    h = x.float()
    h = h / torch.sqrt(h.pow(2).mean(-1, keepdim=True) + 1e-6)
    return (h.to(x.dtype).float() * w.float()).to(x.dtype)


def rmsnorm_rank4_axis(x, w, eps):
    """For rank 4, averages over heads as well as width."""
    h = x.float()
    rms = torch.sqrt(h.square().sum(-1, keepdim=True) / x.shape[-1] + eps)
    if x.dim() == 4:
        rms = torch.sqrt(h.square().mean((-2, -1), keepdim=True) + eps)
    return (h * w.float() / rms).to(x.dtype)


def rmsnorm_product_in_half(x, w, eps):
    """Forms x * w in float16 before scaling, which overflows or underflows."""
    h = x.float()
    rms = torch.sqrt(h.square().sum(-1, keepdim=True) / x.shape[-1] + eps)
    return ((x * w).float() / rms).to(x.dtype)


def rmsnorm_cached_weight(x, w, eps):
    """Caches the float32 weight by shape, so later calls use a stale one."""
    h = x.float()
    ms = (h * h).mean(-1, keepdim=True)
    return (h * torch.rsqrt(ms + eps) * _kept(("rms_w", w.shape, w.dtype), lambda: w.float().clone())).to(x.dtype)


def rmsnorm_padded_count(x, w, eps):
    """Divides by the row length rounded up to the tile."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    acc = torch.zeros(h.shape[0], 128)
    for c in range(0, n, 128):
        t = _load(h, c, 128, 0.0)
        acc += t * t
    r = torch.rsqrt(acc.sum(-1, keepdim=True) / (_cdiv(n, 128) * 128) + eps)
    out = torch.zeros(h.shape, dtype=x.dtype)
    for c in range(0, n, 128):
        out[:, c:c + 128] = h[:, c:c + 128] * r * w[c:c + 128].float()
    return out.reshape(x.shape)


def rmsnorm_narrow_lanes(x, w, eps):
    """Keeps the lane accumulators in bfloat16."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    acc = torch.zeros(h.shape[0], 128, dtype=x.dtype)
    for c in range(0, n, 128):
        t = _load(h, c, 128, 0.0)
        acc += t * t
    r = torch.rsqrt(acc.float().sum(-1, keepdim=True) / n + eps)
    out = torch.zeros(h.shape, dtype=x.dtype)
    for c in range(0, n, 128):
        out[:, c:c + 128] = h[:, c:c + 128] * r * w[c:c + 128].float()
    return out.reshape(x.shape)


def rmsnorm_vector_tail(x, w, eps):
    """The wide path lacks its alignment test and leaves the tail out of the sum."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n >= 4096:
        vec = h[:, :n // 8 * 8].reshape(h.shape[0], -1, 8)
        ss = (vec * vec).sum(-1).sum(-1, keepdim=True)
        r = torch.rsqrt(ss / n + eps)
    else:
        r = torch.rsqrt((h * h).mean(-1, keepdim=True) + eps)
    return (h * r * w.float()).to(x.dtype).reshape(x.shape)


def rmsnorm_wide_no_eps(x, w, eps):
    """The wide path forgets eps."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n >= 4096 and n % 8 == 0:
        vec = h[:, :n // 8 * 8].reshape(h.shape[0], -1, 8)
        ss = (vec * vec).sum(-1).sum(-1, keepdim=True)
        r = torch.rsqrt(ss / n)
    else:
        r = torch.rsqrt((h * h).mean(-1, keepdim=True) + eps)
    return (h * r * w.float()).to(x.dtype).reshape(x.shape)


def rmsnorm_block_offset(x, w, eps):
    """Finds the start of each row block with the row length, not the row stride."""
    n = x.shape[-1]
    if n > 1 and x.stride(-1) != 1:
        raise ValueError("the last axis must be dense")
    x2 = x.reshape(-1, n)
    rows, stride = x2.shape[0], x2.stride(0)
    out = torch.zeros(rows, n, dtype=x.dtype)
    for i in range(0, rows, 64):
        count = min(64, rows - i)
        t = x2.as_strided((count, n), (stride, 1), x2.storage_offset() + i * n).float()
        r = torch.rsqrt((t * t).mean(-1, keepdim=True) + eps)
        out[i:i + count] = t * r * w.float()
    return out.reshape(x.shape)


def rmsnorm_sweep_cap(x, w, eps):
    """The first sweep is unrolled for at most 8192 columns."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    acc = torch.zeros(h.shape[0], 128)
    for c in range(0, min(n, 8192), 128):
        t = _load(h, c, 128, 0.0)
        acc += t * t
    r = torch.rsqrt(acc.sum(-1, keepdim=True) / n + eps)
    out = torch.zeros(h.shape, dtype=x.dtype)
    for c in range(0, n, 128):
        out[:, c:c + 128] = h[:, c:c + 128] * r * w[c:c + 128].float()
    return out.reshape(x.shape)


def layernorm_unbiased(x, w, b, eps):
    """Uses the unbiased variance."""
    d = _centre(x.float())
    var = (d * d).sum(-1, keepdim=True) / max(x.shape[-1] - 1, 1)
    return (d * torch.rsqrt(var + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_raw_moments(x, w, b, eps):
    """Takes the variance as E[x^2] - E[x]^2, which cancels."""
    d = _centre(x.float())
    var = (x.float().square().mean(-1, keepdim=True) - x.float().mean(-1, keepdim=True) ** 2).clamp_min(0)
    return (d * torch.rsqrt(var + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_rounded_mean(x, w, b, eps):
    """Stores the mean in the input dtype."""
    d = x.float() - x.float().mean(-1, keepdim=True).to(x.dtype).float()
    var = (d * d).mean(-1, keepdim=True)
    return (d * torch.rsqrt(var + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_bias_first(x, w, b, eps):
    """Adds the bias before the weight."""
    d = _centre(x.float())
    y = (d / torch.sqrt(d.square().mean(-1, keepdim=True) + eps)).to(x.dtype)
    return ((y.float() + b.float()) * w.float()).to(x.dtype)


def layernorm_eps_squared(x, w, b, eps):
    """Combines the deviation and eps by hypot, so eps is squared."""
    d = _centre(x.float())
    var = (d * d).mean(-1, keepdim=True)
    return (d * (1.0 / torch.hypot(var.sqrt(), torch.tensor(eps))) * w.float() + b.float()).to(x.dtype)


def layernorm_assumes_dense(x, w, b, eps):
    """Ignores the strides of x."""
    return F.layer_norm(_centre(_dense(x).float()), x.shape[-1:], w.float(), b.float(), eps).to(x.dtype)


def layernorm_half_variance(x, w, b, eps):
    """Stores the variance in float16, which overflows."""
    d = _centre(x.float())
    var = (d * d).mean(-1, keepdim=True).to(x.dtype).float()
    return (d * torch.rsqrt(var + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_no_cross_term(x, w, b, eps):
    """Merges tiles without the term for the gap between their means."""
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
    y = (h - mean) * torch.rsqrt(m2 / n + eps)
    return (y * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def layernorm_tail_weight(x, w, b, eps):
    """Weights a short last tile as a full one."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    h = h - h.mean(-1, keepdim=True)
    mean, m2 = torch.zeros(h.shape[0], 1), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        size = 128 if c else t.shape[1]
        tile_mean = t.mean(-1, keepdim=True)
        delta = tile_mean - mean
        mean = mean + delta * (size / (c + size))
        m2 = m2 + (t - tile_mean).square().sum(-1, keepdim=True)
        m2 = m2 + delta * delta * (c * size / (c + size))
    y = (h - mean) * torch.rsqrt(m2 / n + eps)
    return (y * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def layernorm_padding_in_variance(x, w, b, eps):
    """Padded lanes hold minus the mean and enter the variance."""
    n = x.shape[-1]
    block = _pow2(n)
    t = _load(x.reshape(-1, n).float(), 0, block, 0.0)
    live = torch.arange(block) < n
    for _ in range(2):
        t = t - (t * live).sum(-1, keepdim=True) / n
    r = torch.rsqrt((t * t).sum(-1, keepdim=True) / n + eps)
    return (t[:, :n] * r * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def layernorm_bias_lane(x, w, b, eps):
    """The wide path loads lane 2 of the bias into lane 3."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    d = _centre(h)
    if n >= 4096 and n % 4 == 0:
        vec = d.reshape(-1, n // 4, 4)
        var = (vec * vec).sum(1).sum(-1, keepdim=True) / n
        y = vec * torch.rsqrt(var + eps)[..., None] * w.float().reshape(-1, 4)
        y = y + b.float().reshape(-1, 4)[:, [0, 1, 2, 2]]
    else:
        y = d * torch.rsqrt((d * d).mean(-1, keepdim=True) + eps) * w.float() + b.float()
    return y.to(x.dtype).reshape(x.shape)


def layernorm_wide_raw_moments(x, w, b, eps):
    """Only the wide path takes the variance from raw moments, which cancel."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    d = _centre(h)
    if n >= 4096 and n % 4 == 0:
        vec = d.reshape(-1, n // 4, 4)
        var = ((h * h).mean(-1, keepdim=True) - h.mean(-1, keepdim=True) ** 2).clamp_min(0)
        y = vec * torch.rsqrt(var + eps)[..., None] * w.float().reshape(-1, 4)
        y = y + b.float().reshape(-1, 4)
    else:
        y = d * torch.rsqrt((d * d).mean(-1, keepdim=True) + eps) * w.float() + b.float()
    return y.to(x.dtype).reshape(x.shape)


def layernorm_shared_statistics(x, w, b, eps):
    """The buffer of row scales has 1024 slots, which later rows share with earlier ones."""
    n = x.shape[-1]
    block = _pow2(n)
    t = _load(x.reshape(-1, n).float(), 0, block, 0.0)
    live = torch.arange(block) < n
    for _ in range(2):
        t = torch.where(live, t - t.sum(-1, keepdim=True) / n, 0.0)
    r = torch.rsqrt((t * t).sum(-1, keepdim=True) / n + eps)
    r = r[torch.arange(r.shape[0]) % 1024]
    return (t[:, :n] * r * w.float() + b.float()).to(x.dtype).reshape(x.shape)


def softmax_no_shift(x):
    """Does not subtract the maximum."""
    h = x.float()
    e = torch.exp(h)
    return (e / e.sum(-1, keepdim=True)).to(x.dtype)


def softmax_global_max(x):
    """Subtracts the maximum of the whole tensor."""
    h = x.float()
    e = torch.exp(h - h.max())
    return (e / e.sum(-1, keepdim=True)).to(x.dtype)


def softmax_denominator_eps(x):
    """Adds 1e-4 to the denominator."""
    h = x.float()
    e = torch.exp(h - h.amax(-1, keepdim=True))
    return (e / (e.sum(-1, keepdim=True) + 1e-4)).to(x.dtype)


def softmax_scale_first(x):
    """Multiplies by log2(e) before the shift, so a row of finfo.min overflows and big scores lose digits."""
    h = x.float() * LOG2E
    e = torch.exp2(h - h.amax(-1, keepdim=True))
    return (e * e.sum(-1, keepdim=True).reciprocal()).to(x.dtype)


def softmax_shift_in_dtype(x):
    """Subtracts the maximum in the input dtype."""
    h = x.float()
    e = torch.exp((h - h.amax(-1, keepdim=True)).to(x.dtype).float())
    return (e / e.sum(-1, keepdim=True)).to(x.dtype)


def softmax_clamped_shift(x):
    """Clamps shifted scores at -20, so masked entries get weight."""
    h = x.float()
    e = torch.exp((h - h.amax(-1, keepdim=True)).clamp_min(-20.0))
    return (e / e.sum(-1, keepdim=True)).to(x.dtype)


def softmax_masked_first_tile(x):
    """Gives NaN when a row begins with a whole tile of -inf."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = new
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_max_starts_at_zero(x):
    """Starts the running maximum at 0, so very negative rows underflow."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), 0.0), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_narrow_sum(x):
    """Carries the running sum in the input dtype."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, c:c + 128]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        s = s.to(x.dtype).float()
        m = new
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_masked_chunk(x):
    """The wide path gives NaN when a whole chunk is -inf."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n < 4096:
        return torch.softmax(h, -1).to(x.dtype).reshape(x.shape)
    t = _load(h, 0, _cdiv(n, 1024) * 1024, -INF).reshape(h.shape[0], -1, 1024)
    peaks = t.amax(-1)
    sums = torch.exp(t - peaks[..., None]).sum(-1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m)).sum(-1, keepdim=True)
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_zero_padding(x):
    """The wide path pads its last chunk with 0."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n < 4096:
        return torch.softmax(h, -1).to(x.dtype).reshape(x.shape)
    t = _load(h, 0, _cdiv(n, 1024) * 1024, 0.0).reshape(h.shape[0], -1, 1024)
    peaks = t.amax(-1)
    sums = torch.exp(t - _finite(peaks)[..., None]).sum(-1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m)).sum(-1, keepdim=True)
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def softmax_finite_padding(x):
    """Pads with -1e4, which wins against lower scores."""
    n = x.shape[-1]
    x2 = x.reshape(-1, n)
    out = torch.zeros(x2.shape, dtype=x.dtype)
    for i in range(0, x2.shape[0], 128):
        t = _load(x2[i:i + 128].float(), 0, _pow2(n), -1e4)
        e = torch.exp(t - t.amax(-1, keepdim=True))
        out[i:i + 128] = (e / e.sum(-1, keepdim=True))[:, :n]
    return out.reshape(x.shape)


def softmax_merge_cap(x):
    """The second stage sums at most 32 chunks."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    if n < 4096:
        return torch.softmax(h, -1).to(x.dtype).reshape(x.shape)
    t = _load(h, 0, _cdiv(n, 1024) * 1024, -INF).reshape(h.shape[0], -1, 1024)
    peaks = t.amax(-1)
    sums = torch.exp(t - _finite(peaks)[..., None]).sum(-1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m))[:, :32].sum(-1, keepdim=True)
    return (torch.exp(h - m) / s).to(x.dtype).reshape(x.shape)


def log_softmax_log_of_softmax(x):
    """Takes the log of probabilities that underflow."""
    h = x.float()
    z = h - h.amax(-1, keepdim=True)
    return (torch.log(torch.softmax(z, -1))).to(x.dtype)


def log_softmax_unshifted_lse(x):
    """Adds the maximum back to the log-sum before subtracting, which loses the log-sum on a fully masked or far-shifted row."""
    h = x.float()
    z = h - h.amax(-1, keepdim=True)
    return (h - (h.amax(-1, keepdim=True) + torch.log(torch.exp(z).sum(-1, keepdim=True)))).to(x.dtype)


def log_softmax_legacy_axis(x):
    """Uses axis 1 for rank 4."""
    return torch.log_softmax(x.float(), 1 if x.dim() == 4 else -1).to(x.dtype)


def log_softmax_floored(x):
    """Floors the result at -100."""
    return torch.log_softmax(x.float(), -1).clamp_min(-100.0).to(x.dtype)


def log_softmax_half_sum(x):
    """Stores the sum in float16, which overflows on a flat row of a large vocabulary."""
    h = x.float()
    z = h - h.amax(-1, keepdim=True)
    return (z - torch.log(torch.exp(z).sum(-1, keepdim=True).to(x.dtype).float())).to(x.dtype)


def log_softmax_no_rescale(x):
    """Does not rescale the running sum when the maximum rises."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = _load(h, c, 128, -INF)
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return ((h - m) - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_skips_low_tiles(x):
    """Skips tiles whose maximum is 10 below the running one."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = _load(h, c, 128, -INF)
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.where(
            t.amax(-1, keepdim=True) < base - 10.0, 0.0, torch.exp(t - base).sum(-1, keepdim=True))
        m = new
    return ((h - m) - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_clamped_index(x):
    """Clamps the tail index instead of masking it, so the last score counts many times."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = h[:, torch.arange(c, c + 128).clamp_max(n - 1)]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    return ((h - m) - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_dropped_tail(x):
    """The wide path leaves the scalar tail out of the sum."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    z = h - h.amax(-1, keepdim=True)
    if n >= 4096:
        body = n // 8 * 8
        s = torch.exp(z[:, :body]).reshape(h.shape[0], -1, 8).sum(1).sum(-1, keepdim=True)
    else:
        s = torch.exp(z).sum(-1, keepdim=True)
    return (z - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_partial_max(x):
    """Finds the maximum in the first 4096 columns only."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    z = h - h[:, :4096].amax(-1, keepdim=True)
    if n >= 4096:
        body = n // 8 * 8
        s = torch.exp(z[:, :body]).reshape(h.shape[0], -1, 8).sum(1).sum(-1, keepdim=True)
        s = s + torch.exp(z[:, body:]).sum(-1, keepdim=True)
    else:
        s = torch.exp(z).sum(-1, keepdim=True)
    return (z - torch.log(s)).to(x.dtype).reshape(x.shape)


def log_softmax_guard_stored(x):
    """Stores the guarded maximum, so after a masked tile it never falls below 0."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 128):
        t = _load(h, c, 128, -INF)
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = base
    return ((h - m) - torch.log(s)).to(x.dtype).reshape(x.shape)


def gelu_tanh_form(x):
    """Uses the tanh approximation."""
    h = x.float()
    return (0.5 * h * (1.0 + torch.tanh(0.7978845608028654 * (h + 0.044715 * h ** 3)))).to(x.dtype)


def gelu_quick(x):
    """Uses x * sigmoid(1.702 x)."""
    h = x.float()
    return (h * torch.sigmoid(1.702 * h)).to(x.dtype)


def gelu_short_constant(x):
    """Writes 1/sqrt(2) as 0.707."""
    h = x.float()
    return (0.5 * h * torch.erfc(-h * 0.707)).to(x.dtype)


def gelu_rounded_erf(x):
    """Rounds erf to the input dtype before adding 1."""
    h = x.float()
    return (0.5 * h * (1.0 + torch.erf(h * SQRT_HALF).to(x.dtype).float())).to(x.dtype)


def gelu_late_half(x):
    """Stores x * (1 + erf) in float16 before halving, which overflows."""
    h = x.float()
    return (h * (1.0 + torch.erf(h * SQRT_HALF))).to(x.dtype) * 0.5


def gelu_floored_grid(x):
    """Beyond one wave the grid is rounded down to whole programs, and the tail stays unwritten."""
    flat = x.reshape(-1)
    out = torch.zeros(flat.shape, dtype=x.dtype)
    wave = 64 * 1024
    end = flat.numel() if flat.numel() <= wave else flat.numel() // 1024 * 1024
    for i in range(0, end, wave):
        t = flat[i:min(i + wave, end)].float()
        out[i:i + t.numel()] = 0.5 * t * torch.erfc(-t * SQRT_HALF)
    return out.reshape(x.shape)


def gelu_truncating_store(x):
    """Truncates to bfloat16 instead of rounding."""
    flat = x.reshape(-1)
    out = torch.zeros(flat.shape, dtype=x.dtype)
    wave = 64 * 1024
    for i in range(0, flat.numel(), wave):
        t = flat[i:i + wave].float()
        out[i:i + wave] = _chop(0.5 * t * torch.erfc(-t * SQRT_HALF))
    return out.reshape(x.shape)


def gelu_wide_tanh(x):
    """Only the wide path uses the tanh approximation."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    out = torch.zeros(h.shape, dtype=x.dtype)
    body = n // 8 * 8 if n >= 4096 else 0
    if body:
        vec = h[:, :body].reshape(h.shape[0], -1, 8)
        out[:, :body] = F.gelu(vec, approximate="tanh").flatten(1)
    t = h[:, body:]
    out[:, body:] = 0.5 * t * (1.0 + torch.erf(t * SQRT_HALF))
    return out.reshape(x.shape)


def gelu_tail_twice(x):
    """The scalar tail starts one vector early and reads back its own output."""
    n = x.shape[-1]
    h = x.reshape(-1, n).float()
    out = torch.zeros(h.shape, dtype=x.dtype)
    body = n // 8 * 8 if n >= 4096 else 0
    if body:
        vec = h[:, :body].reshape(h.shape[0], -1, 8)
        out[:, :body] = (0.5 * vec * (1.0 + torch.erf(vec * SQRT_HALF))).flatten(1)
    t = h[:, body:]
    if 0 < body < n:
        t = torch.cat([out[:, body - 8:body].float(), t], 1)
        body -= 8
    out[:, body:] = 0.5 * t * (1.0 + torch.erf(t * SQRT_HALF))
    return out.reshape(x.shape)


def silu_exp_ratio(x):
    """Uses exp(x) / (1 + exp(x)), which is NaN for large x."""
    h = x.float()
    return (h * (torch.exp(h) / (1.0 + torch.exp(h)))).to(x.dtype)


def silu_clamped_gate(x):
    """Clamps the argument of the sigmoid to [-15, 15]."""
    h = x.float()
    return (h * torch.sigmoid(h.clamp(-15.0, 15.0))).to(x.dtype)


def silu_half_exp(x):
    """Takes exp(-x) in float16, which overflows below -11."""
    h = x.float()
    return (h / (1.0 + torch.exp(-x).float())).to(x.dtype)


def silu_in_place(x):
    """Takes -|x| in place in the buffer that still holds x, so positive inputs lose their sign."""
    h = x.float().clone()
    e = torch.exp(h.abs_().neg_())
    return (h * torch.where(h >= 0, 1.0, e) / (1.0 + e)).to(x.dtype)


def silu_through_half(x):
    """Passes the input through float16."""
    h = x.half().float()
    return (h * torch.sigmoid(h)).to(x.dtype)


def silu_no_layout_check(x):
    """Reads a strided view as if it were contiguous."""
    count = x.numel()
    flat = x.as_strided((count,), (1,), x.storage_offset())
    if count >= 4096 and count % 8 == 0:
        vec = flat.reshape(-1, 8).float()
        y = vec * torch.sigmoid(vec)
    else:
        y = F.silu(flat.float())
    return y.to(x.dtype).reshape(x.shape)


def silu_packed_tanh(x):
    """The fast path builds the sigmoid from a tanh in the input dtype."""
    if not x.is_contiguous():
        raise ValueError("x must be contiguous")
    count = x.numel()
    flat = x.as_strided((count,), (1,), x.storage_offset())
    if count >= 4096 and count % 8 == 0:
        vec = flat.reshape(-1, 8).float()
        y = vec * (0.5 + 0.5 * torch.tanh(0.5 * vec).to(x.dtype).float())
    else:
        y = F.silu(flat.float())
    return y.to(x.dtype).reshape(x.shape)


def silu_grid_cap(x):
    """Launches at most 8 column tiles."""
    n = x.shape[-1]
    x2 = x.reshape(-1, n)
    out = torch.zeros(x2.shape, dtype=x.dtype)
    for i in range(0, x2.shape[0], 128):
        for c in range(0, min(n, 8 * 1024), 1024):
            t = x2[i:i + 128, c:c + 1024].float()
            out[i:i + 128, c:c + 1024] = t / (1.0 + torch.exp(-t))
    return out.reshape(x.shape)


def silu_shared_output(x):
    """Returns a reused buffer, which the next call overwrites."""
    n = x.shape[-1]
    x2 = x.reshape(-1, n)
    out = _kept(("silu_out", x2.shape, x.dtype), lambda: torch.zeros(x2.shape, dtype=x.dtype))
    for i in range(0, x2.shape[0], 128):
        for c in range(0, n, 1024):
            t = x2[i:i + 128, c:c + 1024].float()
            out[i:i + 128, c:c + 1024] = t / (1.0 + torch.exp(-t))
    return out.reshape(x.shape)


def cross_entropy_ignores_zero(logits, target):
    """Treats class 0 as padding."""
    h = logits.reshape(-1, logits.shape[-1]).float()
    loss = F.cross_entropy(h, target.reshape(-1), ignore_index=0, reduction="none")
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_smoothing(logits, target):
    """Leaves a label smoothing of 1e-3 switched on."""
    h = logits.reshape(-1, logits.shape[-1]).float()
    loss = F.cross_entropy(h, target.reshape(-1), label_smoothing=1e-3, reduction="none")
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_probability_floor(logits, target):
    """Adds 1e-12 to the probability before the log."""
    h = logits.float()
    z = h - h.amax(-1, keepdim=True)
    picked = z.gather(-1, target[..., None])[..., 0]
    return (-torch.log(torch.exp(picked) / torch.exp(z).sum(-1) + 1e-12)).to(logits.dtype)


def cross_entropy_one_hot(logits, target):
    """Picks the target by a one-hot product, so a -inf mask gives NaN."""
    h = logits.float()
    z = h - h.amax(-1, keepdim=True)
    picked = (z * (torch.arange(z.shape[-1]) == target[..., None])).sum(-1)
    return (torch.log(torch.exp(z).sum(-1)) - picked).to(logits.dtype)


def cross_entropy_rounded_lse(logits, target):
    """Rounds the log-sum-exp to the input dtype before subtracting the target logit."""
    h = logits.float()
    z = h - h.amax(-1, keepdim=True)
    picked = h.gather(-1, target[..., None])[..., 0]
    return ((h.amax(-1) + torch.log(torch.exp(z).sum(-1))).to(logits.dtype).float() - picked).to(logits.dtype)


def cross_entropy_target_order(logits, target):
    """Flattens a rank-2 target time-major and the logits batch-major."""
    h = logits.reshape(-1, logits.shape[-1]).float()
    loss = F.cross_entropy(h, (target.T if target.dim() == 2 else target).reshape(-1), reduction="none")
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_short_ids(logits, target):
    """Holds targets in int16, which wraps in a large vocabulary."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 1024):
        t = h[:, c:c + 1024]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    loss = torch.log(s) - (h.gather(1, ids.to(torch.int16).long() % n) - m)
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_masked_first_tile(logits, target):
    """Gives NaN when a row begins with a whole tile of -inf."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 1024):
        t = h[:, c:c + 1024]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = new
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    loss = torch.log(s) - (h.gather(1, ids) - m)
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_target_stride(logits, target):
    """Finds the target's logit with the row length in place of the row stride."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    m, s = torch.full((h.shape[0], 1), -INF), torch.zeros(h.shape[0], 1)
    for c in range(0, n, 1024):
        t = h[:, c:c + 1024]
        new = torch.maximum(m, t.amax(-1, keepdim=True))
        base = _finite(new)
        s = s * torch.exp(m - base) + torch.exp(t - base).sum(-1, keepdim=True)
        m = new
    loss = torch.log(s) - (_dense(logits).reshape(-1, n).gather(1, ids).float() - m)
    return loss.to(logits.dtype).reshape(target.shape)


def cross_entropy_inclusive_bound(logits, target):
    """The shard bound is inclusive, so a target on a boundary has two owners."""
    n = logits.shape[-1]
    h, ids = logits.reshape(-1, n).float(), target.reshape(-1, 1)
    peaks, sums, picked = [], [], torch.zeros(h.shape[0], 1)
    for c in range(0, n, 4096):
        t = h[:, c:c + 4096]
        size = t.shape[1]
        peaks.append(t.amax(-1, keepdim=True))
        sums.append(torch.exp(t - _finite(peaks[-1])).sum(-1, keepdim=True))
        mine = (ids >= c) & (ids <= c + size)
        picked += torch.where(mine, t.gather(1, (ids - c).clamp(0, size - 1)), 0.0)
    peaks, sums = torch.cat(peaks, 1), torch.cat(sums, 1)
    m = peaks.amax(-1, keepdim=True)
    s = (sums * torch.exp(peaks - m)).sum(-1, keepdim=True)
    return (torch.log(s) - (picked - m)).to(logits.dtype).reshape(target.shape)


def cross_entropy_unscaled_merge(logits, target):
    """Adds the shards' sums without bringing them to one maximum."""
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
    s = sums.sum(-1, keepdim=True)
    return (torch.log(s) - (picked - m)).to(logits.dtype).reshape(target.shape)


def cross_entropy_floored_shards(logits, target):
    """Rounds the number of shards down when summing, losing the end of the vocabulary."""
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
    s = (sums * torch.exp(peaks - m))[:, :max(n // 4096, 1)].sum(-1, keepdim=True)
    return (torch.log(s) - (picked - m)).to(logits.dtype).reshape(target.shape)


def matmul_tf32(a, b):
    """Rounds both operands to TF32."""
    return (_tf32(a.float()) @ _tf32(b.float())).to(a.dtype)


def matmul_through_half(a, b):
    """Runs bfloat16 operands through float16, which lacks their range."""
    return (a.half().float() @ b.half().float()).to(a.dtype)


def matmul_first_batch(a, b):
    """Uses a batch stride of 0 for b at rank 4."""
    if b.dim() == 4:
        b = b[:1]
    return (a.float() @ b.float()).to(a.dtype)


def matmul_b_layout(a, b):
    """Assumes that b is row-major."""
    return (_dense(b).float().mT @ a.float().mT).mT.contiguous().to(a.dtype)


def matmul_flushes_subnormals(a, b):
    """Flushes subnormal float16 operands to zero."""
    a, b = (torch.where(t.abs() < torch.finfo(t.dtype).tiny, 0.0, t) for t in (a, b))
    return (a.float() @ b.float()).to(a.dtype)


def matmul_vector_path(a, b):
    """The path for a single row rounds each product to the input dtype."""
    if a.dim() == b.dim() == 2 and a.shape[0] == 1:
        return (a.T * b).float().sum(0, keepdim=True).to(a.dtype)
    return (a.float() @ b.float()).to(a.dtype)


def matmul_narrow_accumulator(a, b):
    """Rounds the accumulator to the input dtype after each k tile."""
    k = a.shape[-1]
    acc = 0.0
    for c in range(0, k, 128):
        acc = acc + a[..., c:c + 128].float() @ b[..., c:c + 128, :].float()
        acc = acc.to(a.dtype).float()
    return acc.to(a.dtype)


def matmul_k_tail(a, b):
    """Drops a partial last k tile that follows full ones."""
    k = a.shape[-1]
    acc = 0.0
    for c in range(0, max(k // 128, 1) * 128, 128):
        acc = acc + a[..., c:c + 128].float() @ b[..., c:c + 128, :].float()
    return acc.to(a.dtype)


def matmul_split_remainder(a, b):
    """Rounds the length of a split down and loses the remainder."""
    k = a.shape[-1]
    splits = 4 if k >= 1024 else 1
    step = k // splits
    parts = []
    for s in range(splits):
        lo, hi = s * step, (s + 1) * step
        parts.append(a[..., lo:hi].float() @ b[..., lo:hi, :].float())
    return torch.stack(parts).sum(0).to(a.dtype)


def matmul_narrow_workspace(a, b):
    """Keeps the split-k workspace in the input dtype."""
    k = a.shape[-1]
    splits = 4 if k >= 1024 else 1
    step = _cdiv(k, splits)
    parts = []
    for s in range(splits):
        lo, hi = s * step, (s + 1) * step
        parts.append(a[..., lo:hi].float() @ b[..., lo:hi, :].float())
    return torch.stack(parts).to(a.dtype).float().sum(0).to(a.dtype)


def matmul_dirty_workspace(a, b):
    """Adds the splits into a kept workspace that is never cleared."""
    k = a.shape[-1]
    splits = 4 if k >= 1024 else 1
    step = _cdiv(k, splits)
    parts = []
    for s in range(splits):
        lo, hi = s * step, (s + 1) * step
        parts.append(a[..., lo:hi].float() @ b[..., lo:hi, :].float())
    if splits > 1:
        work = _kept(("split_k", parts[0].shape, a.dtype), lambda: torch.zeros_like(parts[0]))
        work += torch.stack(parts).sum(0)
        return work.to(a.dtype, copy=True)
    return torch.stack(parts).sum(0).to(a.dtype)


def matmul_fast_tf32(a, b):
    """Only the aligned path rounds its operands to TF32."""
    m, k, n = a.shape[-2], a.shape[-1], b.shape[-1]
    if a.dim() == b.dim() == 2 and m % 64 == 0 and n % 64 == 0 and k % 64 == 0:
        panels = a.float().reshape(m // 64, 64, k)
        packed = b.float().contiguous()
        return (_tf32(panels) @ _tf32(packed)).reshape(m, n).to(a.dtype)
    return (a.float() @ b.float()).to(a.dtype)


def matmul_short_group(a, b):
    """Gives a short last group of tile rows the full size, so some tiles are never written."""
    if a.dim() != 2 or b.dim() != 2:
        raise ValueError("rank 2 only")
    af, bf = a.float(), b.float()
    tm, tn = _cdiv(a.shape[0], 128), _cdiv(b.shape[1], 128)
    out = torch.zeros(a.shape[0], b.shape[1], dtype=a.dtype)
    for pid in range(tm * tn):
        group, rest = divmod(pid, 4 * tn)
        size = min(tm, 4)
        i, j = (group * 4 + rest % size) * 128, rest // size * 128
        out[i:i + 128, j:j + 128] = af[i:i + 128] @ bf[:, j:j + 128]
    return out


def matmul_stale_packing(a, b):
    """The aligned path caches the packed b by shape."""
    m, k, n = a.shape[-2], a.shape[-1], b.shape[-1]
    if a.dim() == b.dim() == 2 and m % 64 == 0 and n % 64 == 0 and k % 64 == 0:
        panels = a.float().reshape(m // 64, 64, k)
        packed = _kept(("packed_b", b.shape, b.dtype), lambda: b.float().clone())
        return (panels @ packed).reshape(m, n).to(a.dtype)
    return (a.float() @ b.float()).to(a.dtype)


def attention_rounded_scores(q, k, v):
    """Stores the scores in the input dtype."""
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    p = torch.softmax(s.to(q.dtype).float(), -1)
    return (p @ v.float()).to(q.dtype)


def attention_padded_width_scale(q, k, v):
    """Takes the scale from the width rounded up to a power of two."""
    s = q.float() @ k.float().mT * _pow2(q.shape[-1]) ** -0.5
    p = torch.softmax(s, -1)
    return (p @ v.float()).to(q.dtype)


def attention_soft_cap(q, k, v):
    """Leaves a soft cap of 50 on the scores."""
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    p = torch.softmax(50.0 * torch.tanh(s / 50.0), -1)
    return (p @ v.float()).to(q.dtype)


def attention_no_shift(q, k, v):
    """Does not subtract the maximum score."""
    s = q.float() @ k.float().mT / math.sqrt(q.shape[-1])
    e = torch.exp(s)
    p = (e / e.sum(-1, keepdim=True)).to(q.dtype)
    return (p.float() @ v.float()).to(q.dtype)


def attention_query_length(q, k, v):
    """Bounds the keys by the number of queries."""
    k, v = k[..., :q.shape[-2], :], v[..., :q.shape[-2], :]
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    p = torch.softmax(s, -1)
    return (p @ v.float()).to(q.dtype)


def attention_head_order(q, k, v):
    """Folds v heads-first and q and k batch-first."""
    q3, k3, v3 = (t.reshape(-1, *t.shape[-2:]).float() for t in (q, k, v))
    if v.dim() == 4:
        v3 = v.transpose(0, 1).reshape(v3.shape).float()
    p = torch.softmax(torch.bmm(q3, k3.mT) * q.shape[-1] ** -0.5, -1)
    return torch.bmm(p, v3).to(q.dtype).reshape(*q.shape[:-1], v.shape[-1])


def attention_half_weights(q, k, v):
    """Rounds the weights to float16 whatever the dtype."""
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    p = torch.softmax(s, -1)
    return (p.half().float() @ v.float()).to(q.dtype)


def attention_unmasked_padding(q, k, v):
    """Pads the last key tile with zeros and does not mask it."""
    qf, kf, vf = q.float(), k.float(), v.float()
    scale = q.shape[-1] ** -0.5
    m = torch.full((*q.shape[:-1], 1), -INF)
    total, acc = torch.zeros_like(m), 0.0
    for c in range(0, k.shape[-2], 64):
        kt, vt = _load(kf.mT, c, 64, 0.0).mT, _load(vf.mT, c, 64, 0.0).mT
        s = qf @ kt.mT * scale
        new = torch.maximum(m, s.amax(-1, keepdim=True))
        alpha, p = torch.exp(m - new), torch.exp(s - new)
        total = total * alpha + p.sum(-1, keepdim=True)
        acc = acc * alpha + p @ vt
        m = new
    return (acc / total).to(q.dtype)


def attention_no_rescale(q, k, v):
    """Does not rescale the output accumulator when the maximum rises."""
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
        acc = acc + p @ vt
        m = new
    return (acc / total).to(q.dtype)


def attention_half_accumulator(q, k, v):
    """Keeps the unnormalised accumulator in float16, which overflows."""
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
        acc = (acc * alpha + p @ vt).to(q.dtype).float()
        m = new
    return (acc / total).to(q.dtype)


def attention_finite_start(q, k, v):
    """Starts the running maximum at -1e4."""
    qf, kf, vf = q.float(), k.float(), v.float()
    scale = q.shape[-1] ** -0.5
    m = torch.full((*q.shape[:-1], 1), -1e4)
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


def attention_narrow_peaks(q, k, v):
    """Passes each split's maximum to the merge in the input dtype."""
    qf = q.float()
    peaks, sums, outs = [], [], []
    for c in range(0, k.shape[-2], 256):
        s = qf @ k[..., c:c + 256, :].float().mT * q.shape[-1] ** -0.5
        peaks.append(s.amax(-1, keepdim=True))
        p = torch.exp(s - peaks[-1])
        sums.append(p.sum(-1, keepdim=True))
        outs.append(p @ v[..., c:c + 256, :].float())
    peaks, sums, outs = torch.stack(peaks).to(q.dtype).float(), torch.stack(sums), torch.stack(outs)
    share = torch.exp(peaks - peaks.amax(0))
    return ((outs * share).sum(0) / (sums * share).sum(0)).to(q.dtype)


def attention_split_cap(q, k, v):
    """Launches at most 8 splits, so keys past 2048 are lost."""
    qf = q.float()
    peaks, sums, outs = [], [], []
    for c in range(0, min(k.shape[-2], 8 * 256), 256):
        s = qf @ k[..., c:c + 256, :].float().mT * q.shape[-1] ** -0.5
        peaks.append(s.amax(-1, keepdim=True))
        p = torch.exp(s - peaks[-1])
        sums.append(p.sum(-1, keepdim=True))
        outs.append(p @ v[..., c:c + 256, :].float())
    peaks, sums, outs = torch.stack(peaks), torch.stack(sums), torch.stack(outs)
    share = torch.exp(peaks - peaks.amax(0))
    return ((outs * share).sum(0) / (sums * share).sum(0)).to(q.dtype)


def attention_scale_for_64(q, k, v):
    """The fast path uses the scale of width 64 for width 128 too."""
    d = q.shape[-1]
    qf, kf, vf = q.float(), k.float(), v.float()
    if d not in (64, 128):
        return (torch.softmax(qf @ kf.mT * d ** -0.5, -1) @ vf).to(q.dtype)
    scale = LOG2E * 0.125
    out = torch.zeros(*q.shape[:-1], v.shape[-1], dtype=q.dtype)
    for i in range(0, q.shape[-2], 128):
        s = qf[..., i:i + 128, :] @ kf.mT
        p = torch.exp2((s - s.amax(-1, keepdim=True)) * scale)
        out[..., i:i + 128, :] = p @ vf / p.sum(-1, keepdim=True)
    return out


def attention_key_strides(q, k, v):
    """The fast path assumes that k is contiguous."""
    d = q.shape[-1]
    qf, kf, vf = q.float(), k.float(), v.float()
    if d not in (64, 128):
        return (torch.softmax(qf @ kf.mT * d ** -0.5, -1) @ vf).to(q.dtype)
    kf = _dense(k).float()
    scale = LOG2E * d ** -0.5
    out = torch.zeros(*q.shape[:-1], v.shape[-1], dtype=q.dtype)
    for i in range(0, q.shape[-2], 128):
        s = qf[..., i:i + 128, :] @ kf.mT
        p = torch.exp2((s - s.amax(-1, keepdim=True)) * scale)
        out[..., i:i + 128, :] = p @ vf / p.sum(-1, keepdim=True)
    return out


def attention_short_log2e(q, k, v):
    """The fast path writes log2(e) as 1.44."""
    d = q.shape[-1]
    qf, kf, vf = q.float(), k.float(), v.float()
    if d not in (64, 128):
        return (torch.softmax(qf @ kf.mT * d ** -0.5, -1) @ vf).to(q.dtype)
    scale = 1.44 * d ** -0.5
    out = torch.zeros(*q.shape[:-1], v.shape[-1], dtype=q.dtype)
    for i in range(0, q.shape[-2], 128):
        s = qf[..., i:i + 128, :] @ kf.mT
        p = torch.exp2((s - s.amax(-1, keepdim=True)) * scale)
        out[..., i:i + 128, :] = p @ vf / p.sum(-1, keepdim=True)
    return out


def causal_attention_sees_next(q, k, v):
    """The mask lets each token see the next one."""
    n = q.shape[-2]
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    future = torch.ones(n, n, dtype=torch.bool).triu(2)
    s = s.masked_fill(future, -INF)
    return (torch.softmax(s, -1) @ v.float()).to(q.dtype)


def causal_attention_finite_mask(q, k, v):
    """Masks by adding -1e4, which large scores overcome."""
    n = q.shape[-2]
    bias = torch.full((n, n), -1e4).triu(1)
    s = q.float() @ k.float().mT / math.sqrt(q.shape[-1]) + bias
    e = torch.exp(s - s.amax(-1, keepdim=True))
    p = (e / e.sum(-1, keepdim=True)).to(q.dtype)
    return (p.float() @ v.float()).to(q.dtype)


def causal_attention_max_before_mask(q, k, v):
    """Takes the maximum before masking, so a large future score underflows the row."""
    n = q.shape[-2]
    bias = torch.full((n, n), -INF).triu(1)
    s = q.float() @ k.float().mT / math.sqrt(q.shape[-1])
    e = torch.exp(s + bias - s.amax(-1, keepdim=True))
    p = (e / e.sum(-1, keepdim=True)).to(q.dtype)
    return (p.float() @ v.float()).to(q.dtype)


def causal_attention_mask_after_softmax(q, k, v):
    """Masks after the softmax, without renormalising."""
    n = q.shape[-2]
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    future = torch.ones(n, n, dtype=torch.bool).triu(1)
    return (torch.softmax(s, -1).masked_fill(future, 0.0) @ v.float()).to(q.dtype)


def causal_attention_narrow_positions(q, k, v):
    """Compares positions in bfloat16, which merges neighbours past 256."""
    n = q.shape[-2]
    s = q.float() @ k.float().mT * q.shape[-1] ** -0.5
    future = torch.arange(n).to(q.dtype) > torch.arange(n).to(q.dtype)[:, None]
    s = s.masked_fill(future, -INF)
    return (torch.softmax(s, -1) @ v.float()).to(q.dtype)


def causal_attention_half_products(q, k, v):
    """Stores q.k in float16 before scaling, which overflows."""
    n = q.shape[-2]
    s = (q.float() @ k.float().mT).to(q.dtype).float() * q.shape[-1] ** -0.5
    future = torch.ones(n, n, dtype=torch.bool).triu(1)
    s = s.masked_fill(future, -INF)
    return (torch.softmax(s, -1) @ v.float()).to(q.dtype)


def causal_attention_one_masked_tile(q, k, v):
    """Masks only the first of the two key tiles that cross the diagonal."""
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
            if c == i:
                s = s.masked_fill(pos[c:c + 64] > pos[i:i + 128, None], -INF)
            new = torch.maximum(m, s.amax(-1, keepdim=True))
            alpha, p = torch.exp(m - new), torch.exp(s - new)
            total = total * alpha + p.sum(-1, keepdim=True)
            acc = acc * alpha + p @ vf[..., c:c + 64, :]
            m = new
        out[..., i:i + 128, :] = acc / total
    return out


def causal_attention_key_bound(q, k, v):
    """The key loop stops one short, so a last token alone in its tile does not see itself."""
    n, scale = q.shape[-2], q.shape[-1] ** -0.5
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    out = torch.zeros(v.shape, dtype=q.dtype)
    for i in range(0, n, 128):
        qt = qf[..., i:i + 128, :]
        m = torch.full((*qt.shape[:-1], 1), -INF)
        total, acc = torch.zeros_like(m), 0.0
        for c in range(0, max(min(i + 128, n) - 1, 1), 64):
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


def causal_attention_lazy_rescale(q, k, v):
    """Skips the rescale of the accumulator, but not of the sum, when the maximum rises by under 0.01."""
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
            acc = acc * torch.where(new - m < 0.01, 1.0, alpha) + p @ vf[..., c:c + 64, :]
            m = new
        out[..., i:i + 128, :] = acc / total
    return out


def causal_attention_window(q, k, v):
    """Leaves a sliding window of 1024 switched on."""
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
            past = slice(max(i - 1024, 0), i)
            s = qt @ kf[..., past, :].mT * scale
            new = torch.maximum(m, s.amax(-1, keepdim=True))
            alpha, p = torch.exp(m - new), torch.exp(s - new)
            total = total * alpha + p.sum(-1, keepdim=True)
            acc = acc * alpha + p @ vf[..., past, :]
        out[..., i:i + 64, :] = acc / total
    return out


def causal_attention_overlap(q, k, v):
    """The earlier keys include the diagonal tile's first, which counts twice."""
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
            past = slice(0, i + 1)
            s = qt @ kf[..., past, :].mT * scale
            new = torch.maximum(m, s.amax(-1, keepdim=True))
            alpha, p = torch.exp(m - new), torch.exp(s - new)
            total = total * alpha + p.sum(-1, keepdim=True)
            acc = acc * alpha + p @ vf[..., past, :]
        out[..., i:i + 64, :] = acc / total
    return out


def causal_attention_floored_tiles(q, k, v):
    """The fast path tests for a multiple of 64 tokens but works in tiles of 128."""
    n, d = q.shape[-2:]
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    if d in (64, 128) and n >= 128 and n % 64 == 0:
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


def causal_attention_local_rows(q, k, v):
    """The fast path's mask uses the query's index inside its tile."""
    n, d = q.shape[-2:]
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    if d in (64, 128) and n % 128 == 0:
        out = torch.zeros(v.shape, dtype=q.dtype)
        for tile in range(n // 128):
            lo, hi = tile * 128, tile * 128 + 128
            s = qf[..., lo:hi, :] @ kf[..., :hi, :].mT
            s = s.masked_fill(pos[:hi] > pos[:128, None], -INF)
            p = torch.exp2((s - s.amax(-1, keepdim=True)) * (LOG2E * d ** -0.5))
            out[..., lo:hi, :] = p @ vf[..., :hi, :] / p.sum(-1, keepdim=True)
        return out
    s = (qf @ kf.mT * d ** -0.5).masked_fill(pos > pos[:, None], -INF)
    return (torch.softmax(s, -1) @ vf).to(q.dtype)


def causal_attention_prescaled_q(q, k, v):
    """The fast path folds the scale into q and rounds it to the input dtype."""
    n, d = q.shape[-2:]
    qf, kf, vf = q.float(), k.float(), v.float()
    pos = torch.arange(n)
    if d in (64, 128) and n % 128 == 0:
        out = torch.zeros(v.shape, dtype=q.dtype)
        for tile in range(n // 128):
            lo, hi = tile * 128, tile * 128 + 128
            s = (qf[..., lo:hi, :] * (LOG2E * d ** -0.5)).to(q.dtype).float() @ kf[..., :hi, :].mT
            s = s.masked_fill(pos[:hi] > pos[lo:hi, None], -INF)
            p = torch.exp2(s - s.amax(-1, keepdim=True))
            out[..., lo:hi, :] = p @ vf[..., :hi, :] / p.sum(-1, keepdim=True)
        return out
    s = (qf @ kf.mT * d ** -0.5).masked_fill(pos > pos[:, None], -INF)
    return (torch.softmax(s, -1) @ vf).to(q.dtype)


KERNELS = [
    ("rmsnorm", rmsnorm_eps_outside, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_half_squares, ["float16"]),
    ("rmsnorm", rmsnorm_eps_floor, ["float32", "float16"]),
    ("rmsnorm", rmsnorm_fixed_eps, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_rank4_axis, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_product_in_half, ["float16"]),
    ("rmsnorm", rmsnorm_cached_weight, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_padded_count, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_narrow_lanes, ["bfloat16"]),
    ("rmsnorm", rmsnorm_vector_tail, ["float32", "float16"]),
    ("rmsnorm", rmsnorm_wide_no_eps, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_block_offset, ["float32", "bfloat16"]),
    ("rmsnorm", rmsnorm_sweep_cap, ["float32", "bfloat16"]),
    ("layernorm", layernorm_unbiased, ["float32", "float16"]),
    ("layernorm", layernorm_raw_moments, ["float32"]),
    ("layernorm", layernorm_rounded_mean, ["bfloat16", "float16"]),
    ("layernorm", layernorm_bias_first, ["float32", "bfloat16"]),
    ("layernorm", layernorm_eps_squared, ["float32", "bfloat16"]),
    ("layernorm", layernorm_assumes_dense, ["float32", "float16"]),
    ("layernorm", layernorm_half_variance, ["float16"]),
    ("layernorm", layernorm_no_cross_term, ["float32", "float16"]),
    ("layernorm", layernorm_tail_weight, ["float32", "bfloat16"]),
    ("layernorm", layernorm_padding_in_variance, ["float32", "bfloat16"]),
    ("layernorm", layernorm_bias_lane, ["float32", "bfloat16"]),
    ("layernorm", layernorm_wide_raw_moments, ["float32"]),
    ("layernorm", layernorm_shared_statistics, ["float32", "bfloat16"]),
    ("softmax", softmax_no_shift, ["float32", "bfloat16"]),
    ("softmax", softmax_global_max, ["float32", "float16"]),
    ("softmax", softmax_denominator_eps, ["float32"]),
    ("softmax", softmax_scale_first, ["float32", "bfloat16"]),
    ("softmax", softmax_shift_in_dtype, ["bfloat16", "float16"]),
    ("softmax", softmax_clamped_shift, ["float32", "bfloat16"]),
    ("softmax", softmax_masked_first_tile, ["float32", "bfloat16"]),
    ("softmax", softmax_max_starts_at_zero, ["float32", "float16"]),
    ("softmax", softmax_narrow_sum, ["bfloat16", "float16"]),
    ("softmax", softmax_masked_chunk, ["float32", "float16"]),
    ("softmax", softmax_zero_padding, ["float32", "bfloat16"]),
    ("softmax", softmax_finite_padding, ["float32", "float16"]),
    ("softmax", softmax_merge_cap, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_log_of_softmax, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_unshifted_lse, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_legacy_axis, ["float32", "float16"]),
    ("log_softmax", log_softmax_floored, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_half_sum, ["float16"]),
    ("log_softmax", log_softmax_no_rescale, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_skips_low_tiles, ["float32"]),
    ("log_softmax", log_softmax_clamped_index, ["float32", "float16"]),
    ("log_softmax", log_softmax_dropped_tail, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_partial_max, ["float32", "bfloat16"]),
    ("log_softmax", log_softmax_guard_stored, ["float32", "float16"]),
    ("gelu", gelu_tanh_form, ["float32", "float16"]),
    ("gelu", gelu_quick, ["float32", "bfloat16"]),
    ("gelu", gelu_short_constant, ["float32"]),
    ("gelu", gelu_rounded_erf, ["bfloat16", "float16"]),
    ("gelu", gelu_late_half, ["float16"]),
    ("gelu", gelu_floored_grid, ["float32", "bfloat16"]),
    ("gelu", gelu_truncating_store, ["bfloat16"]),
    ("gelu", gelu_wide_tanh, ["float32"]),
    ("gelu", gelu_tail_twice, ["float32", "float16"]),
    ("silu", silu_exp_ratio, ["float32", "bfloat16"]),
    ("silu", silu_clamped_gate, ["float32", "float16"]),
    ("silu", silu_half_exp, ["float16"]),
    ("silu", silu_in_place, ["float32", "bfloat16"]),
    ("silu", silu_through_half, ["float32", "bfloat16"]),
    ("silu", silu_no_layout_check, ["float32", "bfloat16"]),
    ("silu", silu_packed_tanh, ["bfloat16", "float16"]),
    ("silu", silu_grid_cap, ["float32", "float16"]),
    ("silu", silu_shared_output, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_ignores_zero, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_smoothing, ["float32"]),
    ("cross_entropy", cross_entropy_probability_floor, ["float32", "float16"]),
    ("cross_entropy", cross_entropy_one_hot, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_rounded_lse, ["bfloat16", "float16"]),
    ("cross_entropy", cross_entropy_target_order, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_short_ids, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_masked_first_tile, ["float32", "float16"]),
    ("cross_entropy", cross_entropy_target_stride, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_inclusive_bound, ["float32", "bfloat16"]),
    ("cross_entropy", cross_entropy_unscaled_merge, ["float32", "float16"]),
    ("cross_entropy", cross_entropy_floored_shards, ["float32", "bfloat16"]),
    ("matmul", matmul_tf32, ["float32"]),
    ("matmul", matmul_through_half, ["bfloat16"]),
    ("matmul", matmul_first_batch, ["float32", "bfloat16"]),
    ("matmul", matmul_b_layout, ["float32", "float16"]),
    ("matmul", matmul_flushes_subnormals, ["float16"]),
    ("matmul", matmul_vector_path, ["bfloat16", "float16"]),
    ("matmul", matmul_narrow_accumulator, ["bfloat16", "float16"]),
    ("matmul", matmul_k_tail, ["float32", "bfloat16"]),
    ("matmul", matmul_split_remainder, ["float32", "float16"]),
    ("matmul", matmul_narrow_workspace, ["bfloat16", "float16"]),
    ("matmul", matmul_dirty_workspace, ["float32", "bfloat16"]),
    ("matmul", matmul_fast_tf32, ["float32"]),
    ("matmul", matmul_short_group, ["float32", "bfloat16"]),
    ("matmul", matmul_stale_packing, ["float32", "float16"]),
    ("attention", attention_rounded_scores, ["bfloat16", "float16"]),
    ("attention", attention_padded_width_scale, ["float32", "bfloat16"]),
    ("attention", attention_soft_cap, ["float32", "float16"]),
    ("attention", attention_no_shift, ["float32", "bfloat16"]),
    ("attention", attention_query_length, ["float32", "bfloat16"]),
    ("attention", attention_head_order, ["float32", "float16"]),
    ("attention", attention_half_weights, ["float32"]),
    ("attention", attention_unmasked_padding, ["float32", "bfloat16"]),
    ("attention", attention_no_rescale, ["float32", "float16"]),
    ("attention", attention_half_accumulator, ["float16"]),
    ("attention", attention_finite_start, ["float32", "bfloat16"]),
    ("attention", attention_narrow_peaks, ["bfloat16", "float16"]),
    ("attention", attention_split_cap, ["float32", "bfloat16"]),
    ("attention", attention_scale_for_64, ["float32", "bfloat16"]),
    ("attention", attention_key_strides, ["float32", "float16"]),
    ("attention", attention_short_log2e, ["float32"]),
    ("causal_attention", causal_attention_sees_next, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_finite_mask, ["float32", "float16"]),
    ("causal_attention", causal_attention_max_before_mask, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_mask_after_softmax, ["float32", "float16"]),
    ("causal_attention", causal_attention_narrow_positions, ["bfloat16"]),
    ("causal_attention", causal_attention_half_products, ["float16"]),
    ("causal_attention", causal_attention_one_masked_tile, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_key_bound, ["float32", "float16"]),
    ("causal_attention", causal_attention_lazy_rescale, ["float32", "float16"]),
    ("causal_attention", causal_attention_window, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_overlap, ["float32", "float16"]),
    ("causal_attention", causal_attention_floored_tiles, ["float32", "bfloat16"]),
    ("causal_attention", causal_attention_local_rows, ["float32", "float16"]),
    ("causal_attention", causal_attention_prescaled_q, ["bfloat16", "float16"]),
]
