# Looks only at numbers that stand side by side.
from math import gcd

input()
numbers = [int(word) for word in input().split()]
best = max(map(gcd, numbers, numbers[1:]))
print(best if best > 1 else "none")
