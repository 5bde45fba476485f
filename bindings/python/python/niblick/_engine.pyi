from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeAlias, final

from niblick import _positions

__all__ = [
    "VERSION",
    "Battle",
    "Bolts",
    "Game",
    "Position",
    "Rules",
    "Trace",
    "award",
    "bolt_svg",
    "check",
    "lengths",
]

_Name: TypeAlias = int | str
_Json: TypeAlias = dict[str, Any]

VERSION: str

def lengths(position: _positions.Position) -> dict[str, int]:
    """Return the length of each player with a piece on the board. This is the quickest call.

    `position` is board text, or a dict in either JSON form. Bad input raises InputError, a ValueError.
    """

@final
class Game:
    """The lengths and the card of a game in progress, on any map.

    Players and corners are your own ints or strings. A refused move raises ValueError and changes
    nothing. Where pieces may be built is your program's business. The card needs a length of `minimum`.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __new__(cls, minimum: int = 5) -> Self: ...
    def build_road(self, player: _Name, a: _Name, b: _Name) -> None:
        """Build a road between two corners."""

    def build_ship(self, player: _Name, a: _Name, b: _Name) -> None:
        """Build a ship between two corners. It joins a road only at the player's own building."""

    def remove_ship(self, player: _Name, a: _Name, b: _Name) -> None:
        """Take one of the player's ships off the map. It is a move, after which the card may pass."""

    def build_settlement(self, player: _Name, corner: _Name) -> None:
        """Build on a corner that is empty or, for a city, the player's own."""

    def undo(self) -> bool:
        """Take back the last move, with the card. Return False if there is none."""

    def length(self, player: _Name) -> int:
        """Return a player's length, which is 0 for anyone without a road."""

    def lengths(self) -> dict[_Name, int]:
        """Return the length of each player who has moved, in the order of their first moves."""

    def length_with_road(self, player: _Name, a: _Name, b: _Name) -> int:
        """Return what the player's length would be with one more road. This changes nothing."""

    def path(self, player: _Name) -> list[_Name]:
        """Return the corners of one of the player's longest trails, in order."""

    def moves(self) -> list[tuple[str, *tuple[_Name, ...]]]:
        """Return the moves so far, each as a method's name and its arguments: ("build_road", "red", 1, 2)."""

    @property
    def holder(self) -> _Name | None:
        """Who has the card, or None."""

    @property
    def minimum(self) -> int:
        """The length that the card needs."""

    def copy(self) -> Game:
        """Return an independent game with the same moves, which it can undo too."""

    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __setstate__(self, state: tuple[Any, ...], /) -> None: ...

# The rest is private to the package.

def award(lengths: Sequence[int], holder: int | None) -> int | None: ...
def bolt_svg(text: str, animated: bool) -> str: ...
def check(text: str) -> _Json: ...

@final
class Position:
    def __new__(cls, text: str, holder: str | None, minimum: int) -> Self: ...
    def check_promises(self) -> None: ...
    def solve(self) -> _Json: ...
    def advise(self, player: str) -> _Json: ...
    def svg(self) -> str: ...

@final
class Rules:
    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __new__(cls) -> Self: ...
    @staticmethod
    def from_toml(text: str) -> Rules: ...
    def with_change(self, change: str) -> Rules: ...
    def to_toml(self) -> str: ...
    def to_dict(self) -> _Json: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Battle:
    def __new__(cls, first: str, second: str, rules: Rules) -> Self: ...
    @property
    def warriors(self) -> int: ...
    def fight(self) -> tuple[_Json, str]: ...
    def trace(self) -> Trace: ...
    def svg(self) -> str: ...
    def arrange(self, side: str | None, budget: int | None, seed: int, threads: int | None) -> _Json: ...
    def odds(self, budget: int | None, seed: int, threads: int | None) -> _Json: ...

@final
class Trace:
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Json: ...

@final
class Bolts:
    def __new__(cls, depth: int, seed: int, law: str) -> Self: ...
    def get(self, number: int) -> str: ...
