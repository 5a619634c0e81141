"""Exam problems, each with a reference, an independent right solution, a mistake and a generator.

The generators draw from coarse grids, so that printed ties and close choices are common.
"""

from typing import NamedTuple

_GENERATOR = """import json, random, sys
r = random.Random(int(sys.argv[1]))
def row(count, low=-2, high=2, step=10):
    return [r.randint(low * step, high * step) / step for _ in range(count)]
"""


class Exam(NamedTuple):
    draws: str
    reference: str
    other: str
    mistake: tuple[str, str]  # what to replace in the reference, and with what

    @property
    def generator(self):
        return _GENERATOR + self.draws

    @property
    def other_name(self):
        return "other.cpp" if "#include" in self.other else "other.py"

    @property
    def wrong(self):
        assert self.mistake[0] in self.reference
        return self.reference.replace(*self.mistake)


EXAMS = {}

EXAMS["neighbours"] = Exam(
    """n = r.randint(4, 9)
print(n, r.randint(1, 3), *row(2, 0, 1))
for _ in range(n): print(*row(2, 0, 1), r.choice("abc"))""",
    """import heapq, math, sys
from collections import Counter
data = sys.stdin.buffer.read().split()
n, k, query = int(data[0]), int(data[1]), tuple(map(float, data[2:4]))
heap = []
for i in range(n):
    *point, label = data[4 + 3 * i : 7 + 3 * i]
    heapq.heappush(heap, (math.dist(query, list(map(float, point))), i, label.decode()))
nearest = [heapq.heappop(heap) for _ in range(k)]
print(*(i for _, i, _ in nearest))
print(Counter(label for *_, label in nearest).most_common(1)[0][0], "%.3f" % nearest[-1][0])
""",
    """import numpy as np
n, k, *query = input().split()
rows = [input().split() for _ in range(int(n))]
gaps = np.array([row[:2] for row in rows], float) - np.array(query, float)
squares = np.array([gap[::-1] @ gap[::-1] for gap in gaps])
order = np.argsort(squares, kind="stable")[: int(k)]
labels = [rows[i][2] for i in order]
print(*order)
print(max(labels, key=labels.count), format(squares[order[-1]] ** 0.5, ".3f"))
""",
    ("nearest[-1][0]", "nearest[-1][0] ** 2"),
)

EXAMS["clusters"] = Exam(
    """n = r.randint(4, 10)
print(n, r.choice([0.3, 0.5]), r.randint(2, 3))
for _ in range(n): print(*row(2, 0, 1))""",
    """lines = open(0).read().splitlines()
n, eps, least = lines[0].split()
points = [tuple(map(float, line.split())) for line in lines[1:]]
def around(p):
    return [j for j, q in enumerate(points) if ((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2) ** 0.5 <= float(eps)]
labels, count = [-1] * int(n), 0
def grow(i):
    labels[i] = count
    if len(near := around(points[i])) >= int(least):
        for j in near:
            if labels[j] < 0:
                grow(j)
for i, p in enumerate(points):
    if labels[i] < 0 and len(around(p)) >= int(least):
        grow(i)
        count += 1
print(count, labels)
""",
    """n, eps, least = map(float, input().split())
points = [complex(*map(float, input().split())) for _ in range(int(n))]
near = [[j for j, q in enumerate(points) if (d := p - q).real ** 2 + d.imag**2 <= eps * eps] for p in points]
labels, count = {}, 0
for i in range(int(n)):
    if i not in labels and len(near[i]) >= least:
        queue = [i]
        for j in queue:
            if j not in labels:
                labels[j] = count
                queue += near[j] if len(near[j]) >= least else []
        count += 1
print(count, [labels.get(i, -1) for i in range(int(n))])
""",
    (">= int(least)", "> int(least)"),
)

EXAMS["viterbi"] = Exam(
    """def odds(): return r.choice([[0.5, 0.5], [0.2, 0.8], [0.6, 0.4], [0.4, 0.6], [1.0, 0.0], [0.75, 0.25]])
seen = [r.randint(0, 1) for _ in range(r.randint(2, 5))]
emit = [r.choice([[0.5, 0.5], [0.3, 0.7], [0.8, 0.2]]) for _ in range(2)]
print(json.dumps({"start": odds(), "move": [odds(), odds()], "emit": emit, "seen": seen}))""",
    """import json, sys
import numpy as np
given = json.load(sys.stdin)
with np.errstate(divide="ignore"):
    start, move, emit = (np.log(np.array(given[key])) for key in ("start", "move", "emit"))
score, back = start + emit[:, given["seen"][0]], []
for seen in given["seen"][1:]:
    table = score[:, None] + move
    back.append(table.argmax(axis=0))
    score = table.max(axis=0) + emit[:, seen]
path = [int(np.argmax(score))]
for pointers in reversed(back):
    path.insert(0, int(pointers[path[0]]))
print(json.dumps({"path": path, "p": round(float(np.exp(score.max())), 4)}))
""",
    """import json
given = json.loads(input())
best = [(given["start"][s] * given["emit"][s][given["seen"][0]], [s]) for s in (0, 1)]
for seen in given["seen"][1:]:
    ways = [max(((p * given["move"][w[-1]][s], w) for p, w in best), key=lambda t: t[0]) for s in (0, 1)]
    best = [(p * given["emit"][s][seen], [*w, s]) for s, (p, w) in enumerate(ways)]
p, path = max(best, key=lambda t: t[0])
print('{"p":%.4f,"path":%s}' % (p, path))
""",
    ("+ move\n", "+ move.T\n"),
)

