"""Testing functions on tensors, with no tolerance to pick. docs/kernels.md describes these names."""

from judge.kernels.formula import positions
from judge.kernels.narrowing import narrow
from judge.kernels.operators import Operator, operator
from judge.kernels.ready import (
    attention,
    causal_attention,
    causal_padded_softmax,
    cross_entropy,
    gelu,
    layernorm,
    log_softmax,
    masked_rmsnorm,
    matmul,
    rmsnorm,
    silu,
    softmax,
)
from judge.kernels.references import reference
from judge.kernels.signature import Integers, Tensor

__all__ = [
    "Integers", "Operator", "Tensor", "attention", "causal_attention", "causal_padded_softmax",
    "cross_entropy", "gelu", "layernorm", "log_softmax", "masked_rmsnorm", "matmul", "narrow", "operator",
    "positions", "reference", "rmsnorm", "silu", "softmax",
]  # fmt: skip
