# How many pairs of the n numbers add up to k?
from itertools import combinations

n, k = map(int, input().split())
numbers = map(int, input().split())
print(sum(a + b == k for a, b in combinations(numbers, 2)))
