"""Wrong kernels: each has one mistake, which its docstring names."""

import torch
import torch.nn.functional as F

INF = float("inf")
LOG2E = 1.4426950408889634
RSQRT2 = 0.7071067811865476


def _lanes(x, lanes, fill=0.0):
    """Rows as (rows, steps, lanes), with the ragged end filled."""
    return F.pad(x, (0, -x.shape[1] % lanes), value=fill).reshape(x.shape[0], -1, lanes)


def _pad_pow2(x, fill=0.0):
    return F.pad(x, (0, (1 << (x.shape[1] - 1).bit_length()) - x.shape[1]), value=fill)


def _via(x, dtype):
    """Float32 values after a trip through dtype."""
    return x.to(dtype).float()


def _tf32(x):
    """Float32 values rounded to ten fraction bits."""
    return ((x.float().contiguous().view(torch.int32) + 0x1000) & -0x2000).view(torch.float32)


def _mean(x):
    return x.mean(1, keepdim=True)


def _sum(x):
    return x.sum(1, keepdim=True)


def _max(x):
    return x.amax(1, keepdim=True)


def _centred(x):
    return x.float() - _mean(x.float())


def _shifted(x):
    return x.float() - _max(x.float())


def _rms_store(x, w, mean_square, eps):
    return (x.float() * (mean_square + eps).rsqrt() * w.float()).to(x.dtype)


def _ln_store(c, var, w, b, eps):
    return (c * (var + eps).rsqrt() * w.float() + b.float()).to(w.dtype)


def _pick(x, target):
    return x.gather(1, target[:, None])


def _scores(q, k):
    return q.float() @ k.float().T * q.shape[1] ** -0.5


def _future(n):
    return torch.arange(n)[None, :] > torch.arange(n)[:, None]


def _causal_scores(q, k):
    return _scores(q, k).masked_fill(_future(len(q)), -INF)


def _attend(s, v):
    return (s.softmax(1) @ v.float()).to(v.dtype)


def rmsnorm_eps_outside(x, w, eps):
    """Adds eps after the square root."""
    f = x.float()
    return (f / (_mean(f * f).sqrt() + eps) * w.float()).to(x.dtype)


def rmsnorm_fixed_eps(x, w, eps):
    """Ignores the argument and uses an eps of 1e-6."""
    return _rms_store(x, w, _mean(x.float().square()), 1e-6)


def rmsnorm_eps_as_floor(x, w, eps):
    """Takes max(mean square, eps) in place of their sum."""
    return _rms_store(x, w, _mean(x.float().square()).clamp(min=eps), 0.0)


def rmsnorm_narrow_square(x, w, eps):
    """Squares in the dtype before widening, so squares overflow or vanish."""
    return _rms_store(x, w, _mean((x * x).float()), eps)


def rmsnorm_narrow_lanes(x, w, eps):
    """Each of 32 lanes keeps its running mean square in the dtype."""
    acc = 0.0
    for part in _lanes(x.float(), 32).unbind(1):
        acc = _via(acc + part * part / x.shape[1], x.dtype)
    return _rms_store(x, w, _sum(acc), eps)