EXAMS["convolution"] = Exam(
    """h, w = r.randint(2, 5), r.randint(2, 5)
print(h, w)
for _ in range(h): print(*row(w))
for _ in range(3): print(*row(3, -1, 1, 20))""",
    """import sys
import numpy as np
def show(v):
    text = f"{v:.2f}"
    return "0.00" if text == "-0.00" else text
words = sys.stdin.read().split()
h, w = int(words[0]), int(words[1])
image = np.pad(np.array(words[2 : 2 + h * w], dtype=np.float64).reshape(h, w), 1)
kernel = np.array(words[2 + h * w :], dtype=np.float64).reshape(3, 3)
out = np.zeros((h, w))
for i in range(3):
    for j in range(3):
        out += kernel[i, j] * image[i : i + h, j : j + w]
out[out < 0] *= 0.01
sys.stdout.write("\\n".join(" ".join(map(show, row)) for row in out) + "\\n")
""",
    """#include <cstdio>
#include <cstring>
int main() {
    int h, w;
    static double x[9][9], k[3][3];
    scanf("%d %d", &h, &w);
    for (int i = 1; i <= h; i++) for (int j = 1; j <= w; j++) scanf("%lf", &x[i][j]);
    for (auto &row : k) for (double &v : row) scanf("%lf", &v);
    for (int i = 0; i < h; i++) for (int j = 0; j < w; j++) {
        double s = 0;
        for (int b = 2; b >= 0; b--) for (int a = 0; a < 3; a++) s += k[a][b] * x[i + a][j + b];
        char text[40];
        sprintf(text, "%.2f", s < 0 ? s / 100 : s);
        printf("%s%c", text + !strcmp(text, "-0.00"), j + 1 < w ? ' ' : '\\n');
    }
}
""",
    ('"0.00" if text == "-0.00" else text', "text"),
)

EXAMS["regression"] = Exam(
    """n = r.choice([2, 4, 8])
print([[x / 2, y] for x, y in enumerate(row(n, -5, 5, 100))])""",
    """import ast, statistics
from decimal import ROUND_HALF_UP, Decimal
def show(v):
    text = str(Decimal(str(v)).quantize(Decimal("0.001"), rounding=ROUND_HALF_UP) + 0)
    text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
xs, ys = zip(*ast.literal_eval(input()))
mx, my = statistics.mean(xs), statistics.mean(ys)
slope = sum((x - mx) * (y - my) for x, y in zip(xs, ys)) / sum((x - mx) ** 2 for x in xs)
print(show(my), show(slope), show(my - slope * mx), show(statistics.pstdev(ys)))
""",
    """import json, math
import numpy as np
x, y = np.array(json.loads(input())).T
dx = x - x.mean()
slope = dx @ y / (dx @ dx)
values = y[::-1].sum() / len(y), slope, np.mean(y - slope * x), y.std()
print(*(f"{math.copysign(math.floor(abs(v) * 1000 + 0.5), v) / 1000 + 0:g}" for v in values))
""",
    ("pstdev", "stdev"),
)

EXAMS["entropy"] = Exam(
    """n = r.randint(4, 12)
print(n)
for _ in range(n): print(*(r.randint(0, 2) for _ in range(4)))""",
    """from collections import Counter, defaultdict
from math import log2
def entropy(labels):
    return -sum(c / len(labels) * log2(c / len(labels)) for c in Counter(labels).values())
rows = [list(map(int, input().split())) for _ in range(int(input()))]
def gain(j):
    groups = defaultdict(list)
    for row in rows:
        groups[row[j]].append(row[-1])
    return entropy([row[-1] for row in rows]) - sum(len(g) / len(rows) * entropy(g) for g in groups.values())
best = max(range(3), key=gain)
print(best, round(gain(best), 4))
""",
    """import numpy as np
rows = np.array([input().split() for _ in range(int(input()))], int)
def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -(p * np.log(p)).sum() / np.log(2)
rest = [sum((c == v).mean() * entropy(rows[c == v, 3]) for v in np.unique(c)) for c in rows.T[:3]]
gains = entropy(rows[:, 3]) - np.array(rest)
print(gains.argmax(), f"{gains.max():.4f}")
""",
    ("len(g) / len(rows)", "1 / len(groups)"),
)

