"""What a user's own small problem costs: the rate of stress, the growth of gen, and a long bisection."""

import re
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path

from measuring import JUDGE, command

MEAN = 'input()\nxs = list(map(float, input().split()))\nprint(f"{sum(xs) / len(xs):.4f}")\n'
BISECTION = """input()
x, low, high = abs(float(input().split()[0])), 0.0, 100.0
for _ in range(200):
    middle = (low + high) / 2
    low, high = (middle, high) if middle**3 < x else (low, middle)
print(f"{low:.6f}")
"""
GENERATOR = """import random, sys
random.seed(sys.argv[1])
n = {size}
print(n)
print(*(f"{{random.uniform(-10, 10):.3f}}" for _ in range(n)))
"""
SMALL, STRESS_SECONDS = "random.randint(1, 10)", 10


def judge(*arguments):
    start = time.perf_counter()
    output = command([*JUDGE, *arguments])().decode()
    return output, time.perf_counter() - start


@contextmanager
def problem(reference, size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("ref.py").write_text(reference)
        Path("gen.py").write_text(GENERATOR.format(size=size))
        judge("new", "it", "--from", "ref.py", "--generator", "gen.py")
        yield


def main():
    with problem(MEAN, SMALL):
        output, _ = judge("stress", "ref.py", "-p", "it", "--seconds", STRESS_SECONDS, "--seed", 1)
        tried = int(re.search(r"([\d,]+) inputs tried", output)[1].replace(",", ""))
        print(f"stress: {tried / STRESS_SECONDS:.0f} inputs a second", flush=True)
    for size in (10_000, 100_000):
        with problem(MEAN, size):
            print(f"gen, {size:,} numbers in each input: {judge('gen', 'it')[1]:.0f} s", flush=True)
    with problem(BISECTION, SMALL):
        Path("1.in").write_text("1\n7.3\n")
        print(f"answer, 200 steps of bisection: {judge('answer', 'it', '1.in')[1]:.2f} s")


if __name__ == "__main__":
    main()
