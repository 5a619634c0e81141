"""A PyTorch solution of rmsnorm on another interpreter, warm and with --cold.

python benchmarks/heavy_imports.py ~/torch-env/bin/python
"""

import sys
from pathlib import Path

from measuring import JUDGE, command, median_seconds

SOLUTION = Path(__file__).with_name("rmsnorm_in_torch.py")


def main() -> None:
    run = [*JUDGE, "run", SOLUTION, "-p", "rmsnorm", "--python", sys.argv[1]]
    # Cold, the import alone is over the default limit, and three timeouts would end the run.
    seconds = median_seconds({"warm": command(run), "cold": command([*run, "--cold", "--time-limit", 30])}, 1)
    warm, cold = seconds["warm"], seconds["cold"]
    print(f"warm, with the default limits: {warm:.1f} s; cold: {cold:.1f} s, {cold / warm:.0f} times as long")


if __name__ == "__main__":
    main()
