import sys
import numpy as np

data = sys.stdin.buffer.read().split()
C, H, W, F, K, stride, pad, dil = map(int, data[:8])
vals = np.array([float(x) for x in data[8:]])
img = vals[:C * H * W].reshape(C, H, W)
ker = vals[C * H * W:-F].reshape(F, C, K, K)
bias = vals[-F:]
img = np.pad(img, ((0, 0), (pad, pad), (pad, pad)), mode="edge")
span = dil * (K - 1) + 1
oh = (H + 2 * pad - span) // stride + 1
ow = (W + 2 * pad - span) // stride + 1
out = np.zeros((F, oh, ow))
for f in range(F):
    for i in range(oh):
        for j in range(ow):
            r, c = i * stride, j * stride
            out[f, i, j] = np.sum(img[:, r:r + span:dil, c:c + span:dil] * ker[f]) + bias[f]
out = np.round(np.where(out > 0, out, 0.1 * out), 3) + 0.0
print(oh, ow)
for row in out.reshape(-1, ow):
    print(" ".join("%.3f" % v for v in row))
