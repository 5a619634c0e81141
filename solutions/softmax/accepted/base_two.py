"""Powers of two, as GPU kernels use, with the weights summed from small to large."""

import math
import sys

LOG2_E = math.log2(math.e)


def softmax(scores):
    shift = max(scores) * LOG2_E
    weights = [2.0 ** (v * LOG2_E - shift) for v in scores]
    total = sum(sorted(weights))
    return [w / total for w in weights]


def main():
    header, second, *rows = sys.stdin.read().strip().splitlines()
    _, heads, size = map(int, header.split())
    lengths = [int(t) for t in second.split()]
    for index, row in enumerate(rows):
        matrix, i = divmod(index, size)
        b, s = divmod(matrix, heads)
        cells = ["0.0000"] * size
        if i < lengths[b]:
            scores = [float(t) - distance * (s + 1) for t, distance in zip(row.split(), range(i, -1, -1))]
            cells[: i + 1] = [format(p, ".4f") for p in softmax(scores)]
        print(" ".join(cells))


main()
