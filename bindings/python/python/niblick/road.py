"""Longest Road, by the rules of Catan.

A position is board text, or a dict in either JSON form: `{"roads": …, "ships": …, "buildings": …}` on a map
of your own, or a game as Catanatron exports it. On your own map, players and corners are any hashable values.

>>> lengths({"roads": {"red": [[1, 2], [2, 3], [3, 4]]}, "buildings": {"blue": [2]}})
{'blue': 0, 'red': 2}
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from niblick import _engine
from niblick._case import Case
from niblick._engine import Game, lengths
from niblick._map import Map
from niblick._names import ByPlayer, corner_as_json, label, labels
from niblick._positions import Position
from niblick._results import Result

__all__ = [
    "Advice",
    "Build",
    "ByPlayer",
    "Corner",
    "Cut",
    "Game",
    "Map",
    "Player",
    "Position",
    "Run",
    "Side",
    "Solution",
    "Trail",
    "advise",
    "lengths",
    "solve",
]

Player: TypeAlias = Any
"""A letter of board text, and otherwise the position's own name for the player. An integer is a string."""

Corner: TypeAlias = Any
"""`(line, column)` in board text, and otherwise the position's own name for the corner."""

Side: TypeAlias = tuple[Any, Any]
"""`(line, column)` in board text, and otherwise the side's two corners."""


@dataclass(frozen=True)
class Trail(Result):
    """A player's `length`, and the corners of one longest trail in order, as `path`."""

    length: int
    path: list[Corner]

    def to_dict(self) -> dict[str, Any]:
        return {"length": self.length, "path": [corner_as_json(corner) for corner in self.path]}


@dataclass(frozen=True)
class Solution(Result):
    """The `longest` length, its `leaders`, who has the card (`award`), and the trails of all `players`.

    It prints as the challenge's answer, such as `B 13`, and shows in a notebook as the island.
    """

    longest: int
    leaders: list[Player]
    award: Player | None
    players: dict[Player, Trail]
    _position: tuple[str, str | None, int] | tuple[_engine.Position, int] = field(repr=False, compare=False)

    def svg(self) -> str:
        """Draw the island with the longest trails marked. Raise ValueError if there is no island."""
        return _engine.Position(*self._as_text()).svg()

    def to_dict(self) -> dict[str, Any]:
        names = labels(self.players)
        return {
            "longest": self.longest,
            "leaders": [names[leader] for leader in self.leaders],
            "award": names.get(self.award),
            "players": {names[player]: trail.to_dict() for player, trail in self.players.items()},
        }

    def _as_text(self) -> tuple[str, str | None, int]:
        if len(self._position) == 3:
            return self._position
        parsed, minimum = self._position
        return parsed.to_json(), None, minimum

    def __getstate__(self) -> tuple[Any, ...]:
        version, values = super().__getstate__()
        return version, values | {"_position": self._as_text()}

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def __str__(self) -> str:
        return " ".join([*map(label, self.leaders), str(self.longest)])


@dataclass(frozen=True)
class Build(Result):
    """A legal road's `side`, and the player's `length` after it."""

    side: Side
    length: int

    def to_dict(self) -> dict[str, Any]:
        return {"side": [corner_as_json(end) for end in self.side], "length": self.length}


@dataclass(frozen=True)
class Run(Result):
    """The fewest `roads` that win the card, and their `sides` in building order."""

    roads: int
    sides: list[Side]

    def to_dict(self) -> dict[str, Any]:
        return {"roads": self.roads, "sides": [[corner_as_json(end) for end in side] for side in self.sides]}


@dataclass(frozen=True)
class Cut(Result):
    """The `corner` of a legal settlement that shortens an opponent, and all `lengths` after it."""

    corner: Corner
    lengths: dict[Player, int]

    def to_dict(self) -> dict[str, Any]:
        lengths = dict(zip(labels(self.lengths).values(), self.lengths.values(), strict=True))
        return {"corner": corner_as_json(self.corner), "lengths": lengths}


@dataclass(frozen=True)
class Advice(Result):
    """What a `player` of some `length` can do.

    `builds` has every legal road, the best first. `to_award` has no roads for the card's holder, and is None
    if no run of roads wins it. `cuts` has every legal settlement that shortens an opponent.
    """

    player: Player
    length: int
    builds: list[Build]
    to_award: Run | None
    cuts: list[Cut]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"player": label(self.player)}


def solve(position: Position, holder: Hashable = None, *, minimum: int = 5, strict: bool = False) -> Solution:
    """Find every player's length with a trail that proves it, and who has the card.

    `holder` had the card before, unless the position says who did, and the card needs a length of `minimum`.
    With `strict`, a position that breaks the challenge's promises about pieces raises ValueError.

    >>> solve({"roads": {"red": [["a", "b"], ["b", "c"]]}}, minimum=2).award
    'red'
    """
    case = Case(position, holder, minimum)
    if strict:
        case.check_promises()
    found = case.parsed.solve()
    trails = {
        name: Trail(trail["length"], [case.corner(corner) for corner in trail["path"]])
        for name, trail in found["players"].items()
    }
    leaders = [case.player(name) for name in found["leaders"]]
    return Solution(
        found["longest"], leaders, case.player(found["award"]), case.by_player(trails), case.saved
    )


def advise(position: Position, player: Hashable, holder: Hashable = None, *, minimum: int = 5) -> Advice:
    """List a player's legal roads, the shortest way to the card, and the settlements that cut an opponent.

    It takes board text, a position with a `map`, or a Catanatron export of the standard map. `holder` and
    `minimum` are as in `solve`.
    """
    case = Case(position, holder, minimum)
    found = case.parsed.advise(case.label(player))
    run = found["to_award"]
    return Advice(
        player=case.player(found["player"]),
        length=found["length"],
        builds=[Build(case.side(build["side"]), build["length"]) for build in found["builds"]],
        to_award=run and Run(run["roads"], [case.side(side) for side in run["sides"]]),
        cuts=[Cut(case.corner(cut["corner"]), case.by_player(cut["lengths"])) for cut in found["cuts"]],
    )
