"""Shield Wall: two lines of warriors strike at each other until one is gone.

A wall is text in any of the command line's forms, such as `"MMMJB"`, `"3MJB"` or `"Jarl, 2 Skald"`, or a list
of letters or names.

>>> print(fight("3MJB", ["F", "F", "E"]))
Viking victory.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from niblick import _engine, _seeds
from niblick._pickles import unpack
from niblick._results import Result

__all__ = ["Arrangement", "Fighter", "Odds", "Report", "Rules", "Wall", "Warrior", "arrange", "fight", "odds"]

Wall: TypeAlias = str | Iterable[str]
"""One side's warriors from left to right."""

_MAX_TRACE = 2_000_000
"""Rounds times warriors. A trace of this size takes some hundreds of megabytes."""

_SEED_BYTES = 6
"""A drawn seed is part of the result, so it is kept to what any reader of JSON holds exactly."""


class Rules:
    """Who fights and how. `Rules()` is the classic Vikings and Saxons. Rules never change once made.

    >>> Rules.from_toml("reach = 0") == Rules().with_changes("reach=0")
    True
    """

    __slots__ = ("_rules",)
    _PICKLE_VERSION = 1

    def __init__(self) -> None:
        self._rules = _engine.Rules()

    @classmethod
    def classic(cls) -> Self:
        """Return the challenge's Vikings and Saxons, as `Rules()` does."""
        return cls()

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """Read the text of a rules file. A top-level key that is left out keeps its classic value."""
        rules = cls()
        rules._rules = _engine.Rules.from_toml(text)
        return rules

    def with_changes(self, *changes: str) -> Self:
        """Return these rules with figures changed as `--set` does: `"J.health=14"`, `"reach=0"`."""
        rules = type(self)()
        rules._rules = self._rules
        for change in changes:
            rules._rules = rules._rules.with_change(change)
        return rules

    def to_toml(self) -> str:
        """Return a rules file that `from_toml` reads back as these rules."""
        return self._rules.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """Return every figure, under the keys of a rules file."""
        return self._rules.to_dict()

    def __eq__(self, other: object) -> bool:
        return self._rules == other._rules if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __repr__(self) -> str:
        rules = self.to_dict()
        sides = " vs ".join(repr(side["name"]) for side in rules["sides"])
        return f"<Rules {sides} reach={rules['reach']} close_ranks={rules['close_ranks']}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._PICKLE_VERSION, self.to_toml()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._rules = _engine.Rules.from_toml(*unpack(state, self._PICKLE_VERSION))


_CLASSIC = Rules()


@dataclass(frozen=True)
class Warrior(Result):
    """A warrior's letter (`unit`) and the `health` that he has left."""

    unit: str
    health: int


@dataclass(frozen=True)
class Fighter(Warrior):
    """A warrior in one round, after the blows and before the dead leave.

    He stands at `place`, dealt `damage` to `target` (an index into the other wall, or None) and `lost` some
    health. Auras added `bonus` to his blow and took `shield` off the blows at him; either may be negative.
    `blocked` is what the target's armor took off his blow, if anything.
    """

    place: int
    target: int | None
    damage: int
    bonus: int
    shield: int
    lost: int
    blocked: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Report(Result):
    """How a battle ended: its `outcome` (a side's name, "draw" or "stalemate"), `rounds` and `survivors`.

    `trace`, if it was asked for, has both walls for each round, and the report then shows in a notebook as a
    picture. It prints as the challenge's answer, such as `Viking victory.`
    """

    outcome: str
    rounds: int
    survivors: dict[str, list[Warrior]]
    _verdict: str = field(repr=False, compare=False)
    _battle: tuple[str, str, Rules] = field(repr=False, compare=False)
    trace: list[dict[str, list[Fighter]]] | None = field(default=None, repr=False)

    def svg(self) -> str:
        """Draw the battle round by round."""
        return _battle(*self._battle).svg()

    def _repr_svg_(self) -> str | None:
        return None if self.trace is None else self.svg()

    def __str__(self) -> str:
        return self._verdict


