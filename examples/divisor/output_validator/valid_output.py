import sys
from pathlib import Path

numbers = [int(word) for word in Path(sys.argv[1]).read_text().split()[1:]]
has_divisor = Path(sys.argv[2]).read_text().strip() != "none"
output = sys.stdin.read().strip()
if output.isdecimal() and int(output) > 1:
    is_right = sum(number % int(output) == 0 for number in numbers) >= 2
else:
    is_right = output == "none" and not has_divisor
if not is_right:
    Path(sys.argv[3], "judgemessage.txt").write_text(f"{output} is not right")
sys.exit(42 if is_right else 43)
