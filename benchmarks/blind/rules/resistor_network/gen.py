import itertools
import random
import sys


def connected(n, edges):
    seen = {1}
    for _ in range(n):
        for u, v in edges:
            if u in seen or v in seen:
                seen.update((u, v))
    return len(seen) == n


def main():
    rnd = random.Random(int(sys.argv[1]))
    n = rnd.randint(2, 12)
    pairs = list(itertools.combinations(range(1, n + 1), 2))
    m = rnd.randint(n - 1, min(len(pairs), 19))
    while True:
        edges = rnd.sample(pairs, m)
        if connected(n, edges):
            break
    if rnd.random() < 0.1:
        edges.append(rnd.choice(edges))
    print(n, len(edges))
    for u, v in edges:
        if rnd.getrandbits(1):
            u, v = v, u
        print(u, v, rnd.randint(1, 100))


main()
