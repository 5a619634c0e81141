"""Kernels with one mistake each, written from the operator definitions alone."""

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


def _via(f, dtype):
    return f.to(dtype).float()


def _narrow(dtype):
    """The 16-bit type of a scratch buffer: the storage type, or float16 for float32."""
    return torch.float16 if dtype == torch.float32 else dtype


def _chop(f, dtype):
    """Convert with rounding toward zero."""
    y = f.to(dtype)
    return torch.where(y.float().abs() > f.abs(), torch.nextafter(y, torch.zeros_like(y)), y)


def _tf32(f):
    return ((f.contiguous().view(torch.int32) + 0x1000) & -0x2000).view(torch.float32)


def _sum16(f, lanes, dtype):
    """Strided per-thread accumulators held in a 16-bit type."""
    acc = 0.0
    for block in _blocks(f, lanes).unbind(-2):
        acc = _via(acc + block, _narrow(dtype))
    return _sum(acc)


def _whole(n, size):
    """Elements visited by a loop of max(1, n // size) tiles."""
    return min(n, max(1, n // size) * size)


def _rms(x, w, ms, eps):
    return (x.float() * (ms + eps).rsqrt() * w.float()).to(x.dtype)


def _sq(x):
    return x.float().square()


def _moments(x):
    mu = _mean(x.float())
    return mu, _mean((x.float() - mu) ** 2)


def _ln(x, w, b, mu, rstd):
    return ((x.float() - mu) * rstd * w.float() + b.float()).to(x.dtype)


def _shift(x):
    return x.float() - _max(x.float())


def _loss(logits, target, lse):
    return (lse - _pick(logits.float(), target))[:, 0].to(logits.dtype)


def _lse(f):
    return f.logsumexp(-1, keepdim=True)


def _attend(s, v):
    return (s.softmax(-1) @ v.float()).to(v.dtype)


def _causal(q, k):
    return _scores(q, k).masked_fill(_future(len(q)), -INF)


def _flash(s, v, size, start=-INF, step=None, total_step=None):
    """Online softmax over key tiles; step and total_step replace the two running updates."""
    m, total, acc = torch.full((len(s), 1), start), torch.zeros(len(s), 1), torch.zeros(len(s), v.shape[1])
    plain = lambda old, alpha, term: old * alpha + term
    for t in _tiles(s.shape[1], size):
        new = torch.maximum(m, _max(s[:, t]))
        p, alpha = (s[:, t] - new).exp(), (m - new).exp()
        total = (total_step or plain)(total, alpha, _sum(p))
        acc = (step or plain)(acc, alpha, p @ v[t].float())
        m = new
    return (acc / total).to(v.dtype)


def rmsnorm_eps_outside(x, w, eps):
    """eps added after the square root."""
    return (x.float() / (_mean(_sq(x)).sqrt() + eps) * w.float()).to(x.dtype)


def rmsnorm_eps_on_sum(x, w, eps):
    """eps added to the sum before dividing by N."""
    return _rms(x, w, (_sum(_sq(x)) + eps) / x.shape[-1], 0.0)


def rmsnorm_eps_fixed(x, w, eps):
    """eps hard-coded to 1e-6."""
    return _rms(x, w, _mean(_sq(x)), 1e-6)


def rmsnorm_eps_floor(x, w, eps):
    """max(mean square, eps) in place of their sum."""
    return _rms(x, w, _mean(_sq(x)).clamp_min(eps), 0.0)


def rmsnorm_eps_half(x, w, eps):
    """eps passed as a float16 scalar, where small values vanish."""
    return _rms(x, w, _mean(_sq(x)), _via(torch.tensor(eps), torch.float16))


def rmsnorm_square_in_storage(x, w, eps):
    """Squares formed before the upcast."""
    return _rms(x, w, _mean((x * x).float()), eps)


def rmsnorm_acc16(x, w, eps):
    """Eight 16-bit accumulators for the sum of squares."""
    return _rms(x, w, _sum16(_sq(x), 8, x.dtype) / x.shape[-1], eps)


def rmsnorm_padded_count(x, w, eps):
    """Divides by the width rounded up to the vector size of 8."""
    return _rms(x, w, _mean(_pad(_sq(x), 8)), eps)


def rmsnorm_vector_tail(x, w, eps):
    """Four-wide loads leave the last N % 4 elements out of the sum."""
    return _rms(x, w, _sum(_sq(x)[..., : _whole(x.shape[-1], 4)]) / x.shape[-1], eps)


def rmsnorm_block_cap(x, w, eps):
    """Statistic taken from the first 4096 columns only."""
    return _rms(x, w, _mean(_sq(x)[..., :4096]), eps)


def rmsnorm_weight_wraps(x, w, eps):
    """Weight pointer not advanced between tiles of 1024."""
    return _rms(x, w[torch.arange(len(w)) % 1024], _mean(_sq(x)), eps)


def rmsnorm_magic_rsqrt(x, w, eps):
    """Bit-trick reciprocal square root with one Newton step."""
    ms = _mean(_sq(x)) + eps
    r = (0x5F3759DF - (ms.view(torch.int32) >> 1)).view(torch.float32)
    return (x.float() * (r * (1.5 - 0.5 * ms * r * r)) * w.float()).to(x.dtype)


def rmsnorm_truncated_store(x, w, eps):
    """Result truncated instead of rounded."""
    return _chop(x.float() * (_mean(_sq(x)) + eps).rsqrt() * w.float(), x.dtype)


def rmsnorm_weight_first(x, w, eps):
    """x * w formed in the storage type before normalising, where it can overflow."""
    return ((x * w).float() * (_mean(_sq(x)) + eps).rsqrt()).to(x.dtype)


def rmsnorm_mean_of_means(x, w, eps):
    """Tile means averaged with equal weight although the last tile is short."""
    return _rms(x, w, torch.stack([_mean(_sq(x[..., t])) for t in _tiles(x.shape[-1], 512)]).mean(0), eps)


def layernorm_unbiased(x, w, b, eps):
    """Variance divided by N - 1."""
    (mu, var), n = _moments(x), x.shape[-1]
    return _ln(x, w, b, mu, (var * (n / max(n - 1, 1)) + eps).rsqrt())


def layernorm_one_pass(x, w, b, eps):
    """Variance as E[x^2] - E[x]^2, clamped at zero."""
    mu = _mean(x.float())
    return _ln(x, w, b, mu, ((_mean(_sq(x)) - mu * mu).clamp_min(0) + eps).rsqrt())


def layernorm_eps_outside(x, w, b, eps):
    """eps added to the standard deviation."""
    mu, var = _moments(x)
    return _ln(x, w, b, mu, 1 / (var.sqrt() + eps))


def layernorm_eps_fixed(x, w, b, eps):
    """eps hard-coded to 1e-5."""
    mu, var = _moments(x)
    return _ln(x, w, b, mu, (var + 1e-5).rsqrt())


def layernorm_padding_in_variance(x, w, b, eps):
    """Zero padding is centred too and enters the variance."""
    mu = _mean(x.float())
    return _ln(x, w, b, mu, (_sum((_pad(x.float(), 32) - mu) ** 2) / x.shape[-1] + eps).rsqrt())


def layernorm_mean16(x, w, b, eps):
    """Mean reloaded from a 16-bit buffer."""
    mu, var = _moments(x)
    return _ln(x, w, b, _via(mu, _narrow(x.dtype)), (var + eps).rsqrt())


def layernorm_variance16(x, w, b, eps):
    """Variance passes through a float16 buffer."""
    mu, var = _moments(x)
    return _ln(x, w, b, mu, (_via(var, torch.float16) + eps).rsqrt())


def layernorm_chan_no_cross_term(x, w, b, eps):
    """Tile variances merged without the term for differing tile means."""
    n = x.shape[-1]
    m2 = sum(_moments(x[..., t])[1] * (t.stop - t.start) for t in _tiles(n, 1024))
    return _ln(x, w, b, _mean(x.float()), (m2 / n + eps).rsqrt())


def layernorm_acc16(x, w, b, eps):
    """Squared deviations summed in eight 16-bit accumulators."""
    mu = _mean(x.float())
    return _ln(x, w, b, mu, (_sum16((x.float() - mu) ** 2, 8, x.dtype) / x.shape[-1] + eps).rsqrt())


def layernorm_bias_tail(x, w, b, eps):
    """The scalar remainder loop forgets the bias."""
    mu, var = _moments(x)
    return _ln(x, w, b * (torch.arange(len(b)) < _whole(len(b), 8)), mu, (var + eps).rsqrt())


def layernorm_shift16(x, w, b, eps):
    """x*s - mean*s with the shift held in 16 bits."""
    mu, var = _moments(x)
    s = (var + eps).rsqrt()
    return ((x.float() * s - _via(mu * s, _narrow(x.dtype))) * w.float() + b.float()).to(x.dtype)


def layernorm_clamped(x, w, b, eps):
    """Normalised value clamped to plus or minus 16."""
    mu, var = _moments(x)
    return (((x.float() - mu) * (var + eps).rsqrt()).clamp(-16, 16) * w.float() + b.float()).to(x.dtype)


def layernorm_reads_next_row(x, w, b, eps):
    """An unmasked vector load adds the start of the next row to the mean."""
    n = x.shape[-1]
    mu = (_sum(x.float()) + _sum(x.float().roll(-1, 0)[..., : -n % 4])) / n
    return _ln(x, w, b, mu, (_mean((x.float() - mu) ** 2) + eps).rsqrt())


def layernorm_flat_row_shortcut(x, w, b, eps):
    """Rows whose variance is below eps are treated as constant."""
    mu, var = _moments(x)
    return _ln(x, w, b, mu, torch.where(var < eps, 0.0, (var + eps).rsqrt()))


def softmax_no_max(x):
    """No maximum subtracted."""
    e = x.float().exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_zero_padding(x):
    """Masked lanes load zero and join the sum."""
    return _pad(x.float(), 16).softmax(-1)[..., : x.shape[-1]].to(x.dtype)


def softmax_max_from_zero(x):
    """Running maximum starts at zero."""
    e = (x.float() - _max(x.float()).clamp_min(0)).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_finite_padding(x):
    """Masked lanes load -10000."""
    return _pad(x.float(), 128, -1e4).softmax(-1)[..., : x.shape[-1]].to(x.dtype)


def softmax_missed_rescale(x):
    """Running sum not rescaled when the maximum grows."""
    f, m, total = x.float(), torch.tensor(-INF), 0.0
    for t in _tiles(x.shape[-1], 1024):
        m = torch.maximum(m, _max(f[..., t]))
        total = total + _sum((f[..., t] - m).exp())
    return ((f - m).exp() / total).to(x.dtype)


def softmax_first_tile_max(x):
    """Maximum taken from the first 256 columns only."""
    e = (x.float() - _max(x.float()[..., :256])).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_acc16(x):
    """Denominator summed in four 16-bit accumulators."""
    e = _shift(x).exp()
    return (e / _sum16(e, 4, x.dtype)).to(x.dtype)


def softmax_guarded_denominator(x):
    """1e-4 added to the denominator."""
    e = _shift(x).exp()
    return (e / (_sum(e) + 1e-4)).to(x.dtype)


def softmax_short_log2e(x):
    """log2(e) written as 1.44."""
    e = (_shift(x) * 1.44).exp2()
    return (e / _sum(e)).to(x.dtype)


def softmax_subtract_in_storage(x):
    """x - max rounded to the storage type."""
    return (x - _max(x)).float().softmax(-1).to(x.dtype)


def softmax_clamped_exponent(x):
    """Shifted logits clamped below at -15."""
    return _shift(x).clamp_min(-15).softmax(-1).to(x.dtype)


def softmax_shared_max(x):
    """One maximum shared by each block of four rows."""
    e = torch.cat([(rows - rows.max()).exp() for rows in x.float().split(4)])
    return (e / _sum(e)).to(x.dtype)


def softmax_truncated_store(x):
    """Result truncated instead of rounded."""
    return _chop(x.float().softmax(-1), x.dtype)


def softmax_flush_subnormals(x):
    """Results below the smallest normal float16 are stored as zero."""
    p = x.float().softmax(-1)
    return torch.where(p < 2.0**-14, 0.0, p).to(x.dtype)


def log_softmax_log_of_softmax(x):
    """Logarithm of float32 probabilities, which underflow."""
    return x.float().softmax(-1).log().to(x.dtype)


def log_softmax_guarded_log(x):
    """log(p + 1e-12)."""
    return (x.float().softmax(-1) + 1e-12).log().to(x.dtype)


def log_softmax_no_max(x):
    """No maximum subtracted."""
    return (x.float() - _sum(x.float().exp()).log()).to(x.dtype)


def log_softmax_lse16(x):
    """logsumexp held in 16 bits."""
    return (x.float() - _via(_lse(x.float()), _narrow(x.dtype))).to(x.dtype)


def log_softmax_dropped_tail(x):
    """The last partial tile of 64 is left out of the sum."""
    z = _shift(x)
    return (z - _lse(z[..., : _whole(x.shape[-1], 64)])).to(x.dtype)


def log_softmax_short_ln2(x):
    """ln 2 written as 0.693."""
    z = _shift(x)
    return (z - _sum(z.exp()).log2() * 0.693).to(x.dtype)


def log_softmax_clamped_index(x):
    """Out-of-range lanes reload the last element and count it again."""
    n, z = x.shape[-1], _shift(x)
    return (z - _lse(z[..., torch.arange(n + -n % 4).clamp_max(n - 1)])).to(x.dtype)


def log_softmax_floor(x):
    """Result clamped below at -100."""
    return x.float().log_softmax(-1).clamp_min(-100).to(x.dtype)


def log_softmax_split_unscaled(x):
    """Sums of blocks of 2048 added without aligning their maxima."""
    total = sum(_sum(_shift(x[..., t]).exp()) for t in _tiles(x.shape[-1], 2048))
    return (_shift(x) - total.log()).to(x.dtype)


def log_softmax_skips_small_terms(x):
    """Terms more than 10 below the maximum are skipped."""
    z = _shift(x)
    return (z - _lse(z.masked_fill(z < -10, -INF))).to(x.dtype)


def gelu_tanh(x):
    """The tanh approximation."""
    return F.gelu(x.float(), approximate="tanh").to(x.dtype)


def gelu_quick(x):
    """x * sigmoid(1.702 x)."""
    return (x.float() * (1.702 * x.float()).sigmoid()).to(x.dtype)


def gelu_short_constant(x):
    """1/sqrt(2) written as 0.707."""
    return (0.5 * x.float() * (1 + (x.float() * 0.707).erf())).to(x.dtype)


def gelu_erf16(x):
    """erf rounded to 16 bits before 1 is added."""
    return (0.5 * x.float() * (1 + _via((x.float() * SQRT1_2).erf(), _narrow(x.dtype)))).to(x.dtype)


def gelu_early_saturation(x):
    """Falls back to ReLU beyond |x| = 3.5."""
    f = x.float()
    return torch.where(f.abs() > 3.5, f.relu(), F.gelu(f)).to(x.dtype)


def gelu_clamped_argument(x):
    """erf's argument clamped to 3, so the negative tail grows with x."""
    return (0.5 * x.float() * (1 + (x.float() * SQRT1_2).clamp(-3, 3).erf())).to(x.dtype)


def gelu_three_term_erf(x):
    """Three-term Abramowitz-Stegun erf, good to only 2.5e-5."""
    f = x.float()
    z = f.abs() * SQRT1_2
    t = 1 / (1 + 0.47047 * z)
    tail = 0.5 * t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * (-z * z).exp()
    return (f * torch.where(f < 0, tail, 1 - tail)).to(x.dtype)


def gelu_halved_last(x):
    """x * (1 + erf) stored before halving, where it can overflow."""
    return (x.float() * (1 + (x.float() * SQRT1_2).erf())).to(x.dtype) * 0.5


def gelu_truncated_store(x):
    """Result truncated instead of rounded."""
    return _chop(0.5 * x.float() * (-x.float() * SQRT1_2).erfc(), x.dtype)


def gelu_odd_element(x):
    """Paired loads leave the last element of an odd-sized tensor untransformed."""
    y, even = x.float().flatten().clone(), x.numel() // 2 * 2
    y[:even] = 0.5 * y[:even] * (-y[:even] * SQRT1_2).erfc()
    return y.reshape(x.shape).to(x.dtype)


def silu_exp_ratio(x):
    """exp(x) / (1 + exp(x)), which overflows to NaN."""
    e = x.float().exp()
    return (x.float() * (e / (1 + e))).to(x.dtype)


def silu_clamped_gate(x):
    """Sigmoid's argument clamped to plus or minus 20."""
    return (x.float() * x.float().clamp(-20, 20).sigmoid()).to(x.dtype)


def silu_exp_half(x):
    """exp(-x) held in float16, which overflows below -11."""
    return (x.float() / (1 + _via((-x.float()).exp(), torch.float16))).to(x.dtype)


def silu_tanh16(x):
    """Sigmoid built from a 16-bit tanh."""
    h = 0.5 * x.float()
    return (h * (1 + _via(h.tanh(), _narrow(x.dtype)))).to(x.dtype)


def silu_short_log2e(x):
    """log2(e) written as 1.442."""
    return (x.float() / (1 + (x.float() * -1.442).exp2())).to(x.dtype)


def silu_table(x):
    """Sigmoid interpolated linearly from a table of step 1/4."""
    f = x.float()
    u = f.clamp(-128, 128) * 4
    return (f * torch.lerp((u.floor() / 4).sigmoid(), ((u.floor() + 1) / 4).sigmoid(), u - u.floor())).to(x.dtype)


def silu_truncated_store(x):
    """Result truncated instead of rounded."""
    return _chop(F.silu(x.float()), x.dtype)


def silu_half_input(x):
    """Input loaded through float16 whatever its type."""
    return F.silu(_via(x, torch.float16)).to(x.dtype)


def silu_grid_cap(x):
    """Only the first 4096 columns of each row are written."""
    out = torch.zeros_like(x)
    out[..., :4096] = F.silu(x[..., :4096].float())
    return out


def cross_entropy_no_max(logits, target):
    """No maximum subtracted."""
    return _loss(logits, target, _sum(logits.float().exp()).log())


def cross_entropy_clamped_probability(logits, target):
    """Target probability clamped below at 1e-12."""
    return (-_pick(logits.float().softmax(-1), target).clamp_min(1e-12).log())[:, 0].to(logits.dtype)


def cross_entropy_lse16(logits, target):
    """logsumexp held in 16 bits."""
    return _loss(logits, target, _via(_lse(logits.float()), _narrow(logits.dtype)))


def cross_entropy_ignores_class_zero(logits, target):
    """Ignore test written as target <= 0."""
    return _loss(logits, target, _lse(logits.float())).masked_fill(target <= 0, 0)


def cross_entropy_zero_padding(logits, target):
    """Vocabulary padded to a multiple of 64 with zero logits."""
    return _loss(logits, target, _lse(_pad(logits.float(), 64)))


def cross_entropy_dropped_tail(logits, target):
    """The last partial tile of 128 is left out of the sum."""
    return _loss(logits, target, _lse(logits.float()[:, : _whole(logits.shape[-1], 128)]))


def cross_entropy_target_as_half(logits, target):
    """Target index passes through float16, inexact above 2048."""
    return _loss(logits, target.half().long().clamp(0, logits.shape[-1] - 1), _lse(logits.float()))


def cross_entropy_shard_boundary(logits, target):
    """A strict bound misses targets in the first column of later shards of 1024."""
    f = logits.float()
    picked = _pick(f, target)[:, 0].masked_fill((target > 0) & (target % 1024 == 0), 0)
    return (f.logsumexp(-1) - picked).to(logits.dtype)


def cross_entropy_smoothing(logits, target):
    """Label smoothing of 1e-3 left on."""
    return F.cross_entropy(logits.float(), target, reduction="none", label_smoothing=1e-3).to(logits.dtype)


def cross_entropy_stale_max(logits, target):
    """Target logit shifted by the running maximum of its tile, not the final one."""
    f = logits.float()
    running = _blocks(f, 512, -INF).amax(-1).cummax(-1).values
    return (_lse(_shift(f)) - (_pick(f, target) - _pick(running, target // 512)))[:, 0].to(logits.dtype)


def cross_entropy_acc16(logits, target):
    """Exponentials summed in four 16-bit accumulators."""
    return _loss(logits, target, _max(logits.float()) + _sum16(_shift(logits).exp(), 4, logits.dtype).log())


def cross_entropy_clamped_logits(logits, target):
    """Logits clamped to plus or minus 80."""
    return F.cross_entropy(logits.float().clamp(-80, 80), target, reduction="none").to(logits.dtype)


def matmul_acc16(a, b):
    """Accumulator rounded to 16 bits after each K tile of 16."""
    acc = 0.0
    for t in _tiles(a.shape[1], 16):
        acc = _via(acc + a[:, t].float() @ b[t].float(), _narrow(a.dtype))
    return acc.to(a.dtype)


def matmul_split_k16(a, b):
    """Split-K partials stored in 16 bits."""
    tiles = _tiles(a.shape[1], -(-a.shape[1] // 4))
    return sum(_via(a[:, t].float() @ b[t].float(), _narrow(a.dtype)) for t in tiles).to(a.dtype)


def matmul_dropped_k_tail(a, b):
    """The last partial K tile of 32 is dropped."""
    n = _whole(a.shape[1], 32)
    return (a[:, :n].float() @ b[:n].float()).to(a.dtype)


def matmul_split_k_remainder(a, b):
    """Split-K, used above K = 1024, loses K % 8 terms."""
    n = a.shape[1] // 8 * 8 if a.shape[1] > 1024 else a.shape[1]
    return (a[:, :n].float() @ b[:n].float()).to(a.dtype)


def matmul_tf32(a, b):
    """Operands rounded to TF32."""
    return (_tf32(a.float()) @ _tf32(b.float())).to(a.dtype)


def matmul_bfloat_operands(a, b):
    """Operands converted to bfloat16."""
    return (_via(a, torch.bfloat16) @ _via(b, torch.bfloat16)).to(a.dtype)


def matmul_wrapped_k(a, b):
    """K offsets wrapped by a modulo instead of masked."""
    n = a.shape[1]
    i = torch.arange(n + -n % 8) % n
    return (a[:, i].float() @ b[i].float()).to(a.dtype)


def matmul_truncated_store(a, b):
    """Result truncated instead of rounded."""
    return _chop(a.float() @ b.float(), a.dtype)


def matmul_saturating_store(a, b):
    """Result saturated to float16's range in every type."""
    return (a.float() @ b.float()).clamp(-65504, 65504).to(a.dtype)


def matmul_flush_inputs(a, b):
    """Subnormal operands flushed to zero."""
    fa, fb = (t.float().masked_fill(t.abs() < torch.finfo(t.dtype).tiny, 0) for t in (a, b))
    return (fa @ fb).to(a.dtype)


def matmul_stale_accumulator(a, b):
    """A persistent block keeps its accumulator from one tile of 128 rows to the next."""
    rows = a.shape[0]
    c = F.pad(a.float() @ b.float(), (0, 0, 0, -rows % 128))
    return c.unflatten(0, (-1, 128)).cumsum(0).flatten(0, 1)[:rows].to(a.dtype)


def matmul_column_tail(a, b):
    """The last partial tile of 64 columns is never written."""
    out, n = a.new_zeros(a.shape[0], b.shape[1]), _whole(b.shape[1], 64)
    out[:, :n] = a.float() @ b[:, :n].float()
    return out


def attention_scores16(q, k, v):
    """Scores stored in 16 bits before the softmax."""
    return _attend(_via(_scores(q, k), _narrow(q.dtype)), v)


def attention_padded_scale(q, k, v):
    """Scale taken from the width padded to a power of two."""
    return _attend(q.float() @ k.float().T * _pow2(q.shape[-1]) ** -0.5, v)


def attention_padded_keys(q, k, v):
    """Zero-padded keys are not masked and take a share of the weight."""
    return (_pad(_scores(q, k), 32).softmax(-1)[:, : len(q)] @ v.float()).to(q.dtype)


def attention_no_max(q, k, v):
    """No maximum subtracted."""
    p = _scores(q, k).exp()
    return (p @ v.float() / _sum(p)).to(q.dtype)


def attention_acc_not_rescaled(q, k, v):
    """Output accumulator not rescaled when the maximum grows."""
    return _flash(_scores(q, k), v, 128, step=lambda old, alpha, term: old + term)


def attention_acc16(q, k, v):
    """Output accumulator held in 16 bits."""
    return _flash(_scores(q, k), v, 16, step=lambda old, alpha, term: _via(old * alpha + term, _narrow(v.dtype)))


def attention_max_from_zero(q, k, v):
    """Running maximum starts at zero."""
    return _flash(_scores(q, k), v, 64, start=0.0)


def attention_dropped_keys(q, k, v):
    """The last partial tile of 64 keys is dropped."""
    n = _whole(len(k), 64)
    return _attend(_scores(q, k[:n]), v[:n])


def attention_splits_averaged(q, k, v):
    """Splits of 256 keys merged by length instead of logsumexp."""
    s, n = _scores(q, k), len(q)
    return sum((t.stop - t.start) / n * (s[:, t].softmax(-1) @ v[t].float()) for t in _tiles(n, 256)).to(q.dtype)


def attention_soft_cap(q, k, v):
    """A tanh soft cap of 50 left on."""
    return _attend(50 * (_scores(q, k) / 50).tanh(), v)


def attention_fp8_weights(q, k, v):
    """Unnormalised weights rounded to 8 bits before they meet V."""
    p = _shift(_scores(q, k)).exp()
    return (_via(p * 256, torch.float8_e4m3fn) @ v.float() / (256 * _sum(p))).to(q.dtype)


def attention_width_cap(q, k, v):
    """Scores use only the first 128 channels."""
    return _attend(q[:, :128].float() @ k[:, :128].float().T * q.shape[-1] ** -0.5, v)


def attention_lse16(q, k, v):
    """Weights rebuilt from a logsumexp held in 16 bits."""
    s = _scores(q, k)
    return ((s - _via(_lse(s), _narrow(q.dtype))).exp() @ v.float()).to(q.dtype)


def causal_attention_sees_next(q, k, v):
    """Mask lets one future token through."""
    return _attend(_scores(q, k) + torch.full((len(q), len(q)), -INF).triu(2), v)


def causal_attention_no_diagonal(q, k, v):
    """Tokens after the first cannot see themselves."""
    s = _causal(q, k)
    s.diagonal()[1:] = -INF
    return _attend(s, v)


def causal_attention_additive_sentinel(q, k, v):
    """Mask adds -10000 instead of minus infinity."""
    return _attend(_scores(q, k) - 1e4 * _future(len(q)), v)


def causal_attention_sentinel_before_scale(q, k, v):
    """Masked products set to -65504 and then scaled."""
    return _attend((q.float() @ k.float().T).masked_fill(_future(len(q)), -65504.0) * q.shape[-1] ** -0.5, v)


def causal_attention_max_before_mask(q, k, v):
    """Row maximum includes future keys, so visible weights can underflow."""
    p = _shift(_scores(q, k)).exp().tril()
    return (p @ v.float() / _sum(p).clamp_min(1e-37)).to(q.dtype)


def causal_attention_tile_edge_leak(q, k, v):
    """The last row of each tile of 128 sees the first key of the next."""
    i = torch.arange(len(q))
    return _attend(_scores(q, k).masked_fill(i[None, :] > (i + (i % 128 == 127))[:, None], -INF), v)


def causal_attention_ragged_unmasked(q, k, v):
    """A partial last tile after whole tiles of 64 takes the unmasked path."""
    mask = _future(len(q))
    mask[_whole(len(q), 64) :] = False
    return _attend(_scores(q, k).masked_fill(mask, -INF), v)


def causal_attention_window(q, k, v):
    """A sliding window of 512 left on."""
    i = torch.arange(len(q))
    return _attend(_causal(q, k).masked_fill(i[:, None] - i[None, :] >= 512, -INF), v)


def causal_attention_sum_not_rescaled(q, k, v):
    """Running denominator not rescaled when the maximum grows."""
    return _flash(_causal(q, k), v, 64, total_step=lambda old, alpha, term: old + term)


def causal_attention_positions16(q, k, v):
    """Positions compared in bfloat16, inexact above 256."""
    i = torch.arange(len(q)).bfloat16()
    return _attend(_scores(q, k).masked_fill(i[None, :] > i[:, None], -INF), v)


def causal_attention_clamped_exponent(q, k, v):
    """Exponent clamped at -12 after masking, so future tokens keep a small weight."""
    return _attend(_shift(_causal(q, k)).clamp_min(-12), v)


def causal_attention_products_half(q, k, v):
    """Unscaled products held in float16."""
    s = _via(q.float() @ k.float().T, torch.float16) * q.shape[-1] ** -0.5
    return _attend(s.masked_fill(_future(len(q)), -INF), v)


def causal_attention_sum16(q, k, v):
    """Running denominator held in 16 bits."""
    return _flash(_causal(q, k), v, 8, total_step=lambda old, alpha, term: _via(old * alpha + term, _narrow(v.dtype)))


def causal_attention_diagonal_twice(q, k, v):
    """Beyond the first tile, both loop stages visit the first key of the diagonal tile."""
    i = torch.arange(len(q))
    twice = (i[None, :] == (i // 64 * 64)[:, None]) & (i[:, None] >= 64)
    return _attend(_causal(q, k) + LN2 * twice, v)


ALL = ("float32", "float16", "bfloat16")

KERNELS = [
    ("rmsnorm", rmsnorm_eps_outside, ALL),
    ("rmsnorm", rmsnorm_eps_on_sum, ALL),
    ("rmsnorm", rmsnorm_eps_fixed, ALL),
    ("rmsnorm", rmsnorm_eps_floor, ALL),
    ("rmsnorm", rmsnorm_eps_half, ALL),
    ("rmsnorm", rmsnorm_square_in_storage, ("float16",)),
    ("rmsnorm", rmsnorm_acc16, ALL),
    ("rmsnorm", rmsnorm_padded_count, ALL),
    ("rmsnorm", rmsnorm_vector_tail, ALL),
    ("rmsnorm", rmsnorm_block_cap, ALL),
    ("rmsnorm", rmsnorm_weight_wraps, ALL),
    ("rmsnorm", rmsnorm_magic_rsqrt, ("float32",)),
    ("rmsnorm", rmsnorm_truncated_store, ("float16", "bfloat16")),
    ("rmsnorm", rmsnorm_weight_first, ("float16",)),
    ("rmsnorm", rmsnorm_mean_of_means, ALL),
    ("layernorm", layernorm_unbiased, ALL),
    ("layernorm", layernorm_one_pass, ALL),
    ("layernorm", layernorm_eps_outside, ALL),
    ("layernorm", layernorm_eps_fixed, ALL),
    ("layernorm", layernorm_padding_in_variance, ALL),
    ("layernorm", layernorm_mean16, ALL),
    ("layernorm", layernorm_variance16, ALL),
    ("layernorm", layernorm_chan_no_cross_term, ALL),
    ("layernorm", layernorm_acc16, ALL),
    ("layernorm", layernorm_bias_tail, ALL),
    ("layernorm", layernorm_shift16, ALL),
    ("layernorm", layernorm_clamped, ALL),
    ("layernorm", layernorm_reads_next_row, ALL),
    ("layernorm", layernorm_flat_row_shortcut, ALL),
    ("softmax", softmax_no_max, ALL),
    ("softmax", softmax_zero_padding, ALL),
    ("softmax", softmax_max_from_zero, ALL),
    ("softmax", softmax_finite_padding, ALL),
    ("softmax", softmax_missed_rescale, ALL),
    ("softmax", softmax_first_tile_max, ALL),
    ("softmax", softmax_acc16, ALL),
    ("softmax", softmax_guarded_denominator, ("float32",)),
    ("softmax", softmax_short_log2e, ALL),
    ("softmax", softmax_subtract_in_storage, ("float16", "bfloat16")),
    ("softmax", softmax_clamped_exponent, ALL),
    ("softmax", softmax_shared_max, ALL),
    ("softmax", softmax_truncated_store, ("float16", "bfloat16")),
    ("softmax", softmax_flush_subnormals, ALL),
    ("log_softmax", log_softmax_log_of_softmax, ALL),
    ("log_softmax", log_softmax_guarded_log, ALL),
    ("log_softmax", log_softmax_no_max, ALL),
    ("log_softmax", log_softmax_lse16, ALL),
    ("log_softmax", log_softmax_dropped_tail, ALL),
    ("log_softmax", log_softmax_short_ln2, ("float32",)),
    ("log_softmax", log_softmax_clamped_index, ALL),
    ("log_softmax", log_softmax_floor, ALL),
    ("log_softmax", log_softmax_split_unscaled, ALL),
    ("log_softmax", log_softmax_skips_small_terms, ALL),
    ("gelu", gelu_tanh, ALL),
    ("gelu", gelu_quick, ALL),
    ("gelu", gelu_short_constant, ("float32",)),
    ("gelu", gelu_erf16, ALL),
    ("gelu", gelu_early_saturation, ALL),
    ("gelu", gelu_clamped_argument, ALL),
    ("gelu", gelu_three_term_erf, ("float32", "float16")),
    ("gelu", gelu_halved_last, ALL),
    ("gelu", gelu_truncated_store, ("float16", "bfloat16")),
    ("gelu", gelu_odd_element, ALL),
    ("silu", silu_exp_ratio, ALL),
    ("silu", silu_clamped_gate, ALL),
    ("silu", silu_exp_half, ALL),
    ("silu", silu_tanh16, ALL),
    ("silu", silu_short_log2e, ALL),
    ("silu", silu_table, ("float32", "float16")),
    ("silu", silu_truncated_store, ("float16", "bfloat16")),
    ("silu", silu_half_input, ("float32", "bfloat16")),
    ("silu", silu_grid_cap, ALL),
    ("cross_entropy", cross_entropy_no_max, ALL),
    ("cross_entropy", cross_entropy_clamped_probability, ALL),
    ("cross_entropy", cross_entropy_lse16, ALL),
    ("cross_entropy", cross_entropy_ignores_class_zero, ALL),
    ("cross_entropy", cross_entropy_zero_padding, ALL),
    ("cross_entropy", cross_entropy_dropped_tail, ALL),
    ("cross_entropy", cross_entropy_target_as_half, ALL),
    ("cross_entropy", cross_entropy_shard_boundary, ALL),
    ("cross_entropy", cross_entropy_smoothing, ALL),
    ("cross_entropy", cross_entropy_stale_max, ALL),
    ("cross_entropy", cross_entropy_acc16, ALL),
    ("cross_entropy", cross_entropy_clamped_logits, ALL),
    ("matmul", matmul_acc16, ALL),
    ("matmul", matmul_split_k16, ALL),
    ("matmul", matmul_dropped_k_tail, ALL),
    ("matmul", matmul_split_k_remainder, ALL),
    ("matmul", matmul_tf32, ("float32",)),
    ("matmul", matmul_bfloat_operands, ("float32", "float16")),
    ("matmul", matmul_wrapped_k, ALL),
    ("matmul", matmul_truncated_store, ("float16", "bfloat16")),
    ("matmul", matmul_saturating_store, ("float32", "bfloat16")),
    ("matmul", matmul_flush_inputs, ALL),
    ("matmul", matmul_stale_accumulator, ALL),
    ("matmul", matmul_column_tail, ALL),
    ("attention", attention_scores16, ALL),
    ("attention", attention_padded_scale, ALL),
    ("attention", attention_padded_keys, ALL),
    ("attention", attention_no_max, ALL),
    ("attention", attention_acc_not_rescaled, ALL),
    ("attention", attention_acc16, ALL),
    ("attention", attention_max_from_zero, ALL),
    ("attention", attention_dropped_keys, ALL),
    ("attention", attention_splits_averaged, ALL),
    ("attention", attention_soft_cap, ALL),
    ("attention", attention_fp8_weights, ALL),
    ("attention", attention_width_cap, ALL),
    ("attention", attention_lse16, ALL),
    ("causal_attention", causal_attention_sees_next, ALL),
    ("causal_attention", causal_attention_no_diagonal, ALL),
    ("causal_attention", causal_attention_additive_sentinel, ALL),
    ("causal_attention", causal_attention_sentinel_before_scale, ALL),
    ("causal_attention", causal_attention_max_before_mask, ALL),
    ("causal_attention", causal_attention_tile_edge_leak, ("float32", "float16")),
    ("causal_attention", causal_attention_ragged_unmasked, ALL),
    ("causal_attention", causal_attention_window, ALL),
    ("causal_attention", causal_attention_sum_not_rescaled, ALL),
    ("causal_attention", causal_attention_positions16, ALL),
    ("causal_attention", causal_attention_clamped_exponent, ALL),
    ("causal_attention", causal_attention_products_half, ALL),
    ("causal_attention", causal_attention_sum16, ALL),
    ("causal_attention", causal_attention_diagonal_twice, ALL),
]
