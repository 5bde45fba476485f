"""The caller's own players and corners, under the names that JSON and pictures need."""

import json
import operator
from collections.abc import Hashable, Iterable
from enum import Enum
from typing import Any, TypeVar

_Value = TypeVar("_Value")


def as_int(name: Any) -> int | None:
    """Return the int that a name is or stands for, as NumPy's integers do."""
    return operator.index(name) if hasattr(type(name), "__index__") else None


def key(player: Hashable) -> Hashable:
    """Return a player of a dict as results name them: as they are, unless JSON makes such a key a string."""
    if player is None or isinstance(player, bool | float):
        return json.dumps(player)
    number = as_int(player)
    return player if number is None else str(number)


def label(player: Hashable) -> str:
    """Return a player as text."""
    hash(player)
    name = key(player)
    if isinstance(name, str):
        return str.__str__(name)
    return name.name if isinstance(name, Enum) else str(name)


def labels(keys: Iterable[Hashable]) -> dict[Hashable, str]:
    """Return a different text for each key. A string is its own."""
    found: dict[Hashable, str] = {name: label(name) for name in keys}
    taken = {name for name in found if isinstance(name, str)}
    for number, name in enumerate(found):
        if not isinstance(name, str):
            while found[name] in taken:
                found[name] += f" ({number})"
            taken.add(found[name])
    return found


def corner_as_json(corner: Any) -> Any:
    """Return a corner as JSON has it, or else its repr."""
    if hasattr(corner, "tolist"):
        corner = corner.tolist()
    if isinstance(corner, list | tuple):
        numbers = [as_int(item) for item in corner]
        return numbers if numbers and None not in numbers else repr(tuple(corner))
    if corner is None or isinstance(corner, str) or not isinstance(corner, Hashable):
        return corner
    number = as_int(corner)
    return repr(corner) if number is None else number


class ByPlayer(dict[Any, _Value]):
    """A dict whose keys are strings for integer players, and in which the integers find them too."""

    __slots__ = ()
    # Pickles name the class.
    __module__ = "niblick.road"

    def __missing__(self, player: Any) -> _Value:
        if player not in self:
            raise KeyError(player)
        return self[key(player)]

    def __contains__(self, player: Any) -> bool:
        return super().__contains__(key(player))

    def get(self, player: Any, default: Any = None, /) -> Any:
        return super().get(key(player), default)

    def copy(self) -> "ByPlayer[_Value]":
        return ByPlayer(self)
