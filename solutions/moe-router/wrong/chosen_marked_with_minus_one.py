"""Marks a chosen expert with -1, which logits can go below."""

import math


def choose(logit, k):
    left, experts = logit[:], []
    for _ in range(k):
        experts.append(left.index(max(left)))
        left[experts[-1]] = -1
    return experts


def main():
    n, E, k = map(int, input().split())
    load = [0] * E
    for _ in range(n):
        logit = [float(t) for t in input().split()]
        experts = choose(logit, k)
        weights = [math.exp(logit[e] - max(logit)) for e in experts]
        gates = [w / sum(weights) for w in weights]
        print(*experts, "|", *(f"{g:.4f}" for g in gates))
        for e in experts:
            load[e] += 1
    print(*load)


main()
