"""Thirty PyTorch references, each with one sound kernel and three wrong ones.

A problem's four kernels share one body, whose first argument `bug` switches on
at most one mistake. Bodies marked @by_hand return (output, backward) and run in
a torch.autograd.Function; the others are differentiated by autograd. Inputs are
widened to float32 on the way in and the output is rounded once on the way out.
"""
import inspect
import math

import torch
import torch.nn.functional as F

F32, BF16 = torch.float32, torch.bfloat16
INF = float("inf")


class Fused(torch.autograd.Function):
    @staticmethod
    def forward(ctx, body, bug, *args):
        out, ctx.back = body(bug, *(a.detach() for a in args))
        ctx.shapes = [a.shape for a in args]
        return out.clone()

    @staticmethod
    def backward(ctx, g):
        grads = zip(ctx.back(g), ctx.shapes)
        return (None, None, *(d if d is None else d.sum_to_size(s) for d, s in grads))


def by_hand(body):
    return lambda bug, *args: Fused.apply(body, bug, *args)


def kernels(reference, body, **mistakes):
    """Make the sound kernel and one kernel for each named mistake."""

    def make(bug, doc):
        def kernel(*args):
            dtype = next(a.dtype for a in args if a.is_floating_point())
            wide = torch.promote_types(dtype, F32)
            return body(bug, *(a.to(wide) if a.is_floating_point() else a for a in args)).to(dtype)

        kernel.__name__ = kernel.__qualname__ = f"{reference.__name__}_{bug or 'right'}"
        kernel.__doc__ = doc
        kernel.__signature__ = inspect.signature(reference)
        return kernel

    return dict(right=make(None, "Sound."), wrong=[make(b, d) for b, d in mistakes.items()])


class Draw:
    def __init__(self, seed, dtype=F32):
        self.gen, self.dtype = torch.Generator().manual_seed(seed), dtype

    def __call__(self, *shape, scale=1.0, mean=0.0):
        return (torch.randn(shape, generator=self.gen) * scale + mean).to(self.dtype)

    def unit(self, *shape):
        return torch.rand(shape, generator=self.gen).to(self.dtype)

    def ints(self, high, *shape):
        return torch.randint(high, shape, generator=self.gen)

    def mask(self, p, *shape):
        return torch.rand(shape, generator=self.gen) < p


def seeded(seed, dtype, draw):
    def examples():
        return draw(Draw(seed, dtype))

    return examples


def tiles(n, size):
    return [slice(i, min(i + size, n)) for i in range(0, n, size)]


def rowsum(x):
    return x.sum(-1, keepdim=True)


def rowmax(x):
    return x.amax(-1, keepdim=True)


def log_probs(z):
    z = z - rowmax(z).detach()
    return z - rowsum(z.exp()).log()


def centre(x):
    """Subtract the row mean, with a second pass for what rounding left."""
    x = x - x.mean(-1, keepdim=True)
    return x - x.mean(-1, keepdim=True)


def norm_backward(d, xhat, rstd):
    return rstd * (centre(d) - xhat * (d * xhat).mean(-1, keepdim=True))


def silu_slope(z):
    return torch.sigmoid(z) * (1 + z * torch.sigmoid(-z))


def with_gradient_of(value, other):
    return value.detach() + (other - other.detach())


# ---------------------------------------------------------------- activations

def bias_gelu(x, b):
    return F.gelu(x + b)


@by_hand
def _bias_gelu(bug, x, b):
    z = x if bug == "late_bias" else x + b
    cdf = 0.5 * torch.erfc(-z * math.sqrt(0.5))
    if bug == "tanh_form":
        cdf = 0.5 * (1 + torch.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3)))

    def back(g):
        c = 0.4 if bug == "short_constant" else 1 / math.sqrt(2 * math.pi)
        d = g * (cdf + z * c * torch.exp(-0.5 * z * z))
        return d, g if bug == "late_bias" else d

    return z * cdf + b if bug == "late_bias" else z * cdf, back


BIAS_GELU = kernels(
    bias_gelu, _bias_gelu,
    late_bias="Adds the bias after the activation.",
    tanh_form="Uses the tanh approximation where the exact GELU is asked for.",
    short_constant="Backward writes 1/sqrt(2 pi) as 0.4.")


def swiglu(gate, up):
    return F.silu(gate) * up


@by_hand
def _swiglu(bug, gate, up):
    a, b = (up, gate) if bug == "swapped" else (gate, up)
    if bug == "clamped":
        a = a.clamp(max=7.0)
    s = torch.sigmoid(a)

    def back(g):
        da, db = g * b * (s if bug == "half_product_rule" else silu_slope(a)), g * a * s
        return (db, da) if bug == "swapped" else (da, db)

    return a * s * b, back


SWIGLU = kernels(
    swiglu, _swiglu,
    swapped="Swaps the gate and the up projection.",
    clamped="Keeps another model's clamp of the gate at 7.",
    half_product_rule="Backward takes sigmoid(x) for the slope of SiLU.")


def mish(x):
    return x * torch.tanh(F.softplus(x))


@by_hand
def _mish(bug, x):
    if bug == "overflow":
        e = x.exp()
        t = e * (e + 2) / (e * (e + 2) + 2)
    else:
        sp = x.clamp(min=0) + torch.log1p(torch.exp(-x.abs()))
        t = torch.tanh(torch.where(x > 2, x, sp) if bug == "low_threshold" else sp)

    def back(g):
        slope = 1 - t if bug == "no_square" else (1 - t) * (1 + t)
        return (g * (t + x * slope * torch.sigmoid(x)),)

    return x * t, back


MISH = kernels(
    mish, _mish,
    overflow="Uses the rational form in exp(x) unguarded: NaN above about 44.",
    low_threshold="Softplus turns linear at 2 instead of 20.",
    no_square="Backward takes 1 - t for the slope of tanh.")


# ---------------------------------------------------------------------- norms

def rms_norm(x, w):
    return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-5) * w


