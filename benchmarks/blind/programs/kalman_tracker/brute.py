import numpy as np

T, dt, q, r = map(float, input().split())
F = np.array([[1, dt], [0, 1]])
Q = q * np.array([[dt ** 3 / 3, dt ** 2 / 2], [dt ** 2 / 2, dt]])
H = np.array([[1.0, 0.0]])
x = np.zeros((2, 1))
P = 10 * np.eye(2)
for _ in range(int(T)):
    token = input().strip()
    x = F @ x
    P = F @ P @ F.T + Q
    status = "missing"
    if token != "NA":
        y = float(token) - H @ x
        S = H @ P @ H.T + r
        if y.item() ** 2 > 9 * S.item():
            status = "outlier"
        else:
            status = "ok"
            K = P @ H.T @ np.linalg.inv(S)
            x = x + K @ y
            P = (np.eye(2) - K @ H) @ P
    print(status, *(f"{v:z.3f}" for v in (x[0, 0], x[1, 0], P[0, 0])))
