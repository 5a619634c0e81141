import json
import numpy as np
X = np.array(json.loads(input().replace("(", "[").replace(")", "]")))
n = len(X)
D = np.full((2 * n, 2 * n), np.inf)
D[:n, :n] = np.sqrt(((X[:, None] - X) ** 2).sum(2))
np.fill_diagonal(D, np.inf)
size, text = [1] * n, list(map(str, range(n)))
for c in range(n, 2 * n - 1):
    a, b = divmod(int(D.argmin()), 2 * n)
    size.append(size[a] + size[b])
    text.append(f"({text[a]},{text[b]})")
    print(f"{a} {b} {D[a, b]:.4f} {size[c]}")
    D[c] = D[:, c] = (size[a] * D[a] + size[b] * D[b]) / size[c]
    D[[a, b]] = np.inf
    D[:, [a, b]] = np.inf
print(text[-1])