@by_hand
def _rms_norm(bug, x, w):
    n = x.shape[-1]
    ms = sum(rowsum(x[..., t] ** 2) for t in tiles(n, 32))
    ms = ms / (32 * math.ceil(n / 32) if bug == "padded_count" else n)
    r = 1 / (ms.sqrt() + 1e-5) if bug == "eps_outside" else torch.rsqrt(ms + 1e-5)
    xhat = x * r

    def back(g):
        d = (g * w).sum_to_size(x.shape)
        dot = (g if bug == "no_weight_in_dot" else g * w).sum_to_size(x.shape) * xhat
        return r * (d - xhat * rowsum(dot) / n), g * xhat

    return xhat * w, back


RMS_NORM = kernels(
    rms_norm, _rms_norm,
    eps_outside="Adds epsilon outside the square root.",
    padded_count="Divides by the width rounded up to the tile.",
    no_weight_in_dot="Backward leaves the weight out of the projection term.")


def add_layer_norm(x, residual, w, b):
    h = x + residual
    return F.layer_norm(h, h.shape[-1:], w, b, 1e-5)


@by_hand
def _add_layer_norm(bug, x, residual, w, b):
    h = x + residual
    c = centre(h)
    var = (c * c).mean(-1, keepdim=True)
    if bug == "one_pass":
        var = (h * h).mean(-1, keepdim=True) - h.mean(-1, keepdim=True) ** 2
    if bug == "bessel":
        var = rowsum(c * c) / max(h.shape[-1] - 1, 1)
    r = torch.rsqrt(var + 1e-5)
    xhat = c * r

    def back(g):
        dh = norm_backward(g * w, xhat, r)
        dw = (g * xhat).reshape(-1, h.shape[-1])
        parts = [dw[t].sum(0) for t in tiles(len(dw), 16)]
        return dh, dh, parts[-1] if bug == "dw_overwritten" else sum(parts), g

    return xhat * w + b, back


ADD_LAYER_NORM = kernels(
    add_layer_norm, _add_layer_norm,
    one_pass="Variance as E[x^2] - E[x]^2, which cancels under an offset.",
    bessel="Divides the variance by n - 1.",
    dw_overwritten="Each block of 16 rows overwrites the weight gradient instead of adding to it.")


def group_norm_silu(x, w, b):
    return F.silu(F.group_norm(x, 4, w, b, 1e-5))


@by_hand
def _group_norm_silu(bug, x, w, b):
    rows = (len(x), x.shape[1] if bug == "per_channel" else 4, -1)
    chan = (-1,) + (1,) * (x.dim() - 2)
    c = centre(x.reshape(rows))
    r = torch.rsqrt((c * c).mean(-1, keepdim=True) + (1e-6 if bug == "other_eps" else 1e-5))
    xhat = (c * r).reshape(x.shape)
    z = xhat * w.reshape(chan) + b.reshape(chan)

    def back(g):
        dz = g * silu_slope(z)
        dx = norm_backward((dz * w.reshape(chan)).reshape(rows), c * r, r)
        dims = [0, *range(2, x.dim())]
        return dx.reshape(x.shape), (dz * xhat).sum(dims), (g if bug == "early_db" else dz).sum(dims)

    return z * torch.sigmoid(z), back


GROUP_NORM_SILU = kernels(
    group_norm_silu, _group_norm_silu,
    per_channel="Takes statistics for each channel instead of each group.",
    other_eps="Uses epsilon 1e-6 instead of 1e-5.",
    early_db="Sums the bias gradient before passing through the activation.")


def l2_normalize(x):
    return F.normalize(x, dim=-1, eps=1e-6)


@by_hand
def _l2_normalize(bug, x):
    ss = sum(rowsum(x[..., t] ** 2) for t in tiles(x.shape[-1], 16))
    norm = ss.sqrt()
    d = norm.clamp(min=1e-6)
    if bug == "no_floor":
        d = norm
    if bug == "floor_on_square":
        d = ss.clamp(min=1e-6).sqrt()
    y = x / d

    def back(g):
        along = y * rowsum(g * (x if bug == "dot_with_input" else y))
        return ((g - along * (norm >= 1e-6)) / d,)

    return y, back


L2_NORMALIZE = kernels(
    l2_normalize, _l2_normalize,
    no_floor="Has no floor on the norm: NaN on a row of zeros.",
    floor_on_square="Puts the floor on the squared norm.",
    dot_with_input="Backward projects with the input instead of the unit vector.")


# -------------------------------------------------------------------- softmax

def scaled_softmax(x):
    return torch.softmax(x * 0.5, dim=-1)


@by_hand
def _scaled_softmax(bug, x):
    z = x * 0.5
    m = torch.full_like(z[..., :1], 0.0 if bug == "max_from_zero" else -INF)
    total = torch.zeros_like(m)
    for t in tiles(z.shape[-1], 32):
        new = torch.maximum(m, rowmax(z[..., t]))
        if bug != "no_rescale":
            total = total * (m - new).exp()
        total, m = total + rowsum((z[..., t] - new).exp()), new
    p = (z - m).exp() / total

    def back(g):
        dot = rowsum((g * p)[..., :128] if bug == "one_block_dot" else g * p)
        return (0.5 * p * (g - dot),)

    return p, back


SCALED_SOFTMAX = kernels(
    scaled_softmax, _scaled_softmax,
    no_rescale="Does not rescale the running sum when the maximum grows.",
    max_from_zero="Starts the running maximum at 0: very negative rows underflow.",
    one_block_dot="Backward assumes that a row fits in one block of 128.")


def softcap_log_softmax(x):
    return torch.log_softmax(30 * torch.tanh(x / 30), dim=-1)


@by_hand
def _softcap_log_softmax(bug, x):
    t = (x / 30).clamp(-1, 1) if bug == "hard_cap" else torch.tanh(x / 30)
    n = x.shape[-1]
    y = log_probs(F.pad(30 * t, (0, -n % 16), value=0.0 if bug == "zero_padding" else -INF))[..., :n]

    def back(g):
        d = g - y.exp() * rowsum(g)
        return (d if bug == "cap_skipped" else d * (1 - t) * (1 + t),)

    return y, back


SOFTCAP_LOG_SOFTMAX = kernels(
    softcap_log_softmax, _softcap_log_softmax,
    hard_cap="Clamps the logits instead of capping them with tanh.",
    zero_padding="Fills the lanes past the row's end with 0 instead of -inf.",
    cap_skipped="Backward leaves out the slope of the cap.")


