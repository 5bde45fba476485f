import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 100)
print(n, random.randint(-100, 100))
print(*(random.randint(-50, 50) for _ in range(n)))
