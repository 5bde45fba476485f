"""The repository's files, and the cases with known answers that the engines' own tests use."""

import json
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
