"""The answer has 7 tries to guess a number from 1 to 100."""

import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_text())
for _ in range(7):
    guess = int(input())
    print("yes" if guess == secret else "more" if guess < secret else "less", flush=True)
    if guess == secret:
        sys.exit(0)
sys.exit("too many guesses")
