import json
import sys

import numpy as np

roots = np.roots(json.load(sys.stdin)["flows"])
growth = max(z.real for z in roots if abs(z.imag) < 1e-9)
print("%.4f" % (100 * (growth - 1)))
