"""Real kernels through `check`, in every type: python benchmarks/kernel_devices.py [DEVICE [SEEDS]]"""

import multiprocessing
import os
import sys
from collections import Counter

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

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
    "cross_entropy": lambda logits, target: functional.cross_entropy(logits, target, reduction="none"),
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


def on_backend(backend, kernel):
    def run(*arguments):
        with sdpa_kernel([backend, SDPBackend.MATH], set_priority=True):
            return kernel(*arguments)

    return run


def contenders(device):
    """Each kernel's label, its operator, the kernel and its types."""
    for name, kernel in (PYTORCH | COMPOSED).items():
        yield "pytorch", name, kernel, TYPES
    if device.startswith("cuda"):
        from kernel_triton import TRITON

        for backend in (SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION):
            for name in ("attention", "causal_attention"):
                yield backend.name.lower(), name, on_backend(backend, PYTORCH[name]), TYPES[2:]
        for name, kernel in TRITON.items():
            yield "triton", name, kernel, TYPES[1:]


def outcome(job):
    at, dtype, device, seed = job
    label, name, kernel, _ = list(contenders(device))[at]
    try:
        getattr(kernels, name).check(kernel, dtype=dtype, device=device, seed=seed)
    except AssertionError as failure:
        return label, f"{label}: {failure}"
    return label, None


def main(device="cpu", seeds=1):
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name() if 'cuda' in device else device}")
    jobs = [
        (at, dtype, device, seed)
        for at, (*_, types) in enumerate(contenders(device))
        for dtype in types
        for seed in range(int(seeds))
    ]
    checks, passes = Counter(), Counter()
    os.environ["OMP_NUM_THREADS"] = "1"
    with multiprocessing.get_context("spawn").Pool(min(os.cpu_count(), 14)) as pool:
        for label, failure in pool.imap_unordered(outcome, jobs):
            checks[label] += 1
            passes[label] += not failure
            if failure:
                print(failure, flush=True)
    for label, count in checks.items():
        print(f"{label}: {passes[label]} of {count} checks pass")


if __name__ == "__main__":
    main(*sys.argv[1:])
