import sys
import numpy as np


def kmeans(X, k):
    centres = X[:k].copy()
    labels = None
    while True:
        d2 = ((X[:, None, :] - centres[None, :, :]) ** 2).sum(axis=2)
        new = d2.argmin(axis=1)
        if labels is not None and np.array_equal(new, labels):
            return labels, d2.min(axis=1).sum()
        labels = new
        for c in range(k):
            if np.any(labels == c):
                centres[c] = X[labels == c].mean(axis=0)


def main():
    n, d, k = map(int, sys.stdin.readline().split())
    X = np.array([list(map(float, line.split())) for line in sys.stdin if line.strip()])
    labels, inertia = kmeans(X, k)
    sizes = np.bincount(labels, minlength=k)
    sil = np.zeros(n)
    for i, own in enumerate(labels):
        if sizes[own] == 1:
            continue
        dist = np.linalg.norm(X - X[i], axis=1)
        a = dist[labels == own].sum() / (sizes[own] - 1)
        b = min(dist[labels == c].mean() for c in range(k) if c != own and sizes[c])
        sil[i] = (b - a) / max(a, b)
    sys.stdout.write(" ".join(map(str, sizes)) + "\n")
    sys.stdout.write("inertia %.3f\nsilhouette %.4f\n" % (inertia, sil.mean()))


main()