EXAMS["network"] = Exam(
    """print(r.choice([1, 3, 60]), 0.05)
for count in (8, 4, 6, 3): print(*row(count, -1, 1))""",
    """import numpy as np
steps, rate = input().split()
x, y, w1, w2 = (np.array(list(map(float, input().split()))) for _ in range(4))
x, w1 = x.reshape(4, 2), w1.reshape(2, 3)
m, v = [np.zeros_like(w) for w in (w1, w2)], [np.zeros_like(w) for w in (w1, w2)]
for t in range(1, int(steps) + 1):
    h = np.tanh(x.dot(w1))
    error = 2 * (h @ w2 - y) / len(y)
    grads = x.T @ (np.outer(error, w2) * (1 - h**2)), np.einsum("ij,i->j", h, error)
    for i, (w, g) in enumerate(zip((w1, w2), grads)):
        m[i] = 0.9 * m[i] + 0.1 * g
        v[i] = 0.999 * v[i] + 0.001 * g * g
        w -= float(rate) * m[i] / (1 - 0.9**t) / (np.sqrt(v[i] / (1 - 0.999**t)) + 1e-4)
print(np.round(w1, 4).tolist())
print(",".join("{:.4f}".format(w) for w in w2))
""",
    """from math import sqrt, tanh
steps, rate = map(float, input().split())
x, y, w = ([float(s) for s in input().split()] for _ in range(3))
w += map(float, input().split())
m, v, b1, b2 = [0] * 9, [0] * 9, 1, 1
for _ in range(int(steps)):
    g, b1, b2 = [0] * 9, b1 * 0.9, b2 * 0.999
    for i in (3, 2, 1, 0):
        h = [tanh(x[2 * i] * w[j] + x[2 * i + 1] * w[3 + j]) for j in range(3)]
        e = (sum(a * b for a, b in zip(h, w[6:])) - y[i]) / 2
        for j in range(3):
            g[6 + j] += e * h[j]
            for k in (0, 1):
                g[3 * k + j] += x[2 * i + k] * e * w[6 + j] * (1 - h[j] * h[j])
    for j in range(9):
        m[j] += (g[j] - m[j]) * 0.1
        v[j] += (g[j] ** 2 - v[j]) * 0.001
        w[j] -= m[j] * (rate / (1 - b1)) / (sqrt(v[j] / (1 - b2)) + 1e-4)
print([[round(a, 4) for a in w[k : k + 3]] for k in (0, 3)])
print("%.4f,%.4f,%.4f" % tuple(w[6:]))
""",
    (" / (1 - 0.9**t)", ""),
)

EXAMS["quantisation"] = Exam(
    """print(*row(r.randint(3, 7), -1, 1), 1.4)""",
    """import math
x = list(map(float, input().split()))
scale = max(map(abs, x)) / 7
q = [max(-8, min(7, math.floor(v / scale + 0.5))) for v in x]
print(q)
print(f"error={sum(abs(v - k * scale) for v, k in zip(x, q)) / len(x):.3e}")
""",
    """import numpy as np
x = np.array(input().split(), float)
inverse = 7 / np.abs(x).max()
q = np.floor(x * inverse + 0.5).astype(int)
print(q.tolist())
print("error=%.3e" % np.abs(x - q / inverse).mean())
""",
    ("/ 7", "/ 8"),
)

EXAMS["components"] = Exam(
    """n = r.randint(5, 9)
print(n)
for _ in range(n): print(*(v * k for v, k in zip(row(3, -3, 3), (4, 2, 1))))""",
    """import numpy as np
x = np.array([input().split() for _ in range(int(input()))], dtype=float)
x -= x.mean(axis=0)
values, vectors = np.linalg.eigh(np.cov(x, rowvar=False))
top = vectors[:, np.argsort(values)[::-1][0]]
if top[np.argmax(np.abs(top))] < 0:
    top = -top
ridge = np.linalg.solve(x.T @ x + 0.5 * np.eye(3), x.T @ (x @ top))
print(f"{values.max() / values.sum():.2%}", np.round(top, 3))
print(*(f"{v:.5f}" for v in ridge))
""",
    """import numpy as np
x = np.array([input().split() for _ in range(int(input()))], dtype=float)
_, s, rows = np.linalg.svd(x - x.sum(0) / len(x))
top = rows[0] * np.sign(max(rows[0], key=abs))
print("%.2f%%" % (100 * s[0] ** 2 / (s @ s)), top.round(3))
print(*(f"{v:.5f}" for v in top * s[0] ** 2 / (s[0] ** 2 + 0.5)))
""",
    ("0.5 * np.eye", "0.25 * np.eye"),
)

