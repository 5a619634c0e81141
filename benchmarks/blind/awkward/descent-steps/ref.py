import torch

n, k, lr = input().split()
data = torch.tensor([list(map(float, input().split())) for _ in range(int(n))])
x, y = data[:, 0], data[:, 1]
w = torch.zeros(1, requires_grad=True)
b = torch.zeros(1, requires_grad=True)
for _ in range(int(k)):
    loss = ((w * x + b - y) ** 2).mean()
    loss.backward()
    with torch.no_grad():
        w -= float(lr) * w.grad
        b -= float(lr) * b.grad
    w.grad.zero_()
    b.grad.zero_()
print(w.item(), b.item())
