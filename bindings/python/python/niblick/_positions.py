"""Positions as dicts.

The engine reads a dict of pieces directly, and calls on this module for Python's rarer containers.
It takes JSON text only for the other forms, and to find the words and the place for a fault.
"""

import json
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypeAlias

from niblick import _engine
from niblick._names import ByPlayer, as_int, corner_as_json, key, label, labels

# The engine finds its helpers here.
__all__ = ["ByPlayer", "as_corner", "as_dict", "as_list", "as_pieces", "as_text", "check", "key", "of_pieces"]

Position: TypeAlias = str | Mapping[str, Any]

_PIECES = {
    "build_road": "roads",
    "build_ship": "ships",
    "build_settlement": "buildings",
    "place_knight": "knights",
}


def as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"expected a dict, not {type(value).__name__}")
    return dict(value)


def as_list(value: object) -> list[Any]:
    if isinstance(value, Set):
        # In a fixed order, so that the same position always gives the same trail.
        return sorted(value, key=repr)
    items = value.tolist() if hasattr(value, "tolist") else value  # NumPy's arrays
    if not isinstance(items, list | tuple):
        raise TypeError(f"expected a list, not {type(value).__name__}")
    return list(items)


def as_corner(value: Any) -> Any:
    """Return a corner that is a list or an array as a tuple."""
    items = value.tolist() if hasattr(value, "tolist") else value
    return tuple(items) if isinstance(items, list) else items


def as_text(position: Position) -> str:
    """Return text as it is, and a dict as JSON."""
    if isinstance(position, str):
        return position
    if not isinstance(position, Mapping):
        raise TypeError(f"position must be a str or a dict, not {type(position).__name__}")
    try:
        return json.dumps(_labelled(position), ensure_ascii=False, allow_nan=False, default=_plain)
    except RecursionError:
        raise ValueError("the position is nested too deeply") from None


def check(position: Position) -> None:
    """Raise the command line's error for a position, if it has one."""
    _engine.Position(as_text(position), None, 0)


def as_pieces(position: Position, holder: Hashable) -> dict[str, Any]:
    """Return text, or a dict of another form, as a dict of pieces."""
    parsed = _engine.Position(as_text(position), None if holder is None else label(holder), 0)
    pieces: dict[str, Any] = json.loads(parsed.to_json())
    return pieces


def of_pieces(pieces: Iterable[tuple[Any, ...]], holder: Hashable) -> dict[str, Any]:
    """Return the position after some moves that each place a piece."""
    position: dict[str, Any] = {kind: {} for kind in _PIECES.values()}
    players: dict[Hashable, Hashable] = {}
    for method, player, *corners in pieces:
        if (first := players.setdefault(key(player), player)) is not player:
            raise ValueError(f"a position cannot tell the players {first!r} and {player!r} apart")
        place = tuple(corners) if len(corners) == 2 else corners[0]
        position[_PIECES[method]].setdefault(player, []).append(place)
    numbers = (as_int(player) for player in players.values() if not isinstance(player, bool))
    if integers := [number for number in numbers if number is not None]:
        position["integer_players"] = integers
    return position | {"holder": holder}


def _labelled(position: Mapping[str, Any]) -> dict[str, Any]:
    """Return a position with names that JSON can hold. A wrong shape is left for the engine to refuse."""
    found = dict(position)
    kinds = [kind for kind in _PIECES.values() if isinstance(found.get(kind), Mapping)]
    names = labels(key(player) for kind in kinds for player in found[kind])
    for kind in kinds:
        depth = 2 if kind in ("roads", "ships") else 1
        found[kind] = {names[key(player)]: _corners(places, depth) for player, places in found[kind].items()}
    if "map" in found:
        found["map"] = _corners(found["map"], 2)
    if (holder := found.get("holder")) is not None and isinstance(holder, Hashable):
        found["holder"] = names.get(key(holder), label(holder))
    return found


def _corners(value: object, depth: int) -> object:
    if depth == 0:
        return corner_as_json(value)
    try:
        items = as_list(value)
    except TypeError:
        return value
    return [_corners(item, depth - 1) for item in items]


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return as_list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a position holds dicts, lists and hashable names, not {type(value).__name__}")
