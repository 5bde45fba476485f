from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeAlias, final

__all__ = [
    "VERSION",
    "Balance",
    "Battle",
    "Bolts",
    "Effort",
    "Game",
    "Layout",
    "Map",
    "Position",
    "Rules",
    "Trace",
    "award",
    "bolt_svg",
    "check",
    "lengths",
    "read",
]

_Name: TypeAlias = Hashable
_Position: TypeAlias = str | Mapping[str, Any]
_Json: TypeAlias = dict[str, Any]

VERSION: str

def lengths(position: _Position) -> dict[Any, int]:
    """Return the length of each player with a piece on the board. This is the quickest call.

    `position` is board text, or a dict in either JSON form. Bad input raises InputError, a ValueError.
    """

@final
class Game:
    """The lengths and the card of a game in progress, on any map.

    Players and corners are any hashable values of your own. A refused move raises ValueError and changes
    nothing. Where pieces may be built is your program's business. The card needs a length of `minimum`.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __new__(cls, minimum: int = 5) -> Self: ...
    @staticmethod
    def from_position(position: _Position, holder: _Name = None, *, minimum: int = 5) -> Game:
        """Return a game that starts from a position, which cannot be undone.

        `holder` had the card, unless the position says who did, and keeps it while among the leaders.
        """

    def position(self) -> dict[str, Any]:
        """Return the pieces and the holder as a dict, which `from_position` and `solve` take."""

    def build_road(self, player: _Name, a: _Name, b: _Name) -> None:
        """Build a road between two corners."""

    def build_ship(self, player: _Name, a: _Name, b: _Name) -> None:
        """Build a ship between two corners. It joins a road only at the player's own building."""

    def remove_road(self, player: _Name, a: _Name, b: _Name) -> None:
        """Take one of the player's roads off the map."""

    def remove_ship(self, player: _Name, a: _Name, b: _Name) -> None:
        """Take one of the player's ships off the map. The card may pass: a ship that sails is `move_ship`."""

    def move_ship(self, player: _Name, old: Iterable[_Name], new: Iterable[_Name]) -> None:
        """Move a ship from one side to another, as one move. A side is a pair of corners."""

    def build_settlement(self, player: _Name, corner: _Name) -> None:
        """Build on a corner that is empty or, for a city, has the player's own building."""

    def place_knight(self, player: _Name, corner: _Name) -> None:
        """Put a knight on an empty corner. It stops opponents' trails, but not the player's own."""

    def remove_knight(self, player: _Name, corner: _Name) -> None:
        """Take the player's knight off a corner."""

    def play(self, changes: Iterable[Sequence[Any]]) -> None:
        """Play several changes as one move, all or none. The card is decided after the last.

        Each is a method's name and its arguments: ("remove_knight", "blue", 7).
        """

    def undo(self) -> bool:
        """Take back the last move, with the card. Return False if there is none."""

    def length(self, player: _Name) -> int:
        """Return a player's length, which is 0 for anyone without a road."""

    def lengths(self) -> dict[Any, int]:
        """Return the length of each player who has had a piece, in the order of their first pieces."""

    def length_with_road(self, player: _Name, a: _Name, b: _Name) -> int:
        """Return what the player's length would be with one more road. This changes nothing."""

    def path(self, player: _Name) -> list[Any]:
        """Return the corners of one of the player's longest trails, in order."""

    def moves(self) -> list[tuple[str, *tuple[Any, ...]]]:
        """Return the moves so far, each as a method's name and its arguments: ("build_road", "red", 1, 2)."""

    @property
    def holder(self) -> Any | None:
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
def read(position: _Position) -> tuple[Layout, list[Any], list[Any], list[Any]] | None: ...

@final
class Layout:
    def position(self, players: list[str], holder: str | None, minimum: int) -> Position: ...

@final
class Map:
    def __new__(cls, sides: list[tuple[int, int]]) -> Self: ...
    @staticmethod
    def players(players: int) -> int: ...
    def lengths(self, owners: tuple[bytes, bytes], wide: bool, players: int, first: int) -> bytes: ...

@final
class Position:
    def __new__(cls, text: str, holder: str | None, minimum: int) -> Self: ...
    def to_json(self) -> str: ...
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
    def arrange(self, side: str | None, effort: Effort) -> _Json: ...
    def odds(self, keep: str | None, effort: Effort) -> _Json: ...

@final
class Effort:
    def __new__(cls, budget: int | None, seed: int, threads: int | None) -> Self: ...

@final
class Balance:
    def __new__(cls, rules: Rules, effort: Effort) -> Self: ...
    def table(self, text: str, named: list[tuple[str, str]]) -> tuple[_Json, str]: ...
    def sweep(self, first: str, second: str, ranges: list[str], keep: str | None) -> tuple[_Json, str]: ...
    def arrange_shuffled(self, battle: Battle, side: str | None) -> tuple[_Json, str]: ...
    def draft_against(self, points: int, wall: str, side: str | None) -> tuple[_Json, str]: ...
    def draft(self, points: int) -> tuple[_Json, str]: ...
    def sweep_draft(self, points: int, ranges: list[str]) -> tuple[_Json, str, list[str]]: ...

@final
class Trace:
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Json: ...

@final
class Bolts:
    def __new__(cls, depth: int, seed: int, law: str) -> Self: ...
    def get(self, number: int) -> str: ...
