from itertools import combinations
from math import gcd

input()
best = max(gcd(a, b) for a, b in combinations(map(int, input().split()), 2))
print(best if best > 1 else "none")
