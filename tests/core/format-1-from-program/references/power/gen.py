import random
import sys

random.seed(sys.argv[1])
print(*(round(random.uniform(-9, 9), 2) for _ in range(random.randint(2, 4))))
