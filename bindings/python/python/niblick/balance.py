"""Balancing a game of Shield Wall: matchups, sweeps and drafts.

A score is the share of wins plus half the share of draws and stalemates, with both walls shuffled. Every
result has `svg()`, and shows in a notebook as that picture. `budget`, `seed` and `threads` are as for
`niblick.battle.arrange`.

>>> table({"raiders": "BJM", "levy": "KEF"}).scores == [[35 / 36]]
True
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, overload

from niblick import _engine
from niblick._results import Result
from niblick.battle import Odds, Rules, Wall, _battle, _effort, _native, _wall

__all__ = [
    "Contender",
    "DraftSweep",
    "Equilibrium",
    "Pick",
    "Ranking",
    "Sweep",
    "SweepRow",
    "Table",
    "Unused",
    "arrange_shuffled",
    "draft",
    "sweep",
    "sweep_draft",
    "table",
]


@dataclass(frozen=True)
class _Drawn(Result):
    _svg: str = field(repr=False, compare=False)

    def svg(self) -> str:
        """Draw the result as a chart."""
        return self._svg

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True)
class Table(_Drawn):
    """The `scores` of the first side's armies (`rows`) against the second's (`columns`).

    Unless all are `exact`, each is within `margin_of_error` with 95% confidence, and `seed` repeats them.
    """

    rows: list[str]
    columns: list[str]
    scores: list[list[float]]
    exact: bool
    battles: int
    margin_of_error: float | None = None
    seed: int | None = None


@dataclass(frozen=True, kw_only=True)
class SweepRow(Odds):
    """The odds at one `value`, which in a grid is a list of two. `set` has each under its key.

    `score` is the first side's, with its 95% `interval` if it is sampled.
    """

    value: int | list[int]
    set: dict[str, int]
    score: float
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Sweep(_Drawn):
    """The odds for each value, in `rows`.

    Each of the `tipping_points` is the last value at which one side is ahead, and the next at which the other
    is. A grid has none.
    """

    rows: list[SweepRow]
    tipping_points: list[tuple[int, int]]


@dataclass(frozen=True)
class Contender(Result):
    """A `wall` with its `cost` and its `score`, and the score's 95% `interval` if it is sampled."""

    wall: str
    cost: int
    score: float
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Ranking(_Drawn):
    """The best `wall` of those `tried`, with its `cost` and `score`, and up to four `runners_up`.

    It is `proven` if the `battles` were all that there are; otherwise `seed` repeats them. A score that is
    not `exact` has a 95% `interval`.
    """

    wall: str
    cost: int
    score: float
    tried: int
    proven: bool
    exact: bool
    battles: int
    runners_up: list[Contender]
    interval: tuple[float, float] | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Pick(Result):
    """An army (`wall`) and the `share` of drafts in which it is picked."""

    wall: str
    share: float


@dataclass(frozen=True)
class Unused(Result):
    """The best army (`wall`) with an unused unit, its `score`, and its `shortfall` from the mix's score."""

    wall: str
    score: float
    shortfall: float


@dataclass(frozen=True)
class Equilibrium(_Drawn):
    """Each side's best `mix` of the `armies` that it can buy, and its `units`' shares of the points spent.

    `value` is the first side's score, and `gap` the most that any army was found to gain against the other
    side's mix. `gap_bound` allows for chance, and the search has `converged` if that is at most 0.005. In a
    sweep, `set` has the key and its value. `unused` says how far each unit with no share falls short.
    """

    value: float
    gap: float
    mix: dict[str, list[Pick]]
    units: dict[str, dict[str, float]]
    gap_bound: float
    converged: bool
    exact: bool
    armies: dict[str, int]
    battles: int
    seed: int | None = None
    set: dict[str, int] | None = None
    unused: dict[str, dict[str, Unused]] | None = None


@dataclass(frozen=True)
class DraftSweep(_Drawn):
    """The equilibrium for each value, in `rows`."""

    rows: list[Equilibrium]


