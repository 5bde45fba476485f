n, k = map(int, input().split())
numbers = [int(word) for word in input().split()]
assert 2 <= n == len(numbers) <= 100
assert all(abs(number) <= 1000 for number in [k, *numbers])
