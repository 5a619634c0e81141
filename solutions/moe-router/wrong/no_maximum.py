"""Does not subtract the largest logit before exp."""

import math


def choose(logit, k):
    return sorted(range(len(logit)), key=lambda e: (-logit[e], e))[:k]


def main():
    n, E, k = map(int, input().split())
    load = [0] * E
    for _ in range(n):
        logit = [float(t) for t in input().split()]
        experts = choose(logit, k)
        weights = [math.exp(logit[e]) for e in experts]
        gates = [w / sum(weights) for w in weights]
        print(*experts, "|", *(f"{g:.4f}" for g in gates))
        for e in experts:
            load[e] += 1
    print(*load)


main()
