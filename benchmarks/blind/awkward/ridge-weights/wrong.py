# mistake: penalises the intercept too
import numpy as np

n, alpha = input().split()
data = np.array([list(map(float, input().split())) for _ in range(int(n))])
x = np.column_stack([data[:, :2], np.ones(int(n))])
w = np.linalg.solve(x.T @ x + float(alpha) * np.eye(3), x.T @ data[:, 2])
print(f"w={w[0]},{w[1]} b={w[2]}")
