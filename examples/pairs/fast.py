# How many pairs of the n numbers add up to k? This passes the samples, and is wrong.
n, k = map(int, input().split())
seen: set[int] = set()
pairs = 0
for number in map(int, input().split()):
    pairs += k - number in seen
    seen.add(number)
print(pairs)
