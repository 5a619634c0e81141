import json
import random
import sys

random.seed(int(sys.argv[1]))
outlays = [-round(random.uniform(200, 1000), 2) for _ in range(random.randint(1, 3))]
income = [round(min(1000, 10 + random.expovariate(1 / 220)), 2) for _ in range(random.randint(1, 12))]
json.dump({"flows": outlays + income}, sys.stdout)
print()
