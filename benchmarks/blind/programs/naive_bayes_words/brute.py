import math
import sys
from collections import Counter, defaultdict


class NaiveBayes:
    def __init__(self, alpha):
        self.alpha = alpha
        self.docs = Counter()
        self.words = defaultdict(Counter)
        self.vocab = set()

    def add(self, label, words):
        self.docs[label] += 1
        self.words[label].update(words)
        self.vocab.update(words)

    def score(self, label, words):
        s = math.log(self.docs[label] / sum(self.docs.values()))
        denom = sum(self.words[label].values()) + self.alpha * len(self.vocab)
        for w in words:
            if w in self.vocab:
                s += math.log((self.words[label][w] + self.alpha) / denom)
        return s


lines = sys.stdin.read().strip().split("\n")
n, q, alpha = lines[0].split()
model = NaiveBayes(float(alpha))
for line in lines[1:int(n) + 1]:
    label, *words = line.split()
    model.add(label, words)
for line in lines[int(n) + 1:]:
    scores = {c: model.score(c, line.split()) for c in sorted(model.docs)}
    top = max(scores.values())
    winner = [c for c, s in scores.items() if s > top - 1e-9][0]
    print(winner, "%.4f" % (1 / sum(math.exp(s - top) for s in scores.values())))