# --------------------------------------------------------------------- losses

def smoothed_cross_entropy(logits, target):
    total = F.cross_entropy(logits, target, ignore_index=0, label_smoothing=0.1, reduction="sum")
    return total / (target != 0).sum().clamp(min=1)


@by_hand
def _smoothed_cross_entropy(bug, logits, target):
    lp, n = log_probs(logits), logits.shape[-1]
    keep = (target != 0)[:, None]
    hot = F.one_hot(target, n).to(lp.dtype)
    q = 0.9 * hot + (0.1 * (1 - hot) / max(n - 1, 1) if bug == "others_only" else 0.1 / n)
    count = len(target) if bug == "counts_ignored" else keep.sum().clamp(min=1)

    def back(g):
        return g * keep * (lp.exp() - (hot if bug == "unsmoothed" else q)) / count, None

    return -(rowsum(q * lp) * keep).sum() / count, back


SMOOTHED_CROSS_ENTROPY = kernels(
    smoothed_cross_entropy, _smoothed_cross_entropy,
    counts_ignored="Counts ignored rows in the mean.",
    others_only="Spreads the smoothing over the other n - 1 classes only.",
    unsmoothed="Backward uses the target without smoothing.")


def weighted_bce(logits, target, pos_weight):
    return -(pos_weight * target * F.logsigmoid(logits) + (1 - target) * F.logsigmoid(-logits)).mean(-1)


@by_hand
def _weighted_bce(bug, x, y, w):
    tail = torch.log1p(torch.exp(-x.abs()))
    pos, neg = (-x).clamp(min=0) + tail, x.clamp(min=0) + tail
    if bug == "clipped_probability":
        pos, neg = pos.clamp(max=-math.log(1e-7)), neg.clamp(max=-math.log(1e-7))
    loss = w * y * pos + (1 - y) * neg * (w if bug == "weights_both" else 1)

    def back(g):
        g = g[..., None].expand(loss.shape) / loss.shape[-1]
        dx = (1 - y) * torch.sigmoid(x) - w * y * torch.sigmoid(-x)
        if bug == "slope_at_zero":
            dx = torch.where(x == 0, 0.0, dx)
        return g * dx, g * (w * pos - neg), g * y * pos

    return loss.mean(-1), back


WEIGHTED_BCE = kernels(
    weighted_bce, _weighted_bce,
    weights_both="Applies the positive weight to the negative term too.",
    clipped_probability="Clips probabilities at 1e-7, so the loss saturates near 16.",
    slope_at_zero="Backward branches on x > 0 and x < 0, and gives 0 at a logit of exactly 0.")


def distill_kl(student, teacher):
    s, t = torch.log_softmax(student / 2, -1), torch.log_softmax(teacher / 2, -1)
    return 4 * (t.exp() * (t - s)).sum(-1).mean()


def _distill_kl(bug, student, teacher):
    s, t = log_probs(student * 0.5), log_probs(teacher * 0.5)
    if bug == "reversed":
        s, t = t, s
    p = t.exp()
    if bug == "log_of_probability":
        t = p.log()
    terms = (p.detach() if bug == "constant_weights" else p) * (t - s)
    rows = sum(terms[..., k].sum(-1) for k in tiles(terms.shape[-1], 16))
    return rows.sum() * (4 / rows.numel())


DISTILL_KL = kernels(
    distill_kl, _distill_kl,
    reversed="Computes the divergence in the other direction.",
    log_of_probability="Takes the log of the teacher's probability: NaN once that underflows.",
    constant_weights="Detaches the teacher's probabilities where they weight the terms.")


def huber_rows(pred, target):
    d = (pred - target).abs()
    return torch.where(d < 0.5, 0.5 * d * d, 0.5 * (d - 0.25)).sum(-1)


