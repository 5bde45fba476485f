"""The repository's files, and the cases with known answers that the engines' own tests use."""

import json
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
BOARD = (ROOT / "examples/board.txt").read_text()


def case_file(engine: str, name: str) -> Path:
    return ROOT / "crates" / engine / "tests/cases" / name


def cases(engine: str, name: str) -> list[Any]:
    found = [json.loads(line) for line in case_file(engine, f"{name}.jsonl").read_text().splitlines()]
    assert found
    return found


def island_sides() -> list[tuple[int, int]]:
    """The base island's sides, with its corners numbered in reading order."""
    ends = list(accumulate([0, 7, 9, 11, 11, 9, 7]))
    zigzags = [range(start, end) for start, end in pairwise(ends)]
    sides = [side for zigzag in zigzags for side in pairwise(zigzag)]
    for above, below in pairwise(zigzags):
        sides += zip(above[len(above) > len(below) :: 2], below[len(below) > len(above) :: 2], strict=True)
    return sides