def table(
    armies: str | Mapping[str, Wall] | Iterable[Wall],
    rules: Rules | None = None,
    *,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Table:
    """Score each of the first side's armies against each of the second's. `budget` is for each matchup.

    The armies are walls, walls by their names, or the text of a file with a `WALL` or `name: WALL` a line.
    Each is on every side whose roster has its units.

    >>> table(["J", "M", "E", "F"]).scores
    [[1.0, 1.0], [0.0, 1.0]]
    """
    if isinstance(armies, str):
        text, named = armies, []
    elif isinstance(armies, Mapping):
        text, named = "", [(str(name), _wall(wall)) for name, wall in armies.items()]
    else:
        text, named = "", [(wall, wall) for wall in map(_wall, armies)]
    found, svg = _balance(rules, budget, seed, threads).table(text, named)
    return Table(svg, **found)


def sweep(
    vikings: Wall,
    saxons: Wall,
    ranges: str | Iterable[str],
    rules: Rules | None = None,
    *,
    keep: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Sweep:
    """Find the odds for each value of a range, or of two as a grid. `budget` is for each value.

    A range has both ends: `"K.health=10..30"`, or in steps `"K.health=10..30:5"`. The side that `keep` names
    is not shuffled.

    >>> sweep("J", "E", "J.health=8..12").tipping_points
    [(9, 11)]
    """
    walls = _wall(vikings), _wall(saxons)
    found, svg = _balance(rules, budget, seed, threads).sweep(*walls, _ranges(ranges), keep)
    return Sweep(svg, [SweepRow(**row) for row in found["rows"]], found["tipping_points"])


def arrange_shuffled(
    vikings: Wall,
    saxons: Wall,
    rules: Rules | None = None,
    *,
    side: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Ranking:
    """Find the order for the `side` of this name, by default the first, that best meets an unknown order.

    >>> arrange_shuffled("JBCMS", "EKWFP").wall
    'MBJSC'
    """
    battle = _battle(vikings, saxons, rules)
    return _ranking(*_balance(rules, budget, seed, threads).arrange_shuffled(battle, side))


@overload
def draft(
    points: int,
    rules: Rules | None = None,
    *,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Equilibrium: ...
@overload
def draft(
    points: int,
    rules: Rules | None = None,
    *,
    against: Wall,
    side: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Ranking: ...
def draft(
    points: int,
    rules: Rules | None = None,
    *,
    against: Wall | None = None,
    side: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Equilibrium | Ranking:
    """Draft armies that cost at most `points`.

    With `against`, find the best army for `side`, by default the first, against that one. Without, both sides
    draft blind, and the result shows which units are too strong or useless.

    >>> draft(2, against="Earl").wall
    'J'
    """
    balance = _balance(rules, budget, seed, threads)
    if against is not None:
        return _ranking(*balance.draft_against(points, _wall(against), side))
    if side is not None:
        raise ValueError("side needs against: in a blind draft both sides draft")
    return _equilibrium(*balance.draft(points))


def sweep_draft(
    points: int,
    ranges: str | Iterable[str],
    rules: Rules | None = None,
    *,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> DraftSweep:
    """Repeat the blind draft for each value of one range, such as a unit's cost. `budget` is for each value.

    >>> [row.set for row in sweep_draft(2, "J.cost=1..2").rows]
    [{'J.cost': 1}, {'J.cost': 2}]
    """
    found, svg, svgs = _balance(rules, budget, seed, threads).sweep_draft(points, _ranges(ranges))
    return DraftSweep(svg, list(map(_equilibrium, found["rows"], svgs)))


def _balance(
    rules: Rules | None, budget: int | None, seed: int | None, threads: int | None
) -> _engine.Balance:
    return _engine.Balance(_native(rules), _effort(budget, seed, threads))


def _ranges(ranges: str | Iterable[str]) -> list[str]:
    return [ranges] if isinstance(ranges, str) else list(ranges)


def _ranking(found: dict[str, Any], svg: str) -> Ranking:
    found["runners_up"] = [Contender(**each) for each in found["runners_up"]]
    return Ranking(svg, **found)


def _equilibrium(found: dict[str, Any], svg: str) -> Equilibrium:
    found["mix"] = {side: [Pick(**pick) for pick in mix] for side, mix in found["mix"].items()}
    for units in found["unused"].values():
        units.update({letter: Unused(**each) for letter, each in units.items()})
    return Equilibrium(svg, **found)