@dataclass(frozen=True)
class Arrangement(Result):
    """The best `wall` found, with its battle's `outcome`, `margin` of health and `rounds`.

    `tried` counts the battles. It is `proven` if they covered every order; otherwise `seed` repeats them.
    """

    wall: str
    outcome: str
    margin: int
    rounds: int
    tried: int
    proven: bool
    seed: int | None = None


@dataclass(frozen=True)
class Odds(Result):
    """Each outcome's share of some number of `battles`, in `shares`.

    Unless they are `exact`, `intervals` has their 95% Wilson intervals, and `seed` repeats the sample.
    """

    exact: bool
    battles: int
    shares: dict[str, float]
    intervals: dict[str, tuple[float, float]] | None = None
    seed: int | None = None


def fight(vikings: Wall, saxons: Wall, rules: Rules | None = None, trace: bool = False) -> Report:
    """Fight one battle between the first side's wall and the second's. With `trace`, keep every round.

    >>> fight("J", "E").survivors
    {'vikings': [Warrior(unit='J', health=5)], 'saxons': []}
    """
    source = _wall(vikings), _wall(saxons), _CLASSIC if rules is None else rules
    battle = _battle(*source)
    found, verdict = battle.fight()
    survivors = {side: [Warrior(**each) for each in wall] for side, wall in found["survivors"].items()}
    rounds = _trace(battle, found["rounds"]) if trace else None
    return Report(found["outcome"], found["rounds"], survivors, verdict, source, rounds)


def arrange(
    vikings: Wall,
    saxons: Wall,
    rules: Rules | None = None,
    *,
    side: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Arrangement:
    """Find the best order for the `side` of this name, by default the first, against the other as it stands.

    Better means the outcome first, then the margin, then fewer rounds. Every distinct order is tried if there
    are at most `budget` (5,000,000 by default, less for long walls). Otherwise that many battles go to a
    search, which `seed` repeats. The result is the same for any number of `threads`, by default all cores.

    >>> arrange("BJM", "KEF").wall
    'JMB'
    """
    battle = _battle(vikings, saxons, rules)
    return Arrangement(**battle.arrange(side, _effort(budget, seed, threads)))


def odds(
    vikings: Wall,
    saxons: Wall,
    rules: Rules | None = None,
    *,
    keep: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Odds:
    """Find each outcome's share when both walls are shuffled, or only the one that `keep` does not name.

    The shares are exact if `budget` covers every pair of distinct orders, and otherwise from a sample of that
    size. The options are as in `arrange`.

    >>> odds("BJM", "KEF").shares["vikings"] == 35 / 36
    True
    """
    return Odds(**_battle(vikings, saxons, rules).odds(keep, _effort(budget, seed, threads)))


def _native(rules: Rules | None) -> _engine.Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise TypeError(f"rules must be Rules, such as Rules.from_toml(text), not {type(rules).__name__}")
    return (rules or _CLASSIC)._rules


def _battle(vikings: Wall, saxons: Wall, rules: Rules | None) -> _engine.Battle:
    return _engine.Battle(_wall(vikings), _wall(saxons), _native(rules))


def _effort(budget: int | None, seed: int | None, threads: int | None) -> _engine.Effort:
    return _engine.Effort(budget, _seeds.or_fresh(seed, _SEED_BYTES), threads)


def _wall(wall: Wall) -> str:
    if isinstance(wall, str):
        return wall
    # A set has no order, and a dict of counts would lose them.
    if not isinstance(wall, Iterable) or isinstance(wall, bytes | Mapping | Set):
        raise TypeError(f"a wall must be a str or a list of letters, not {type(wall).__name__}")
    return ",".join(wall)


def _trace(battle: _engine.Battle, rounds: int) -> list[dict[str, list[Fighter]]]:
    if rounds * battle.warriors > _MAX_TRACE:
        raise ValueError(
            f"a trace of {rounds:,} rounds times {battle.warriors:,} warriors is past the limit of "
            f"{_MAX_TRACE:,}: `niblick battle --trace` streams one of any size"
        )
    return [
        {side: [Fighter(**each) for each in wall] for side, wall in walls.items()} for walls in battle.trace()
    ]