def rmsnorm_padded_count(x, w, eps):
    """Divides by the width rounded up to a multiple of 8."""
    return _rms_store(x, w, _sum(x.float().square()) / (-(-x.shape[1] // 8) * 8), eps)


def rmsnorm_vector_tail(x, w, eps):
    """The sum of squares reads whole vectors of 4 and misses the rest."""
    n = x.shape[1]
    return _rms_store(x, w, _sum(x[:, : n - n % 4].float().square()) / n, eps)


def rmsnorm_narrow_scale(x, w, eps):
    """Keeps the reciprocal root in the dtype, where it can overflow or go subnormal."""
    f = x.float()
    return (f * _via((_mean(f * f) + eps).rsqrt(), x.dtype) * w.float()).to(x.dtype)


def rmsnorm_weight_first(x, w, eps):
    """Multiplies x by w in the dtype before normalising."""
    return ((x * w).float() * (_mean(x.float().square()) + eps).rsqrt()).to(x.dtype)


def rmsnorm_sixteen_warps(x, w, eps):
    """The last reduction reads only 16 warps' sums, of 128 columns each."""
    sums = _lanes(x.float().square(), 128).sum(2)
    return _rms_store(x, w, _sum(sums[:, :16]) / x.shape[1], eps)


def rmsnorm_stale_accumulator(x, w, eps):
    """A persistent grid of 256 blocks does not clear its accumulator between rows."""
    acc, out = torch.zeros(256, 1, dtype=torch.float32), []
    for rows in x.split(256):
        acc = (acc[: len(rows)] + _sum(rows.float().square())) / x.shape[1]
        out.append(_rms_store(rows, w, acc, eps))
    return torch.cat(out)


def rmsnorm_fast_rsqrt(x, w, eps):
    """The bit-trick reciprocal root, with only one Newton step."""
    f = x.float()
    t = _mean(f * f) + eps
    r = (0x5F3759DF - (t.view(torch.int32) >> 1)).view(torch.float32)
    return (f * (r * (1.5 - 0.5 * t * r * r)) * w.float()).to(x.dtype)


def layernorm_raw_moments(x, w, b, eps):
    """Variance as E[x^2] - E[x]^2, which cancels."""
    f = x.float()
    return _ln_store(_centred(x), (_mean(f * f) - _mean(f).square()).clamp(min=0), w, b, eps)


def layernorm_unbiased(x, w, b, eps):
    """Divides the variance by n - 1."""
    c = _centred(x)
    return _ln_store(c, _sum(c * c) / max(x.shape[1] - 1, 1), w, b, eps)


def layernorm_eps_outside(x, w, b, eps):
    """Adds eps to the standard deviation."""
    c = _centred(x)
    return (c / (_mean(c * c).sqrt() + eps) * w.float() + b.float()).to(x.dtype)


def layernorm_padding_in_variance(x, w, b, eps):
    """Zero padding is centred too and counted in the variance."""
    mean = _mean(x.float())
    var = _sum((_pad_pow2(x.float()) - mean).square()) / x.shape[1]
    return _ln_store(x.float() - mean, var, w, b, eps)


def layernorm_narrow_mean(x, w, b, eps):
    """Rounds the mean to the dtype."""
    c = x.float() - _via(_mean(x.float()), x.dtype)
    return _ln_store(c, _mean(c * c), w, b, eps)


def layernorm_no_cross_term(x, w, b, eps):
    """Merges tiles of 512 without the term for the gaps between their means."""
    m2 = sum(_sum(_centred(tile).square()) for tile in x.split(512, 1))
    return _ln_store(_centred(x), m2 / x.shape[1], w, b, eps)


def layernorm_mean_of_means(x, w, b, eps):
    """Averages the means of 256-column tiles, although the last is shorter."""
    c = x.float() - _mean(torch.cat([_mean(t) for t in x.float().split(256, 1)], 1))
    return _ln_store(c, _mean(c * c), w, b, eps)


def layernorm_narrow_variance(x, w, b, eps):
    """Keeps the variance in the dtype, where it overflows or vanishes."""
    c = _centred(x)
    return _ln_store(c, _via(_mean(c * c), x.dtype), w, b, eps)


def layernorm_uncentred_variance(x, w, b, eps):
    """The variance pass forgets to subtract the mean."""
    return _ln_store(_centred(x), _mean(x.float().square()), w, b, eps)


def layernorm_tail_without_bias(x, w, b, eps):
    """The scalar loop after the last whole vector of 4 leaves out the bias."""
    c, n = _centred(x), x.shape[1]
    return _ln_store(c, _mean(c * c), w, b.masked_fill(torch.arange(n) >= n - n % 4, 0), eps)


def layernorm_narrow_fused_affine(x, w, b, eps):
    """Folds the mean into an offset that is kept in the dtype."""
    f = x.float()
    scale = (_mean(_centred(x).square()) + eps).rsqrt() * w.float()
    return (f * scale + _via(b.float() - _mean(f) * scale, x.dtype)).to(x.dtype)


def layernorm_eps_before_division(x, w, b, eps):
    """Adds eps to the sum of squares before dividing by n."""
    c = _centred(x)
    return _ln_store(c, (_sum(c * c) + eps) / x.shape[1], w, b, 0.0)


def layernorm_weight_offset(x, w, b, eps):
    """Loads the weight without the offset of its 2048-column tile."""
    c = _centred(x)
    return _ln_store(c, _mean(c * c), w[torch.arange(len(w)) % 2048], b, eps)


def softmax_no_max(x):
    """Does not subtract the maximum."""
    e = x.float().exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_max_from_zero(x):
    """The maximum starts at 0, so very negative rows underflow."""
    e = (x.float() - _max(x.float()).clamp(min=0)).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_first_tile_max(x):
    """Takes the maximum from the first 1024 columns only."""
    e = (x.float() - _max(x[:, :1024].float())).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_finite_padding(x):
    """Pads the block with -1e4 in place of -inf."""
    return _pad_pow2(x.float(), -1e4).softmax(1)[:, : x.shape[1]].to(x.dtype).contiguous()


def softmax_no_rescale(x):
    """The running sum is not rescaled when a later tile of 512 raises the maximum."""
    m, total = _max(x[:, :512].float()), 0.0
    for tile in x.float().split(512, 1):
        m = torch.maximum(m, _max(tile))
        total = total + _sum((tile - m).exp())
    return ((x.float() - m).exp() / total).to(x.dtype)


def softmax_narrow_shift(x):
    """Subtracts the maximum in the dtype."""
    e = (x - _max(x)).float().exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_guarded_sum(x):
    """Adds 1e-5 to the denominator."""
    e = _shifted(x).exp()
    return (e / (_sum(e) + 1e-5)).to(x.dtype)


def softmax_clamped_input(x):
    """Clamps the input to [-60, 60] in place of subtracting the maximum."""
    e = x.float().clamp(-60, 60).exp()
    return (e / _sum(e)).to(x.dtype)


def softmax_narrow_running_sum(x):
    """The sum over tiles of 32 is kept in the dtype."""
    e, total = _shifted(x).exp(), 0.0
    for part in _lanes(e, 32).sum(2).split(1, 1):
        total = _via(total + part, x.dtype)
    return (e / total).to(x.dtype)


def softmax_short_log2e(x):
    """Writes log2(e) as 1.44."""
    e = (_shifted(x) * 1.44).exp2()
    return (e / _sum(e)).to(x.dtype)


def softmax_ignores_strides(x):
    """Reads a transposed input as if it were stored by rows."""
    if not x.is_contiguous() and x.T.is_contiguous():
        x = x.T.reshape(x.shape)
    return x.float().softmax(1).to(x.dtype)


def log_softmax_log_of_softmax(x):
    """Takes the log of probabilities, which underflow."""
    return x.float().softmax(1).log().to(x.dtype)


def log_softmax_narrow_logsumexp(x):
    """Rounds logsumexp to the dtype before subtracting it."""
    return (x.float() - _via(x.float().logsumexp(1, keepdim=True), x.dtype)).to(x.dtype)


def log_softmax_clamped_shift(x):
    """Clamps x - max at -80 for the exponential, and reuses that for the output."""
    s = _shifted(x).clamp(min=-80)
    return (s - _sum(s.exp()).log()).to(x.dtype)


def log_softmax_zero_padding(x):
    """Pads the last vector of 8 with 0 in place of -inf."""
    lse = _lanes(x.float(), 8).flatten(1).logsumexp(1, keepdim=True)
    return (x.float() - lse).to(x.dtype)


def log_softmax_absolute_max(x):
    """Shifts by the largest magnitude in place of the largest value."""
    s = x.float() - _max(x.float().abs())
    return (s - _sum(s.exp()).log()).to(x.dtype)


def log_softmax_skips_small_terms(x):
    """Leaves terms more than 10 below the maximum out of the sum."""
    s = _shifted(x)
    return (s - _sum(s.exp().masked_fill(s < -10, 0)).log()).to(x.dtype)


def log_softmax_half_warp_max(x):
    """The maximum's shuffle starts at offset 8, so it misses lanes 16 to 31."""
    s = x.float() - _max(_lanes(x.float(), 32, -INF)[:, :, :16].amax(1))
    return (s - _sum(s.exp()).log()).to(x.dtype)


def log_softmax_overlapping_tail(x):
    """The last tile of 16 is moved back to fit, and its overlap is summed twice."""
    s, n = _shifted(x), x.shape[1]
    e = s.exp()
    total = _sum(e[:, : n - n % 16]) + _sum(e[:, -16:]) if n % 16 else _sum(e)
    return (s - total.log()).to(x.dtype)


def gelu_tanh(x):
    """Uses the tanh approximation."""
    return F.gelu(x.float(), approximate="tanh").to(x.dtype)


def gelu_sigmoid(x):
    """Uses x sigmoid(1.702 x)."""
    return (x.float() * (1.702 * x.float()).sigmoid()).to(x.dtype)


def gelu_narrow_erf(x):
    """Rounds erf to the dtype before adding 1."""
    f = x.float()
    return (0.5 * f * (1 + _via(torch.erf(f * RSQRT2), x.dtype))).to(x.dtype)


def gelu_short_constant(x):
    """Writes 1 / sqrt(2) as 0.707."""
    f = x.float()
    return (0.5 * f * (1 + torch.erf(f * 0.707))).to(x.dtype)


def gelu_early_saturation(x):
    """Treats erf as saturated once |x| exceeds 4."""
    f = x.float()
    return (0.5 * f * (1 + torch.where(f.abs() > 4, f.sign(), torch.erf(f * RSQRT2)))).to(x.dtype)


def gelu_clamped_argument(x):
    """Clamps erf's argument to 3, so the negative tail grows with x."""
    f = x.float()
    return (0.5 * f * (1 + torch.erf((f * RSQRT2).clamp(-3, 3)))).to(x.dtype)


def gelu_halves_last(x):
    """Keeps x (1 + erf) in the dtype before halving it, which overflows."""
    f = x.float()
    return (f * (1 + torch.erf(f * RSQRT2))).to(x.dtype) * 0.5


def gelu_three_term_erf(x):
    """Uses a three-term erf that is good to only 2.5e-5."""
    f = x.float()
    z = f.abs() * RSQRT2
    t = 1 / (1 + 0.47047 * z)
    erf = 1 - t * (0.3480242 + t * (-0.0958798 + t * 0.7478556)) * (-z * z).exp()
    return (0.5 * f * (1 + erf * f.sign())).to(x.dtype)


def gelu_odd_element(x):
    """Works in pairs, and leaves a final odd element at zero."""
    f = x.float().flatten()
    y = 0.5 * f * (1 + torch.erf(f * RSQRT2))
    y[len(y) - len(y) % 2 :] = 0
    return y.reshape(x.shape).to(x.dtype)


def silu_exp_ratio(x):
    """exp(x) / (1 + exp(x)), which is NaN for large x."""
    e = x.float().exp()
    return (x.float() * (e / (1 + e))).to(x.dtype)


def silu_narrow_exp(x):
    """Keeps exp(-x) in the dtype, where it overflows."""
    f = x.float()
    return (f / (1 + _via((-f).exp(), x.dtype))).to(x.dtype)


def silu_clamped_gate(x):
    """Clamps the sigmoid's argument to [-20, 20], so the negative tail grows with x."""
    return (x.float() * x.float().clamp(-20, 20).sigmoid()).to(x.dtype)


def silu_narrow_tanh(x):
    """Builds the sigmoid from a tanh that is rounded to the dtype."""
    h = 0.5 * x.float()
    return (h * (1 + _via(h.tanh(), x.dtype))).to(x.dtype)


def silu_through_half(x):
    """Stages every dtype's result through float16."""
    return F.silu(x.float()).half().to(x.dtype)


def silu_early_identity(x):
    """Returns x itself above 6."""
    f = x.float()
    return torch.where(f > 6, f, F.silu(f)).to(x.dtype)


def silu_capped_grid(x):
    """Caps the grid at 1024 blocks of 1024 elements, with no grid-stride loop."""
    y = F.silu(x.float().flatten())
    y[1024 * 1024 :] = 0
    return y.reshape(x.shape).to(x.dtype)


def cross_entropy_floored_probability(logits, target):
    """Floors the target's probability at 1e-12 before the log."""
    p = _pick(logits.float().softmax(1), target)
    return (-p.clamp(min=1e-12).log())[:, 0].to(logits.dtype)


def cross_entropy_narrow_logsumexp(logits, target):
    """Rounds logsumexp to the dtype before subtracting the target logit."""
    f = logits.float()
    return (_via(f.logsumexp(1), logits.dtype) - _pick(f, target)[:, 0]).to(logits.dtype)


def cross_entropy_ignores_class_zero(logits, target):
    """Tests target > 0 for an ignored label, so class 0 has no loss."""
    loss = -_pick(logits.float().log_softmax(1), target)[:, 0]
    return loss.masked_fill(target <= 0, 0).to(logits.dtype)


def cross_entropy_shard_boundary(logits, target):
    """A strict comparison misses a target in the last column of a 512-wide shard."""
    f = logits.float()
    picked = _pick(f, target)[:, 0].masked_fill(target % 512 == 511, 0)
    return (f.logsumexp(1) - picked).to(logits.dtype)


def cross_entropy_float_target(logits, target):
    """Passes the target through the logits' dtype."""
    index = target.to(logits.dtype).float().clamp(max=logits.shape[1] - 1).long()
    return (-_pick(logits.float().log_softmax(1), index))[:, 0].to(logits.dtype)


def cross_entropy_mask_by_product(logits, target):
    """Picks the target from probabilities' logs by a one-hot product, so 0 * -inf appears."""
    hot = (torch.arange(logits.shape[1]) == target[:, None]).float()
    return (-(logits.float().softmax(1).log() * hot).sum(1)).to(logits.dtype)


def cross_entropy_shift_by_target(logits, target):
    """Shifts by the target logit in place of the maximum."""
    f = logits.float()
    return (f - _pick(f, target)).exp().sum(1).log().to(logits.dtype)


def cross_entropy_odd_class(logits, target):
    """Sums classes in pairs, and misses a final odd class."""
    s, n = _shifted(logits), logits.shape[1]
    return (_sum(s[:, : max(n - n % 2, 1)].exp()).log() - _pick(s, target))[:, 0].to(logits.dtype)


def cross_entropy_narrow_probability(logits, target):
    """Keeps the target's probability in the dtype before the log."""
    p = _via(_pick(logits.float().softmax(1), target), logits.dtype)
    return (-p.log())[:, 0].to(logits.dtype)


def cross_entropy_finite_first_max(logits, target):
    """The maximum starts at -1e4."""
    s = logits.float() - _max(logits.float()).clamp(min=-1e4)
    return (_sum(s.exp()).log() - _pick(s, target))[:, 0].to(logits.dtype)


def matmul_narrow_accumulator(a, b):
    """Rounds the accumulator to the dtype after each step of 64."""
    acc = 0.0
    for s, t in zip(a.float().split(64, 1), b.float().split(64)):
        acc = _via(acc + s @ t, a.dtype)
    return acc.to(a.dtype)


def matmul_narrow_split_k(a, b):
    """Splits K in two from 512 up, and stores the partial results in the dtype."""
    splits = 2 if a.shape[1] >= 512 else 1
    pairs = zip(a.float().chunk(splits, 1), b.float().chunk(splits))
    return sum(_via(s @ t, a.dtype) for s, t in pairs).to(a.dtype)


def matmul_tf32(a, b):
    """Rounds the operands to TF32."""
    return (_tf32(a) @ _tf32(b)).to(a.dtype)


def matmul_half_operands(a, b):
    """Loads every dtype as float16."""
    return (a.half().float() @ b.half().float()).to(a.dtype)


def matmul_split_remainder(a, b):
    """Splits K in four from 1024 up, and drops the remainder."""
    k = a.shape[1]
    end = k - k % 4 if k >= 1024 else k
    return (a[:, :end].float() @ b[:end].float()).to(a.dtype)


def matmul_clamped_tail(a, b):
    """Clamps indices in the last step of 8 along K in place of masking them."""
    k = a.shape[1]
    index = torch.arange(k + -k % 8).clamp(max=k - 1)
    return (a.float()[:, index] @ b.float()[index]).to(a.dtype)


def matmul_flushes_subnormals(a, b):
    """Flushes subnormal operands to zero."""
    tiny = torch.finfo(a.dtype).tiny
    f, g = (t.float().masked_fill(t.abs() < tiny, 0) for t in (a, b))
    return (f @ g).to(a.dtype)


def matmul_saturating_accumulator(a, b):
    """Clamps the accumulator to the dtype's range after each step of 32."""
    top, acc = torch.finfo(a.dtype).max, 0.0
    for s, t in zip(a.float().split(32, 1), b.float().split(32)):
        acc = (acc + s @ t).clamp(-top, top)
    return acc.to(a.dtype)


def matmul_partial_group(a, b):
    """Grouped ordering of 8 tiles of 64 rows never visits a short group after a full one."""
    out = (a.float() @ b.float()).to(a.dtype)
    tiles = -(-a.shape[0] // 64)
    if tiles > 8:
        out[tiles // 8 * 512 :] = 0
    return out


def matmul_two_term_split(a, b):
    """Splits operands into two bfloat16 terms and forgets one cross product."""
    ah, bh = _via(a, torch.bfloat16), _via(b, torch.bfloat16)
    return (ah @ bh + _via(a.float() - ah, torch.bfloat16) @ bh).to(a.dtype)


def attention_narrow_scores(q, k, v):
    """Rounds the scaled scores to the dtype."""
    return _attend(_via(_scores(q, k), q.dtype), v)


def attention_narrow_scaled_query(q, k, v):
    """Rounds the query to the dtype after scaling it."""
    return _attend(_via(q.float() * q.shape[1] ** -0.5, q.dtype) @ k.float().T, v)


def attention_padded_scale(q, k, v):
    """Scales by the width rounded up to a multiple of 8."""
    d = q.shape[1]
    return _attend(q.float() @ k.float().T * (d + -d % 8) ** -0.5, v)


def attention_unmasked_padding(q, k, v):
    """Zero keys that pad the last tile of 16 take part in the softmax."""
    pad = (0, 0, 0, -len(k) % 16)
    return _attend(_scores(q, F.pad(k, pad)), F.pad(v, pad))


def attention_max_from_zero(q, k, v):
    """The running maximum starts at 0."""
    s = _scores(q, k)
    p = (s - _max(s).clamp(min=0)).exp()
    return (p @ v.float() / _sum(p)).to(q.dtype)


def attention_narrow_accumulator(q, k, v):
    """Keeps the unnormalised output in the dtype between tiles of 32 keys."""
    p, acc = _shifted(_scores(q, k)).exp(), 0.0
    for pt, vt in zip(p.split(32, 1), v.float().split(32)):
        acc = _via(acc + pt @ vt, q.dtype)
    return (acc / _sum(p)).to(q.dtype)


def attention_splits_by_sum_only(q, k, v):
    """Merges splits of 512 keys without bringing them to a common maximum."""
    p = torch.cat([_shifted(s).exp() for s in _scores(q, k).split(512, 1)], 1)
    return (p @ v.float() / _sum(p)).to(q.dtype)


def attention_lazy_rescale(q, k, v):
    """Skips the output's rescaling, but not the sum's, when the maximum rises by under 0.05."""
    scores = _scores(q, k)
    m, total, acc = _max(scores[:, :128]), 0.0, 0.0
    for s, vt in zip(scores.split(128, 1), v.float().split(128)):
        new = torch.maximum(m, _max(s))
        p, alpha = (s - new).exp(), (m - new).exp()
        total = total * alpha + _sum(p)
        acc = acc * torch.where(new - m < 0.05, 1.0, alpha) + p @ vt
        m = new
    return (acc / total).to(q.dtype)


def attention_unscaled_max(q, k, v):
    """Subtracts the maximum of the unscaled scores from the scaled ones."""
    raw = q.float() @ k.float().T
    p = (raw * q.shape[1] ** -0.5 - _max(raw)).exp()
    return (p @ v.float() / _sum(p)).to(q.dtype)


def attention_capped_width(q, k, v):
    """The dot products cover only the first 256 of the width."""
    return _attend(q[:, :256].float() @ k[:, :256].float().T * q.shape[1] ** -0.5, v)


def attention_soft_cap(q, k, v):
    """A tanh cap of 50 on the scores is left switched on."""
    return _attend(50 * (_scores(q, k) / 50).tanh(), v)


def causal_additive_mask(q, k, v):
    """Masks by adding -1e4, which large future scores overcome."""
    return _attend(_scores(q, k) - 1e4 * _future(len(q)).float(), v)


def causal_max_before_mask(q, k, v):
    """Takes the maximum before masking, so a large future score underflows the row."""
    p = _shifted(_scores(q, k)).exp().masked_fill(_future(len(q)), 0)
    return (p @ v.float() / _sum(p)).to(q.dtype)


def causal_leak_at_tile_edge(q, k, v):
    """The last query of each block of 128 also sees the next key."""
    i = torch.arange(len(q))
    return _attend(_scores(q, k).masked_fill(i > (i + (i % 128 == 127))[:, None], -INF), v)


def causal_short_key_loop(q, k, v):
    """The key loop ends before a diagonal tile of 64 that holds a single key."""
    s, n = _causal_scores(q, k), len(q)
    if n > 1 and n % 64 == 1:
        s[:, -1] = -INF
    return _attend(s, v)


def causal_leftover_window(q, k, v):
    """A sliding window of 1024 keys is left switched on."""
    i = torch.arange(len(q))
    return _attend(_causal_scores(q, k).masked_fill(i[:, None] - i >= 1024, -INF), v)


def causal_float_positions(q, k, v):
    """Compares positions in the dtype, where neighbours become equal."""
    i = torch.arange(len(q)).to(q.dtype)
    return _attend(_scores(q, k).masked_fill(i > i[:, None], -INF), v)


def causal_narrow_logsumexp(q, k, v):
    """Keeps each row's logsumexp in the dtype between the two passes."""
    s = _causal_scores(q, k)
    return ((s - _via(s.logsumexp(1, keepdim=True), q.dtype)).exp() @ v.float()).to(q.dtype)


def causal_tf32_scores(q, k, v):
    """Rounds queries and keys to TF32."""
    return _attend(_causal_scores(_tf32(q), _tf32(k)), v)


def causal_floored_exponent(q, k, v):
    """Floors the exponent at -20 after masking, so future keys keep a small weight."""
    p = _shifted(_causal_scores(q, k)).clamp(min=-20).exp()
    return (p @ v.float() / _sum(p)).to(q.dtype)


def causal_sum_from_one(q, k, v):
    """The running sum starts at 1 and the running maximum at -30, so the 1 can survive."""
    s = _causal_scores(q, k)
    m = _max(s).clamp(min=-30)
    p = (s - m).exp()
    return (p @ v.float() / (_sum(p) + (-30 - m).exp())).to(q.dtype)


def causal_narrow_raw_scores(q, k, v):
    """Stores q k^T in the dtype before scaling it."""
    s = _via(q.float() @ k.float().T, q.dtype) * q.shape[1] ** -0.5
    return _attend(s.masked_fill(_future(len(q)), -INF), v)


ALL = ("float32", "float16", "bfloat16")

KERNELS = [
    ("rmsnorm", rmsnorm_eps_outside, ALL),
    ("rmsnorm", rmsnorm_fixed_eps, ALL),
    ("rmsnorm", rmsnorm_eps_as_floor, ALL),
    ("rmsnorm", rmsnorm_narrow_square, ("float16",)),
    ("rmsnorm", rmsnorm_narrow_lanes, ("float16", "bfloat16")),
    ("rmsnorm", rmsnorm_padded_count, ALL),
    ("rmsnorm", rmsnorm_vector_tail, ALL),
    ("rmsnorm", rmsnorm_narrow_scale, ("float16",)),
    ("rmsnorm", rmsnorm_weight_first, ("float16",)),
    ("rmsnorm", rmsnorm_sixteen_warps, ALL),
    ("rmsnorm", rmsnorm_stale_accumulator, ALL),
    ("rmsnorm", rmsnorm_fast_rsqrt, ("float32",)),
    ("layernorm", layernorm_raw_moments, ALL),
    ("layernorm", layernorm_unbiased, ALL),
    ("layernorm", layernorm_eps_outside, ALL),
    ("layernorm", layernorm_padding_in_variance, ALL),
    ("layernorm", layernorm_narrow_mean, ("float16", "bfloat16")),
    ("layernorm", layernorm_no_cross_term, ALL),
    ("layernorm", layernorm_mean_of_means, ALL),
    ("layernorm", layernorm_narrow_variance, ("float16",)),
    ("layernorm", layernorm_uncentred_variance, ALL),
    ("layernorm", layernorm_tail_without_bias, ALL),
    ("layernorm", layernorm_narrow_fused_affine, ("float16", "bfloat16")),
    ("layernorm", layernorm_eps_before_division, ALL),
    ("layernorm", layernorm_weight_offset, ALL),
    ("softmax", softmax_no_max, ALL),
    ("softmax", softmax_max_from_zero, ALL),
    ("softmax", softmax_first_tile_max, ALL),
    ("softmax", softmax_finite_padding, ALL),
    ("softmax", softmax_no_rescale, ALL),
    ("softmax", softmax_narrow_shift, ("float16", "bfloat16")),
    ("softmax", softmax_guarded_sum, ("float32",)),
    ("softmax", softmax_clamped_input, ALL),
    ("softmax", softmax_narrow_running_sum, ("float16", "bfloat16")),
    ("softmax", softmax_short_log2e, ALL),
    ("softmax", softmax_ignores_strides, ALL),
    ("log_softmax", log_softmax_log_of_softmax, ALL),
    ("log_softmax", log_softmax_narrow_logsumexp, ("float16", "bfloat16")),
    ("log_softmax", log_softmax_clamped_shift, ALL),
    ("log_softmax", log_softmax_zero_padding, ALL),
    ("log_softmax", log_softmax_absolute_max, ALL),
    ("log_softmax", log_softmax_skips_small_terms, ALL),
    ("log_softmax", log_softmax_half_warp_max, ALL),
    ("log_softmax", log_softmax_overlapping_tail, ALL),
    ("gelu", gelu_tanh, ALL),
    ("gelu", gelu_sigmoid, ALL),
    ("gelu", gelu_narrow_erf, ("float16", "bfloat16")),
    ("gelu", gelu_short_constant, ("float32",)),
    ("gelu", gelu_early_saturation, ALL),
    ("gelu", gelu_clamped_argument, ALL),
    ("gelu", gelu_halves_last, ALL),
    ("gelu", gelu_three_term_erf, ("float32", "float16")),
    ("gelu", gelu_odd_element, ALL),
    ("silu", silu_exp_ratio, ALL),
    ("silu", silu_narrow_exp, ("float16",)),
    ("silu", silu_clamped_gate, ALL),
    ("silu", silu_narrow_tanh, ALL),
    ("silu", silu_through_half, ("float32", "bfloat16")),
    ("silu", silu_early_identity, ("float32", "float16")),
    ("silu", silu_capped_grid, ALL),
    ("cross_entropy", cross_entropy_floored_probability, ALL),
    ("cross_entropy", cross_entropy_narrow_logsumexp, ("float16", "bfloat16")),
    ("cross_entropy", cross_entropy_ignores_class_zero, ALL),
    ("cross_entropy", cross_entropy_shard_boundary, ALL),
    ("cross_entropy", cross_entropy_float_target, ("float16", "bfloat16")),
    ("cross_entropy", cross_entropy_mask_by_product, ALL),
    ("cross_entropy", cross_entropy_shift_by_target, ALL),
    ("cross_entropy", cross_entropy_odd_class, ALL),
    ("cross_entropy", cross_entropy_narrow_probability, ALL),
    ("cross_entropy", cross_entropy_finite_first_max, ALL),
    ("matmul", matmul_narrow_accumulator, ("float16", "bfloat16")),
    ("matmul", matmul_narrow_split_k, ("float16", "bfloat16")),
    ("matmul", matmul_tf32, ("float32",)),
    ("matmul", matmul_half_operands, ("float32", "bfloat16")),
    ("matmul", matmul_split_remainder, ALL),
    ("matmul", matmul_clamped_tail, ALL),
    ("matmul", matmul_flushes_subnormals, ("float16",)),
    ("matmul", matmul_saturating_accumulator, ("float16",)),
    ("matmul", matmul_partial_group, ALL),
    ("matmul", matmul_two_term_split, ("float32", "float16")),
    ("attention", attention_narrow_scores, ("float16", "bfloat16")),
    ("attention", attention_narrow_scaled_query, ("float16", "bfloat16")),
    ("attention", attention_padded_scale, ALL),
    ("attention", attention_unmasked_padding, ALL),
    ("attention", attention_max_from_zero, ALL),
    ("attention", attention_narrow_accumulator, ("float16",)),
    ("attention", attention_splits_by_sum_only, ALL),
    ("attention", attention_lazy_rescale, ALL),
    ("attention", attention_unscaled_max, ALL),
    ("attention", attention_capped_width, ALL),
    ("attention", attention_soft_cap, ALL),
    ("causal_attention", causal_additive_mask, ALL),
    ("causal_attention", causal_max_before_mask, ALL),
    ("causal_attention", causal_leak_at_tile_edge, ALL),
    ("causal_attention", causal_short_key_loop, ALL),
    ("causal_attention", causal_leftover_window, ALL),
    ("causal_attention", causal_float_positions, ("bfloat16",)),
    ("causal_attention", causal_narrow_logsumexp, ("float16", "bfloat16")),
    ("causal_attention", causal_tf32_scores, ("float32",)),
    ("causal_attention", causal_floored_exponent, ALL),
    ("causal_attention", causal_sum_from_one, ALL),
    ("causal_attention", causal_narrow_raw_scores, ("float16", "bfloat16")),
]
