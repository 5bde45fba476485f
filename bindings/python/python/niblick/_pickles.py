"""People store pickles, so the state in each is a tuple that starts with the version of its layout."""

from typing import Any


def unpack(state: tuple[Any, ...], version: int) -> tuple[Any, ...]:
    """Return the rest of a state, if it has this version."""
    if not isinstance(state, tuple) or state[:1] != (version,):
        raise ValueError(f"this pickle is not of version {version}, so it may need a newer niblick")
    return state[1:]
