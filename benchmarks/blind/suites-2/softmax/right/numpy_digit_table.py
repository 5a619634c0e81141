import sys

import numpy as np

stream = sys.stdin.buffer
B, H, S = map(int, stream.readline().split())
L = np.array([int(t) for t in stream.readline().split()]).reshape(B, 1, 1, 1)
scores = np.zeros((B * H * S, S), dtype=np.float64)
for r in range(B * H * S):
    count = r % S + 1
    scores[r, :count] = list(map(float, stream.readline().split(None, count)[:count]))
scores = scores.reshape(B, H, S, S)
i, j = np.arange(S)[:, None], np.arange(S)[None, :]
slopes = np.arange(1, H + 1).reshape(1, H, 1, 1)
visible = (j <= i) & (j < L) & (i < L)
scores -= (i - j) * slopes
scores = np.where(visible, scores, -np.inf)
peak = scores.max(axis=3, keepdims=True)
scores -= np.where(np.isfinite(peak), peak, 0)
p = np.exp(scores, out=scores)
total = p.sum(axis=3, keepdims=True)
p /= np.where(total > 0, total, 1)
table = np.frombuffer(b"".join(b"%d.%04d " % divmod(v, 10000) for v in range(10001)), np.uint8).reshape(-1, 7)
text = table[np.rint(p * 10000).astype(np.int32).reshape(-1, S)]
text[:, -1, 6] = 10
sys.stdout.buffer.write(text.tobytes())
