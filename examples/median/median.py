# The median of n numbers: the lower of the two in the middle, if n is even.
input()
numbers = sorted(input().split())
print(numbers[(len(numbers) - 1) // 2])
