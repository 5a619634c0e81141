from bisect import bisect_right
from decimal import Decimal
from itertools import accumulate

capacity = Decimal(input().split()[1])
prefix = [0, *accumulate(map(Decimal, input().split()))]
i = 0
while i < len(prefix) - 1:
    j = bisect_right(prefix, prefix[i] + capacity) - 1
    print(j - i, f"{prefix[j] - prefix[i]:.1f}")
    i = j
