"""A position as the text that the engine reads."""

import json
from collections.abc import Mapping, Set
from typing import Any, TypeAlias

Position: TypeAlias = str | Mapping[str, Any]


def as_text(position: Position) -> str:
    """Return text as it is, and a dict as JSON."""
    if isinstance(position, str):
        return position
    if not isinstance(position, Mapping):
        raise TypeError(f"position must be a str or a dict, not {type(position).__name__}")
    try:
        return json.dumps(position, ensure_ascii=False, allow_nan=False, default=_plain)
    except RecursionError:
        raise ValueError("the position is nested too deeply") from None


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        # In a fixed order, so that the same position always gives the same trail.
        return sorted(value, key=repr)
    if hasattr(value, "tolist"):  # NumPy's arrays and integers
        return value.tolist()
    raise TypeError(f"a position holds dicts, lists, ints and strs, not {type(value).__name__}")
