"""Seeds for callers who give none."""

import os


def or_fresh(seed: int | None, size: int = 8) -> int:
    """Return `seed`, or `size` bytes from the system, which neither `random.seed` nor a fork repeats."""
    return int.from_bytes(os.urandom(size)) if seed is None else seed
