from fractions import Fraction
from itertools import groupby

n = int(input())
items = []
for _ in range(n):
    label, score = input().split()
    items.append((Fraction(score), int(label)))
items.sort(reverse=True)
P = sum(y for _, y in items)
N = n - P
tp = fp = 0
area = ap = best = Fraction(0)
for score, group in groupby(items, key=lambda it: it[0]):
    labels = [y for _, y in group]
    pos, neg = labels.count(1), labels.count(0)
    area += neg * (tp + Fraction(pos, 2))
    tp += pos
    fp += neg
    ap += Fraction(tp, tp + fp) * Fraction(pos, P)
    f1 = Fraction(2 * tp, tp + fp + P)
    if f1 > best:
        best, threshold = f1, score
print("AUC %.6f" % float(area / (P * N)))
print("AP %.6f" % float(ap))
print("F1 %.6f at %.2f" % (float(best), float(threshold)))