EXAMS["ranking"] = Exam(
    """for _ in range(r.randint(3, 5)): print(*r.choices(["ant", "bee", "cat", "dog"], k=r.randint(1, 5)))""",
    """import bisect, math, sys
from fractions import Fraction
query, *documents = [line.split() for line in sys.stdin]
def weights(words):
    rarity = {w: math.log((1 + len(documents)) / (1 + sum(w in d for d in documents))) + 1 for w in words}
    return {w: float(Fraction(words.count(w), len(words))) * rarity[w] for w in words}
def cosine(a, b):
    return sum(a[w] * b.get(w, 0) for w in a) / math.hypot(*a.values()) / math.hypot(*b.values())
ranked = []
for i, words in enumerate(documents):
    bisect.insort(ranked, (-round(cosine(weights(query), weights(words)), 9), i))
for score, i in ranked:
    print(f"{i:>2}: {abs(score):7.4f}")
""",
    """import sys
import numpy as np
counts = np.array([[line.split().count(w) for w in ("dog", "cat", "bee", "ant")] for line in sys.stdin])
rows = counts * (np.log(len(counts)) - np.log1p((counts[1:] > 0).sum(0)) + 1)
rows /= np.linalg.norm(rows, axis=1, keepdims=True)
scores = rows[1:] @ rows[0]
for i in sorted(range(len(scores)), key=lambda i: -round(scores[i], 9)):
    print("%2d: %7.4f" % (i, scores[i]))
""",
    (")) + 1 for", ")) + 2 for"),
)

EXAMS["boxes"] = Exam(
    """n = r.randint(3, 7)
print(n, 0.5)
for _ in range(n): print(*row(2, 0, 1, 5), *row(2, 1, 2, 5)[:1], r.choice([1.2, 1.6]), *row(1, 0, 1))""",
    """import sys, threading
def main():
    n, limit = input().split()
    boxes = [[float(v) for v in sys.stdin.readline().split()] for _ in range(int(n))]
    def overlap(a, b):
        shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0.0, min(a[3], b[3]) - max(a[1], b[1]))
        union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared
        return shared / union if union > 0 else 0
    kept = []
    for i in sorted(range(len(boxes)), key=lambda i: boxes[i][4], reverse=True):
        worst = max((overlap(boxes[i], boxes[j]) for j in kept), default=0)
        if worst <= float(limit):
            kept.append(i)
            print(i, f"{worst:.3f}".rstrip("0").rstrip("."))
threading.Thread(target=main).start()
""",
    """import numpy as np
n, limit = map(float, input().split())
b = np.array([input().split() for _ in range(int(n))], float)
area = (b[:, 2:4] - b[:, :2]).prod(1)
shared = (np.minimum(b[:, None, 2:4], b[:, 2:4]) - np.maximum(b[:, None, :2], b[:, :2])).clip(0).prod(2)
overlap, kept = shared / np.maximum(area[:, None] - shared + area, 1e-300), []
for i in np.argsort(-b[:, 4], kind="stable"):
    if not (worst := overlap[i, kept].max(initial=0)) > limit:
        kept.append(i)
        print(i, f"{round(worst, 3):g}")
""",
    (" - shared\n", "\n"),
)

EXAMS["pages"] = Exam(
    """n = r.randint(2, 6)
print(n)
for i in range(n): print(*r.sample(range(n), r.randint(1, n)))""",
    """links = [list(map(int, input().split())) for _ in range(int(input()))]
n, rounds = len(links), 0
rank = [1 / n] * n
while True:
    new = [0.15 / n] * n
    for i, targets in enumerate(links):
        for j in targets:
            new[j] += 0.85 * rank[i] / len(targets)
    rounds += 1
    change, rank = sum(abs(a - b) for a, b in zip(new, rank)), new
    if change < 1e-9:
        break
print(rounds, sorted(range(n), key=lambda i: (-rank[i], i))[0])
print(rank)
""",
    """import numpy as np
n = int(input())
move = np.zeros((n, n))
for i in range(n):
    targets = list(map(int, input().split()))
    move[targets, i] = 1 / len(targets)
rank, rounds, change = np.ones(n) / n, 0, 1
while change >= 1e-9:
    new = (1 - 0.85) / n + 0.85 * (move @ rank)
    rank, rounds, change = new, rounds + 1, np.abs(new - rank).sum()
print(rounds, rank.argmax())
print(rank.tolist())
""",
    ("1e-9", "1e-7"),
)
