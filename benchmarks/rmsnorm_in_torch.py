"""The solution that heavy_imports.py grades."""

import sys
from decimal import ROUND_HALF_UP, Decimal, getcontext

import torch

getcontext().prec = 80


def spelled(value):
    rounded = Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:f}" if rounded else "0.00"


words = sys.stdin.read().split()
m, n, eps = int(words[0]), int(words[1]), float(words[2])
numbers = torch.tensor([float(word) for word in words[3:]], dtype=torch.float64)
gamma, beta, rows = numbers[:n], numbers[n : 2 * n], numbers[2 * n :].reshape(m, -1)
length, alpha, x, r = rows.split([1, 1, n, n], dim=1)
valid = torch.arange(n) < length
h = torch.where(valid, x + alpha * r, 0.0)
energy = (h * h).sum(1, keepdim=True)
rms = torch.sqrt(energy / length.clamp(min=1) + eps)
y = torch.where(valid, gamma * torch.where(rms > 0, h / rms, 0.0) + beta, 0.0)
for row in range(m):
    print(*map(spelled, y[row].tolist()), "|", spelled(rms[row].item()), "|", spelled(energy[row].item()))
