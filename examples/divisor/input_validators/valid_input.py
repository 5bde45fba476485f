import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d*\n[1-9]\d{0,3}( [1-9]\d{0,3})*\n", text)
count, *numbers = map(int, text.split())
assert 2 <= count == len(numbers) <= 100
sys.exit(42)