@by_hand
def _huber_rows(bug, pred, target):
    d = pred - target
    c = d.clamp(-0.5, 0.5)
    loss = c * (d - 0.5 * c)
    if bug == "smooth_l1":
        loss = loss / 0.5
    if bug == "tail_dropped":
        loss = loss[..., : loss.shape[-1] // 8 * 8]

    def back(g):
        e = g[..., None] * (d.clamp(max=0.5) if bug == "one_sided" else c)
        return e, -e

    return loss.sum(-1), back


HUBER_ROWS = kernels(
    huber_rows, _huber_rows,
    smooth_l1="Computes smooth L1, which is Huber divided by delta.",
    tail_dropped="Drops the cells after the last whole vector of 8.",
    one_sided="Backward clips the residual from above only.")


# ------------------------------------------------------------------ attention

def causal_attention(q, k, v):
    s = q @ k.transpose(-1, -2) / math.sqrt(q.shape[-1])
    future = torch.ones(s.shape[-2:], dtype=torch.bool, device=q.device).triu(1)
    return torch.softmax(s.masked_fill(future, -INF), -1) @ v


@by_hand
def _causal_attention(bug, q, k, v):
    scale = q.shape[-1] ** -0.5
    i, j = torch.arange(q.shape[-2], device=q.device)[:, None], torch.arange(k.shape[-2], device=q.device)
    blocks = tiles(k.shape[-2], 8)

    def scores(t):
        s = q @ k[..., t, :].mT * scale
        return s.masked_fill(j[t] > i, -1e4 if bug == "finite_mask" else -INF)

    m, total, acc = q.new_tensor(-INF), 0.0, 0.0
    for t in blocks:
        s = scores(t)
        new = torch.maximum(m, rowmax(s))
        p, fade = (s - new).exp(), (m - new).exp()
        total = total * fade + rowsum(p)
        acc = (acc if bug == "stale_accumulator" else acc * fade) + p @ v[..., t, :]
        m = new

    def back(g):
        ps = [(scores(t) - m).exp() / total for t in blocks]
        dps = [g @ v[..., t, :].mT for t in blocks]
        delta = sum(rowsum(p * dp) for p, dp in zip(ps, dps))
        dq, dk, dv = 0.0, [], []
        for t, p, dp in zip(blocks, ps, dps):
            ds = p * ((dp - (rowsum(p * dp) if bug == "local_delta" else delta)) * scale)
            dq = dq + ds @ k[..., t, :]
            dk.append(ds.mT @ q)
            dv.append(p.mT @ g)
        return dq, torch.cat(dk, -2), torch.cat(dv, -2)

    return acc / total, back


CAUSAL_ATTENTION = kernels(
    causal_attention, _causal_attention,
    stale_accumulator="Does not rescale the output accumulator when the maximum grows.",
    finite_mask="Masks with -1e4, so the future leaks in when scores are very negative.",
    local_delta="Backward sums p * dp over the current key block only.")


def grouped_attention(q, k, v, keep):
    group = q.shape[1] // k.shape[1]
    k, v = k.repeat_interleave(group, 1), v.repeat_interleave(group, 1)
    s = q @ k.transpose(-1, -2) / math.sqrt(q.shape[-1])
    s = s.masked_fill(~keep[:, None, None, :], torch.finfo(torch.bfloat16).min)
    return torch.softmax(s, -1) @ v


def _grouped_attention(bug, q, k, v, keep):
    group = q.shape[1] // k.shape[1]
    if group == 0:  # fewer query heads than key heads: the reference's output is empty
        return grouped_attention(q, k, v, keep)
    heads = []
    for h in range(max(q.shape[1], v.shape[1] * group)):
        kv = h % k.shape[1] if bug == "round_robin" else h // group
        kh, vh = k[:, kv % k.shape[1]], v[:, kv % v.shape[1]]
        if bug == "first_head_only" and h % group:
            kh = kh.detach()
        s = q[:, h % q.shape[1]] @ kh.mT * q.shape[-1] ** -0.5
        mask = keep[:1] if bug == "first_mask" else keep
        s = torch.where(mask[:, None, :], s, torch.finfo(BF16).min)
        e = (s - rowmax(s).detach()).exp()
        heads.append((e / rowsum(e)) @ vh)
    return torch.stack(heads, 1)


GROUPED_ATTENTION = kernels(
    grouped_attention, _grouped_attention,
    round_robin="Maps query heads to key heads by remainder instead of quotient.",
    first_mask="Uses the first sequence's padding mask for the whole batch.",
    first_head_only="The key gradient comes from the first query head of each group only.")


def angles(n, half):
    return torch.arange(n)[:, None] * 10000.0 ** (-torch.arange(half) / half)


def rotary(x, cos, sin):
    a, b = x.chunk(2, dim=-1)
    return torch.cat([a * cos - b * sin, b * cos + a * sin], dim=-1)


@by_hand
def _rotary(bug, x, cos, sin):
    half = (x.shape[-1] + 1) // 2
    a, b = x[..., :half], x[..., half:]
    if bug == "interleaved":
        a, b = x[..., 0::2], x[..., 1::2]
    lo = a * cos - b * sin
    hi = b * cos + (lo if bug == "in_place" else a) * sin

    def back(g):
        u, w = g[..., : lo.shape[-1]], g[..., lo.shape[-1] :]
        s = -sin if bug == "same_direction" else sin
        da = (u * cos).sum_to_size(a.shape) + (w * s).sum_to_size(a.shape)
        db = (w * cos).sum_to_size(b.shape) - (u * s).sum_to_size(b.shape)
        dcos = (u * a).sum_to_size(cos.shape) + (w * b).sum_to_size(cos.shape)
        dsin = (w * a).sum_to_size(sin.shape) - (u * b).sum_to_size(sin.shape)
        return torch.cat([da, db], -1), dcos, dsin

    return torch.cat([lo, hi], -1), back


ROTARY = kernels(
    rotary, _rotary,
    interleaved="Reads neighbouring cells as pairs instead of the two halves.",
    in_place="The second half reads the first half after it was overwritten.",
    same_direction="Backward rotates forwards instead of backwards.")


def window_alibi_attention(q, k, v, slopes):
    pos = torch.arange(q.shape[-2], device=q.device)
    back = pos[:, None] - pos[None, :]
    s = q @ k.transpose(-1, -2) / math.sqrt(q.shape[-1]) - slopes[:, None, None] * back
    return torch.softmax(s.masked_fill((back < 0) | (back >= 6), -INF), -1) @ v


def _window_alibi_attention(bug, q, k, v, slopes):
    n, scale = q.shape[-2], q.shape[-1] ** -0.5
    if n == 1:  # a lone query broadcasts over every key at distance 0
        return log_probs(q @ k.mT * scale - slopes[:, None, None] * 0).exp() @ v
    k = k.expand(*k.shape[:-2], n, -1)
    pos, width, out = torch.arange(n, device=q.device), 7 if bug == "wide_window" else 6, []
    for t in tiles(n, 8):
        keys = slice(max(t.start - width + 1, 0), t.stop)
        back = pos[t, None] - pos[keys]
        bias = slopes[:, None, None] * back
        s = q[..., t, :] @ k[..., keys, :].mT * scale - (bias * scale if bug == "scaled_bias" else bias)
        vt = v[..., keys, :]
        if bug == "halo_gradient":
            vt = torch.where((pos[keys] < t.start)[:, None], vt.detach(), vt)
        e = s.masked_fill((back < 0) | (back >= width), -INF)
        e = (e - rowmax(e).detach()).exp()
        out.append((e / rowsum(e)) @ vt)
    return torch.cat(out, -2)


WINDOW_ALIBI_ATTENTION = kernels(
    window_alibi_attention, _window_alibi_attention,
    wide_window="The window is one key too wide.",
    scaled_bias="Scales the position bias along with the scores.",
    halo_gradient="Values loaded from the previous tile get no gradient from this one.")


# --------------------------------------------------------------- convolutions

def strided_conv2d(x, w, b):
    return F.conv2d(x, w, b, stride=2, padding=1)


@by_hand
def _strided_conv2d(bug, x, w, b):
    xp = F.pad(x, (1, 1, 1, 1), mode="replicate" if bug == "clamped_edge" else "constant")
    size = w.shape[2:]
    oh, ow = ((n - k) // 2 + 1 for n, k in zip(xp.shape[2:], size))
    cols = F.unfold(xp, size, stride=2)
    mat = (w.transpose(2, 3) if bug == "taps_transposed" else w).flatten(1)

    def back(g):
        g = g.flatten(2)
        dcols = (w.flip(2, 3).flatten(1) if bug == "flipped_taps" else mat).T @ g
        dx = F.fold(dcols, xp.shape[2:], size, stride=2)[..., 1:-1, 1:-1]
        return dx, (g @ cols.mT).sum(0).reshape(w.shape), g.sum((0, 2))

    return (mat @ cols + b[:, None]).reshape(len(x), -1, oh, ow), back


STRIDED_CONV2D = kernels(
    strided_conv2d, _strided_conv2d,
    clamped_edge="Clamps indices at the border instead of reading zeros.",
    taps_transposed="Swaps the filter's rows and columns.",
    flipped_taps="The input gradient flips the filter although it scatters.")


def causal_depthwise_conv(x, w, b):
    return F.silu(F.conv1d(F.pad(x, (w.shape[-1] - 1, 0)), w[:, None, :], b, groups=x.shape[1]))


@by_hand
def _causal_depthwise_conv(bug, x, w, b):
    n, taps, mult = x.shape[-1], w.shape[-1], len(w) // x.shape[1]
    xp = F.pad(x.repeat_interleave(mult, 1), (taps - 1, 0))
    f, pos = w.flip(-1) if bug == "reversed_taps" else w, torch.arange(n, device=x.device)
    z = b[:, None]
    for j in range(taps):
        piece = xp[..., j : j + n]
        if bug == "no_halo":
            piece = piece * (pos % 32 >= taps - 1 - j)
        z = z + piece * f[:, j, None]

    def back(g):
        dz, dxp = g * silu_slope(z - b[:, None] if bug == "recomputed_without_bias" else z), torch.zeros_like(xp)
        for j in range(taps):
            dxp[..., j : j + n] += dz * f[:, j, None]
        dw = torch.stack([(dz * xp[..., j : j + n]).sum((0, 2)) for j in range(taps)], -1)
        return dxp[..., taps - 1 :].unflatten(1, (-1, mult)).sum(2), dw, dz.sum((0, 2))

    return z * torch.sigmoid(z), back


CAUSAL_DEPTHWISE_CONV = kernels(
    causal_depthwise_conv, _causal_depthwise_conv,
    reversed_taps="Applies the taps in reverse order.",
    no_halo="Each chunk of 32 steps starts from zeros instead of the steps before it.",
    recomputed_without_bias="Backward recomputes the pre-activation without the bias.")


def transposed_conv1d(x, w, b):
    return F.conv_transpose1d(x, w, b, stride=2, padding=1)


def _transposed_conv1d(bug, x, w, b):
    n, taps = x.shape[-1], w.shape[-1]
    full = x.new_zeros(len(x), w.shape[1], 2 * (n - 1) + taps)
    for j in range(taps):
        src = x
        if bug == "last_step_lost":
            src = torch.cat([x[..., :-1], x[..., -1:].detach()], -1) if j == taps - 2 else x
        part, at = w[:, :, j].T @ src, slice(j, j + 2 * n - 1, 2)
        full[..., at] = part if bug == "overwrites" else full[..., at] + part
    return (full[..., :-2] if bug == "cropped_at_end" else full[..., 1:-1]) + b[:, None]


TRANSPOSED_CONV1D = kernels(
    transposed_conv1d, _transposed_conv1d,
    overwrites="Overlapping taps overwrite each other instead of adding.",
    cropped_at_end="Crops all the padding from the end.",
    last_step_lost="The input gradient's bound is one short and misses the last output cell.")


def grouped_dilated_conv1d(x, w):
    return F.conv1d(x, w, padding=2, dilation=2, groups=2)


def _grouped_dilated_conv1d(bug, x, w):
    xp, taps = F.pad(x, (2, 2)), w.shape[-1]
    n = xp.shape[-1] - 2 * (taps - 1)
    xg = xp.unflatten(1, (-1, 2)).transpose(1, 2) if bug == "strided_groups" else xp.unflatten(1, (2, -1))
    wg, out = w.unflatten(0, (2, -1)), 0.0
    if bug == "half_operands":
        xg, wg = xg.half().to(x.dtype), wg.half().to(x.dtype)
    for j in range(taps):
        piece, tap = xg[..., 2 * j : 2 * j + n], wg[..., j]
        if bug == "undilated_dw":
            part = with_gradient_of(tap @ piece, tap.detach() @ piece + tap @ xg[..., j : j + n].detach())
        else:
            part = tap @ piece
        out = out + part
    return out.flatten(1, 2)


GROUPED_DILATED_CONV1D = kernels(
    grouped_dilated_conv1d, _grouped_dilated_conv1d,
    strided_groups="Deals input channels to the groups in turn instead of in blocks.",
    half_operands="Stages float32 operands in float16, losing digits and overflowing above 65504.",
    undilated_dw="The weight gradient forgets the dilation.")


# ---------------------------------------------------------------------- pools

def max_pool(x):
    return F.max_pool2d(x, 3, stride=2, padding=1)


@by_hand
def _max_pool(bug, x):
    xp = F.pad(x, (1, 1, 1, 1), value=0.0 if bug == "zero_padding" else -INF)
    oh, ow = ((n + 1) // 2 for n in x.shape[-2:])
    at = [(..., slice(i, i + 2 * oh - 1, 2), slice(j, j + 2 * ow - 1, 2)) for i in range(3) for j in range(3)]
    if bug == "last_tap_missed":
        at = at[:-1]
    best = xp[at[0]]
    which = torch.zeros_like(best, dtype=torch.long)
    for n, a in enumerate(at):
        which, best = torch.where(xp[a] > best, n, which), torch.maximum(best, xp[a])

    def back(g):
        d = torch.zeros_like(xp)
        for n, a in enumerate(at):
            d[a] += g * (xp[a] == best if bug == "ties_duplicated" else which == n)
        return (d[..., 1:-1, 1:-1],)

    return best, back


MAX_POOL = kernels(
    max_pool, _max_pool,
    zero_padding="Pads with 0 instead of -inf.",
    last_tap_missed="The loop over the window stops one cell early.",
    ties_duplicated="Backward gives the whole gradient to every cell that ties for the maximum.")


def avg_pool(x):
    return F.avg_pool2d(x, 3, stride=2, padding=1, count_include_pad=False)


def _avg_pool(bug, x):
    oh, ow = ((n + 1) // 2 for n in x.shape[-2:])

    def box(t):
        t = sum(t[..., i : i + 2 * oh - 1 : 2, :] for i in range(3))
        return sum(t[..., j : j + 2 * ow - 1 : 2] for j in range(3))

    total, inside = box(F.pad(x, (1, 1, 1, 1))), F.pad(x.new_ones(x.shape[-2:]), (1, 1, 1, 1))
    if bug == "far_edge_counted":
        inside[1:, 1:] = 1
    out = total / (9 if bug == "padding_counted" else box(inside))
    return with_gradient_of(out, total / 9) if bug == "backward_by_nine" else out


AVG_POOL = kernels(
    avg_pool, _avg_pool,
    padding_counted="Counts the padding in the divisor.",
    far_edge_counted="Clips the count at the near edges only, which shows at odd sizes.",
    backward_by_nine="Backward always divides by 9.")


# ---------------------------------------------------------------------- scans

def gated_scan(gate, x):
    a, h, out = torch.sigmoid(gate), torch.zeros_like(x[:, 0]), []
    for t in range(x.shape[1]):
        h = a[:, t] * h + x[:, t]
        out.append(h)
    return torch.stack(out, 1)


def doubling_scan(a, x, limit=INF):
    """h[t] = a[t] * h[t - 1] + x[t] along dimension 1, in log2(n) steps."""
    step = 1
    while step < min(x.shape[1], limit):
        x = torch.cat([x[:, :step], x[:, step:] + a[:, step:] * x[:, :-step]], 1)
        a = torch.cat([a[:, :step], a[:, step:] * a[:, :-step]], 1)
        step *= 2
    return x


@by_hand
def _gated_scan(bug, gate, x):
    n = x.shape[1]
    z, u = torch.broadcast_tensors(gate[:, :n], x)
    a = torch.sigmoid(z)
    if bug == "divides_by_decay":
        decay = a.cumprod(1)
        h = decay * (u / decay).cumsum(1)
    else:
        h = doubling_scan(a, u, 16 if bug == "four_levels" else INF)

    def back(g):
        later = a if bug == "unshifted_gate" else a.roll(-1, 1)
        du = doubling_scan(later.flip(1), g.flip(1)).flip(1)
        before = torch.cat([torch.zeros_like(h[:, :1]), h[:, :-1]], 1)
        dz = du * before * a * torch.sigmoid(-z)
        return F.pad(dz, (0, 0, 0, gate.shape[1] - n)), du

    return h, back


GATED_SCAN = kernels(
    gated_scan, _gated_scan,
    divides_by_decay="Divides by the running product of the gates, which underflows.",
    four_levels="Unrolls four doubling levels only, so it sees just 16 steps back.",
    unshifted_gate="The reverse scan uses this step's gate instead of the next one's.")


def discounted_returns(reward, done):
    total, out = torch.zeros_like(reward[:, 0]), []
    for t in reversed(range(reward.shape[1])):
        total = reward[:, t] + 0.97 * total.masked_fill(done[:, t], 0)
        out.append(total)
    return torch.stack(out[::-1], 1)


def _discounted_returns(bug, reward, done):
    r, done = torch.broadcast_tensors(reward, done[:, : reward.shape[1]])
    if bug == "late_reset":
        done = F.pad(done[:, 1:], (0, 1))
    a = torch.full_like(r, 0.97)
    if bug == "half_discount":
        a = a.half().to(r.dtype)
    out = doubling_scan(a.masked_fill(done, 0).flip(1), r.flip(1)).flip(1)
    if bug == "no_reset_backward":
        out = with_gradient_of(out, doubling_scan(a, r.flip(1)).flip(1))
    return out


DISCOUNTED_RETURNS = kernels(
    discounted_returns, _discounted_returns,
    late_reset="Reads the done flag of the next step.",
    half_discount="Holds the discount factor in float16.",
    no_reset_backward="The gradient flows across the ends of episodes.")


# ---------------------------------------------------- gather, scatter, routing

def token_position_embedding(table, positions, ids):
    return table[ids] * math.sqrt(table.shape[1]) + positions[: ids.shape[1]]


@by_hand
def _token_position_embedding(bug, table, positions, ids):
    scale, flat = math.sqrt(table.shape[1]), ids.flatten() % len(table)
    if bug == "integer_root":
        scale = math.isqrt(table.shape[1])
    rows, pos = table.index_select(0, flat).unflatten(0, ids.shape), positions[: ids.shape[1]]

    def back(g):
        d, dtable = (g * scale).sum_to_size(rows.shape).flatten(0, 1), torch.zeros_like(table)
        if bug == "repeats_lost":
            for row, i in zip(d, flat.tolist()):
                dtable[i] = row
        else:
            dtable.index_add_(0, flat, d)
        return dtable, F.pad(g.sum_to_size(pos.shape), (0, 0, 0, len(positions) - len(pos))), None

    return (rows + pos) * scale if bug == "scales_positions" else rows * scale + pos, back


TOKEN_POSITION_EMBEDDING = kernels(
    token_position_embedding, _token_position_embedding,
    scales_positions="Scales the position embedding too.",
    integer_root="Takes an integer square root of the width.",
    repeats_lost="Backward stores instead of adding, so a repeated token keeps one gradient.")


def segment_mean(x, segment):
    total = x.new_zeros(12, x.shape[1]).index_add(0, segment, x)
    count = x.new_zeros(12).index_add(0, segment, x.new_ones(len(x)))
    return total / count.clamp(min=1)[:, None]


@by_hand
def _segment_mean(bug, x, segment):
    hot = F.one_hot(segment, 12).to(x.dtype)
    total = sum(hot[t].T @ x[t] for t in tiles(len(x), 16))
    count = hot.T @ (x != 0).to(x.dtype) if bug == "counts_nonzero" else hot.sum(0)[:, None]
    count = count + 1e-3 if bug == "eps_in_count" else count.clamp(min=1)

    def back(g):
        return (g / count)[segment.sort().values if bug == "sorted_rows" else segment], None

    return total / count, back


SEGMENT_MEAN = kernels(
    segment_mean, _segment_mean,
    eps_in_count="Guards empty segments by adding 1e-3 to every count.",
    counts_nonzero="Counts nonzero values instead of rows.",
    sorted_rows="Backward leaves the rows in the order sorted by segment.")


def top2_gates(logits):
    top, index = logits.sort(dim=-1, descending=True, stable=True)
    return torch.zeros_like(logits).scatter(-1, index[..., :2], torch.softmax(top[..., :2], -1))


@by_hand
def _top2_gates(bug, logits):
    lane, chosen = torch.arange(logits.shape[-1], device=logits.device), torch.zeros_like(logits, dtype=torch.bool)
    for _ in range(2):
        rest = logits.masked_fill(chosen, -INF)
        chosen = chosen | (rest == rowmax(rest) if bug == "all_ties" else lane == rest.argmax(-1, keepdim=True))
    e = (logits - rowmax(logits)).exp()
    p = e * chosen / rowsum(e if bug == "not_renormalised" else e * chosen)

    def back(g):
        return (p * (1 - p) * g if bug == "diagonal_only" else p * (g - rowsum(g * p)),)

    return p, back


TOP2_GATES = kernels(
    top2_gates, _top2_gates,
    not_renormalised="Normalises over all experts instead of the chosen two.",
    all_ties="Chooses every expert that equals the maximum, so more than two on ties.",
    diagonal_only="Backward keeps only the diagonal of the softmax Jacobian.")


# ---------------------------------------------------------- MLP, quantisation

def squared_relu_mlp(x, w1, b1, w2, b2):
    return x + (torch.relu(x @ w1 + b1) ** 2 @ w2 + b2)


@by_hand
def _squared_relu_mlp(bug, x, w1, b1, w2, b2):
    h = (x @ w1 + b1).clamp(min=0)
    act = (h * h).bfloat16().to(h.dtype) if bug == "narrow_hidden" else h * h
    blocks = tiles(h.shape[-1], 32)
    y = sum(act[:, t] @ w2[t] for t in blocks)

    def back(g):
        dy = g.sum_to_size(y.shape)
        dz = 2 * h * (dy @ w2.T)
        dpre = dz.sum_to_size(len(x), w1.shape[1])
        dx = dpre @ w1.T
        if bug != "no_skip_gradient":
            dx = dx + g.sum_to_size(x.shape)
        return dx, x.T @ dpre, dz, act.T @ dy, g

    return x + (y + b2 * (len(blocks) if bug == "bias_per_tile" else 1)), back


SQUARED_RELU_MLP = kernels(
    squared_relu_mlp, _squared_relu_mlp,
    bias_per_tile="Adds the output bias once for each tile of the hidden width.",
    narrow_hidden="Rounds the hidden activations of a float32 block to bfloat16.",
    no_skip_gradient="Backward forgets the skip connection.")


def fake_quantize(x):
    c = x.clamp(-8.0, 7.9375)
    return (torch.round(c * 16) / 16).detach() + (c - c.detach())


@by_hand
def _fake_quantize(bug, x):
    s = x * 16
    q = torch.floor(s + 0.5) if bug == "half_up" else torch.round(s)
    q = (q + 128) % 256 - 128 if bug == "wraps" else q.clamp(-128, 127)

    def back(g):
        return (g if bug == "unclipped_gradient" else g * ((s >= -128) & (s <= 127)),)

    return q * 0.0625, back


FAKE_QUANTIZE = kernels(
    fake_quantize, _fake_quantize,
    half_up="Rounds halves up instead of to even.",
    wraps="Wraps round in int8 instead of saturating.",
    unclipped_gradient="The straight-through gradient also passes where the value saturated.")


PROBLEMS = {
    "bias_gelu": dict(
        reference=bias_gelu,
        examples=seeded(1, F32, lambda r: (r(12, 64), r(64, scale=0.5))),
        right=BIAS_GELU["right"], wrong=BIAS_GELU["wrong"]),
    "swiglu": dict(
        reference=swiglu,
        examples=seeded(2, BF16, lambda r: (r(12, 64), r(12, 64))),
        right=SWIGLU["right"], wrong=SWIGLU["wrong"]),
    "mish": dict(
        reference=mish,
        examples=seeded(3, F32, lambda r: (r(16, 50),)),
        right=MISH["right"], wrong=MISH["wrong"]),
    "rms_norm": dict(
        reference=rms_norm,
        examples=seeded(4, BF16, lambda r: (r(10, 64), r(64, scale=0.3, mean=1.0))),
        right=RMS_NORM["right"], wrong=RMS_NORM["wrong"]),
    "add_layer_norm": dict(
        reference=add_layer_norm,
        examples=seeded(5, F32, lambda r: (r(12, 48), r(12, 48), r(48, scale=0.3, mean=1.0), r(48))),
        right=ADD_LAYER_NORM["right"], wrong=ADD_LAYER_NORM["wrong"]),
    "group_norm_silu": dict(
        reference=group_norm_silu,
        examples=seeded(6, F32, lambda r: (r(2, 8, 5, 6), r(8, scale=0.3, mean=1.0), r(8))),
        right=GROUP_NORM_SILU["right"], wrong=GROUP_NORM_SILU["wrong"]),
    "l2_normalize": dict(
        reference=l2_normalize,
        examples=seeded(7, F32, lambda r: (r(14, 40),)),
        right=L2_NORMALIZE["right"], wrong=L2_NORMALIZE["wrong"]),
    "scaled_softmax": dict(
        reference=scaled_softmax,
        examples=seeded(8, F32, lambda r: (r(10, 96, scale=2.0),)),
        right=SCALED_SOFTMAX["right"], wrong=SCALED_SOFTMAX["wrong"]),
    "softcap_log_softmax": dict(
        reference=softcap_log_softmax,
        examples=seeded(9, BF16, lambda r: (r(10, 64, scale=3.0),)),
        right=SOFTCAP_LOG_SOFTMAX["right"], wrong=SOFTCAP_LOG_SOFTMAX["wrong"]),
    "smoothed_cross_entropy": dict(
        reference=smoothed_cross_entropy,
        examples=seeded(10, F32, lambda r: (r(24, 37), r.ints(37, 24))),
        right=SMOOTHED_CROSS_ENTROPY["right"], wrong=SMOOTHED_CROSS_ENTROPY["wrong"]),
    "weighted_bce": dict(
        reference=weighted_bce,
        examples=seeded(11, F32, lambda r: (r(16, 20), r.unit(16, 20), r.unit(20) + 0.5)),
        right=WEIGHTED_BCE["right"], wrong=WEIGHTED_BCE["wrong"]),
    "distill_kl": dict(
        reference=distill_kl,
        examples=seeded(12, F32, lambda r: (r(12, 40), r(12, 40))),
        right=DISTILL_KL["right"], wrong=DISTILL_KL["wrong"]),
    "huber_rows": dict(
        reference=huber_rows,
        examples=seeded(13, BF16, lambda r: (r(14, 32), r(14, 32))),
        right=HUBER_ROWS["right"], wrong=HUBER_ROWS["wrong"]),
    "causal_attention": dict(
        reference=causal_attention,
        examples=seeded(14, F32, lambda r: (r(2, 3, 20, 8), r(2, 3, 20, 8), r(2, 3, 20, 8))),
        right=CAUSAL_ATTENTION["right"], wrong=CAUSAL_ATTENTION["wrong"]),
    "grouped_attention": dict(
        reference=grouped_attention,
        examples=seeded(15, BF16, lambda r: (r(3, 4, 10, 8), r(3, 2, 12, 8), r(3, 2, 12, 8), r.mask(0.75, 3, 12))),
        right=GROUPED_ATTENTION["right"], wrong=GROUPED_ATTENTION["wrong"]),
    "rotary": dict(
        reference=rotary,
        examples=seeded(16, BF16, lambda r: (r(2, 3, 10, 16), *(f(angles(10, 8)).to(BF16) for f in (torch.cos, torch.sin)))),
        right=ROTARY["right"], wrong=ROTARY["wrong"]),
    "window_alibi_attention": dict(
        reference=window_alibi_attention,
        examples=seeded(17, F32, lambda r: (r(2, 3, 18, 8), r(2, 3, 18, 8), r(2, 3, 18, 8), r.unit(3))),
        right=WINDOW_ALIBI_ATTENTION["right"], wrong=WINDOW_ALIBI_ATTENTION["wrong"]),
    "strided_conv2d": dict(
        reference=strided_conv2d,
        examples=seeded(18, F32, lambda r: (r(2, 4, 9, 10), r(5, 4, 3, 3, scale=0.2), r(5))),
        right=STRIDED_CONV2D["right"], wrong=STRIDED_CONV2D["wrong"]),
    "causal_depthwise_conv": dict(
        reference=causal_depthwise_conv,
        examples=seeded(19, BF16, lambda r: (r(2, 6, 24), r(6, 4, scale=0.5), r(6, scale=0.5))),
        right=CAUSAL_DEPTHWISE_CONV["right"], wrong=CAUSAL_DEPTHWISE_CONV["wrong"]),
    "transposed_conv1d": dict(
        reference=transposed_conv1d,
        examples=seeded(20, F32, lambda r: (r(2, 5, 14), r(5, 6, 4, scale=0.3), r(6))),
        right=TRANSPOSED_CONV1D["right"], wrong=TRANSPOSED_CONV1D["wrong"]),
    "grouped_dilated_conv1d": dict(
        reference=grouped_dilated_conv1d,
        examples=seeded(21, F32, lambda r: (r(2, 8, 21), r(6, 4, 3, scale=0.3))),
        right=GROUPED_DILATED_CONV1D["right"], wrong=GROUPED_DILATED_CONV1D["wrong"]),
    "max_pool": dict(
        reference=max_pool,
        examples=seeded(22, F32, lambda r: (r(2, 3, 10, 11),)),
        right=MAX_POOL["right"], wrong=MAX_POOL["wrong"]),
    "avg_pool": dict(
        reference=avg_pool,
        examples=seeded(23, BF16, lambda r: (r(2, 3, 10, 12),)),
        right=AVG_POOL["right"], wrong=AVG_POOL["wrong"]),
    "gated_scan": dict(
        reference=gated_scan,
        examples=seeded(24, F32, lambda r: (r(2, 24, 6), r(2, 24, 6))),
        right=GATED_SCAN["right"], wrong=GATED_SCAN["wrong"]),
    "discounted_returns": dict(
        reference=discounted_returns,
        examples=seeded(25, F32, lambda r: (r(6, 30), r.mask(0.1, 6, 30))),
        right=DISCOUNTED_RETURNS["right"], wrong=DISCOUNTED_RETURNS["wrong"]),
    "token_position_embedding": dict(
        reference=token_position_embedding,
        examples=seeded(26, BF16, lambda r: (r(50, 16, scale=0.25), r(20, 16), r.ints(50, 3, 12))),
        right=TOKEN_POSITION_EMBEDDING["right"], wrong=TOKEN_POSITION_EMBEDDING["wrong"]),
    "segment_mean": dict(
        reference=segment_mean,
        examples=seeded(27, F32, lambda r: (r(40, 10), r.ints(12, 40))),
        right=SEGMENT_MEAN["right"], wrong=SEGMENT_MEAN["wrong"]),
    "top2_gates": dict(
        reference=top2_gates,
        examples=seeded(28, F32, lambda r: (r(24, 8),)),
        right=TOP2_GATES["right"], wrong=TOP2_GATES["wrong"]),
    "squared_relu_mlp": dict(
        reference=squared_relu_mlp,
        examples=seeded(29, F32, lambda r: (r(10, 16), r(16, 32, scale=0.25), r(32), r(32, 16, scale=0.2), r(16))),
        right=SQUARED_RELU_MLP["right"], wrong=SQUARED_RELU_MLP["wrong"]),
    "fake_quantize": dict(
        reference=fake_quantize,
        examples=seeded(30, BF16, lambda r: (r(16, 48),)),
        right=FAKE_QUANTIZE["right"], wrong=FAKE_QUANTIZE["wrong"]),
}
