import sys

import numpy as np

rng = np.random.default_rng(int(sys.argv[1]))
stars = rng.standard_normal((40, 3))
stars /= np.linalg.norm(stars, axis=1, keepdims=True)
n = rng.integers(2, 13)
print(n)
np.savetxt(sys.stdout, stars[rng.choice(40, size=n)], fmt="%.12f")
