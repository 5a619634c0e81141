"""Blocks of real models from transformers, with random weights, as references and as kernels.

    python benchmarks/model_blocks.py [--compile]

Eager PyTorch, or torch.compile, must pass. In float32, a result that is 2% off must fail.
"""

import sys
import time
from itertools import product

import torch
from transformers import GPT2Config, LlamaConfig
from transformers.models.gpt2.modeling_gpt2 import GPT2Block
from transformers.models.llama.modeling_llama import LlamaDecoderLayer, LlamaRotaryEmbedding
from transformers.models.resnet.modeling_resnet import ResNetBasicLayer

from judge import kernels


class Llama(torch.nn.Module):
    def __init__(self):
        super().__init__()
        sizes = {
            "hidden_size": 64,
            "intermediate_size": 160,
            "num_attention_heads": 4,
            "num_key_value_heads": 2,
        }
        config = LlamaConfig(**sizes, attn_implementation="sdpa")
        self.layer, self.rotary = LlamaDecoderLayer(config, 0), LlamaRotaryEmbedding(config)

    def forward(self, x):
        return self.layer(x, position_embeddings=self.rotary(x, torch.arange(x.shape[1])[None]))


class Off(torch.nn.Module):
    def __init__(self, block):
        super().__init__()
        self.block = block

    def forward(self, x):
        return self.block(x) * 1.02


BLOCKS = {
    "llama": (Llama, (2, 12, 64)),
    "gpt-2": (
        lambda: GPT2Block(GPT2Config(n_embd=64, n_head=4, attn_implementation="eager"), 0),
        (2, 12, 64),
    ),
    "resnet": (lambda: ResNetBasicLayer(8, 16, stride=2), (2, 8, 10, 10)),
}


def verdict(operator, kernel, **options):
    start = time.perf_counter()
    try:
        operator.check(kernel, **options)
        found = "passes"
    except AssertionError as failure:
        found = f"{type(failure).__name__}: {failure}"
    return f"{time.perf_counter() - start:.0f} s, {found}"


def main(compiles):
    is_right = True
    for (name, (make, shape)), dtype, backward in product(
        BLOCKS.items(), (torch.float32, torch.bfloat16), (False, True)
    ):
        torch.manual_seed(0)
        block = make().to(dtype).eval()
        operator = kernels.reference(block, torch.randn(shape).to(dtype))
        options = {"sizes": "given", "exclude": ["strides"]} if compiles else {}
        found = verdict(operator, torch.compile(block) if compiles else block, backward=backward, **options)
        print(f"{name}, {dtype}, {'backward' if backward else 'forward'}: {found}", flush=True)
        is_right &= found.endswith("passes")
        if dtype is torch.float32 and not backward:
            is_caught = "AssertionError" in verdict(operator, Off(block))
            print(f"  2% off {'fails' if is_caught else 'passes'}")
            is_right &= is_caught
    return not is_right


if __name__ == "__main__":
    sys.exit(main("--compile" in sys.argv))
