"""Longest Road, by the rules of Catan.

A position is board text, or a dict in either JSON form: `{"roads": …, "ships": …, "buildings": …}` on a map
of your own, or a game as Catanatron exports it.

>>> lengths({"roads": {"red": [[1, 2], [2, 3], [3, 4]]}, "buildings": {"blue": [2]}})
{'blue': 0, 'red': 2}
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from niblick import _engine
from niblick._engine import Game, lengths
from niblick._positions import Position, as_text
from niblick._results import Result

__all__ = [
    "Advice",
    "Build",
    "Corner",
    "Cut",
    "Game",
    "Position",
    "Run",
    "Side",
    "Solution",
    "Trail",
    "advise",
    "lengths",
    "solve",
]

Corner: TypeAlias = tuple[int, int] | int | str
"""`(line, column)` in board text, and otherwise the position's own name for the corner."""

Side: TypeAlias = tuple[int, int]
"""`(line, column)` in board text, and the two nodes of an edge in a Catanatron export."""


@dataclass(frozen=True)
class Trail(Result):
    """A player's `length`, and the corners of one longest trail in order, as `path`."""

    length: int
    path: list[Corner]


@dataclass(frozen=True)
class Solution(Result):
    """The `longest` length, its `leaders`, who has the card (`award`), and the trails of all `players`.

    It prints as the challenge's answer, such as `B 13`, and shows in a notebook as the island.
    """

    longest: int
    leaders: list[str]
    award: str | None
    players: dict[str, Trail]
    _position: tuple[str, str | None, int] = field(repr=False, compare=False)

    def svg(self) -> str:
        """Draw the island with the longest trails marked. Raise ValueError for a map of your own."""
        return _engine.Position(*self._position).svg()

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def __str__(self) -> str:
        return " ".join([*self.leaders, str(self.longest)])


@dataclass(frozen=True)
class Build(Result):
    """A legal road's `side`, and the player's `length` after it."""

    side: Side
    length: int


@dataclass(frozen=True)
class Run(Result):
    """The fewest `roads` that win the card, and their `sides` in building order."""

    roads: int
    sides: list[Side]


@dataclass(frozen=True)
class Cut(Result):
    """The `corner` of a legal settlement that shortens an opponent, and all `lengths` after it."""

    corner: Corner
    lengths: dict[str, int]


@dataclass(frozen=True)
class Advice(Result):
    """What a `player` of some `length` can do.

    `builds` has every legal road, the best first. `to_award` has no roads for the card's holder, and is None
    if no run of roads wins it. `cuts` has every legal settlement that shortens an opponent.
    """

    player: str
    length: int
    builds: list[Build]
    to_award: Run | None
    cuts: list[Cut]


def solve(
    position: Position, holder: str | None = None, *, minimum: int = 5, strict: bool = False
) -> Solution:
    """Find every player's length with a trail that proves it, and who has the card.

    `holder` had the card before, unless the position says who did, and the card needs a length of `minimum`.
    With `strict`, a position that breaks the challenge's promises about pieces raises ValueError.

    >>> solve({"roads": {"red": [["a", "b"], ["b", "c"]]}}, minimum=2).award
    'red'
    """
    text = as_text(position)
    parsed = _engine.Position(text, holder, minimum)
    if strict:
        parsed.check_promises()
    found = parsed.solve()
    players = {
        name: Trail(trail["length"], [_place(corner) for corner in trail["path"]])
        for name, trail in found["players"].items()
    }
    return Solution(found["longest"], found["leaders"], found["award"], players, (text, holder, minimum))


def advise(position: Position, player: str, holder: str | None = None, *, minimum: int = 5) -> Advice:
    """List a player's legal roads, the shortest way to the card, and the settlements that cut an opponent.

    It takes board text or a Catanatron export of the standard map. `holder` and `minimum` are as in `solve`.
    """
    found = _engine.Position(as_text(position), holder, minimum).advise(player)
    run = found["to_award"]
    return Advice(
        player=found["player"],
        length=found["length"],
        builds=[Build(_place(build["side"]), build["length"]) for build in found["builds"]],
        to_award=run and Run(run["roads"], [_place(side) for side in run["sides"]]),
        cuts=[Cut(_place(cut["corner"]), cut["lengths"]) for cut in found["cuts"]],
    )


def _place(place: Any) -> Any:
    return tuple(place) if isinstance(place, list) else place
