# mistake: takes k-1 steps
import numpy as np

n, k, lr = input().split()
n, k, lr = int(n), int(k), float(lr)
data = np.array([list(map(float, input().split())) for _ in range(n)])
x = np.column_stack([data[:, 0], np.ones(n)])
step = np.eye(3)
step[:2, :2] -= 2 * lr / n * x.T @ x
step[:2, 2] = 2 * lr / n * x.T @ data[:, 1]
w, b, _ = np.linalg.matrix_power(step, k - 1)[:, 2]
print(f"{w:.6f} {b:.6f}")
