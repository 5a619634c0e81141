"""PyTorch's operators through `check`, in every type: python benchmarks/kernel_devices.py [DEVICE]"""

import sys
from itertools import product

import torch
from torch.nn import functional

from judge import kernels

TYPES = (torch.float64, torch.float32, torch.float16, torch.bfloat16)


def attend(q, k, v, is_causal=False):
    """The fused kernels take only tensors with a batch and heads."""
    q4, k4, v4 = (each.reshape(1, -1, *each.shape[-2:]) for each in (q, k, v))
    return functional.scaled_dot_product_attention(q4, k4, v4, is_causal=is_causal).reshape(q.shape)


PYTORCH = {
    "rmsnorm": lambda x, w, eps: functional.rms_norm(x, w.shape, w, eps),
    "layernorm": lambda x, w, b, eps: functional.layer_norm(x, w.shape, w, b, eps),
    "softmax": lambda x: x.softmax(-1),
    "log_softmax": lambda x: x.log_softmax(-1),
    "gelu": functional.gelu,
    "silu": functional.silu,
    "cross_entropy": lambda logits, target: functional.cross_entropy(
        logits.reshape(-1, logits.shape[-1]), target.ravel(), reduction="none"
    ).reshape(target.shape),
    "matmul": torch.matmul,
    "attention": attend,
    "causal_attention": lambda q, k, v: attend(q, k, v, is_causal=True),
}


def widened(tensor):
    return tensor.to(torch.promote_types(tensor.dtype, torch.float32))


def masked_rmsnorm(x, r, alpha, lengths, gamma, beta, eps):
    valid = torch.arange(x.shape[-1], device=x.device) < lengths[..., None]
    h = (widened(x) + widened(alpha)[..., None] * r) * valid
    energy = h.square().sum(-1)
    rms = (energy / lengths.clamp_min(1) + eps).sqrt()
    y = torch.where(valid, h / rms[..., None] * gamma + beta, 0)
    return y.to(x.dtype), rms.to(x.dtype), energy.to(x.dtype)


def causal_padded_softmax(scores, lengths):
    slope, j = (torch.arange(size, device=scores.device) for size in scores.shape[1:3])
    i, slope = j[:, None], slope[:, None, None] + 1
    p = (widened(scores) - (i - j) * slope).masked_fill(j > i, -torch.inf).softmax(-1)
    return (p * (i < lengths[:, None, None, None])).to(scores.dtype)


# PyTorch has no such operators of its own.
COMPOSED = {"masked_rmsnorm": masked_rmsnorm, "causal_padded_softmax": causal_padded_softmax}


def main(device="cpu"):
    failures = 0
    for (name, kernel), dtype in product((PYTORCH | COMPOSED).items(), TYPES):
        try:
            getattr(kernels, name).check(kernel, dtype=dtype, device=device)
        except AssertionError as failure:
            failures += 1
            print(failure, flush=True)
    print(f"PyTorch {torch.__version__} on {device}: {failures} checks fail")


if __name__ == "__main__":
    main(*sys.argv[1:])
