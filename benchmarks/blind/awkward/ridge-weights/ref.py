import numpy as np
from sklearn.linear_model import Ridge

n, alpha = input().split()
data = np.array([list(map(float, input().split())) for _ in range(int(n))])
model = Ridge(alpha=float(alpha)).fit(data[:, :2], data[:, 2])
print(f"w={model.coef_[0]},{model.coef_[1]} b={model.intercept_}")
