"""Random ASCII lightning, and the exact probability of any bolt.

>>> check(bolt(15)).valid
True
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from niblick import _engine, _seeds
from niblick._results import Result

__all__ = ["Fault", "Law", "Report", "bolt", "bolts", "check", "svg"]

Law: TypeAlias = Literal["classic", "mirrored", "uniform"]
"""How a row is drawn: tip by tip from the left, the same from the right, or evenly among all legal rows."""


@dataclass(frozen=True)
class Fault(Result):
    """The `line` and `column` (both from 1) of the first character at fault, and a `message` on why."""

    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


@dataclass(frozen=True)
class Report(Result):
    """Whether a bolt is `valid`, which is also the report's truth.

    A valid one has its `depth`, and for each law its `probability` and the `log2` of that. Beyond depth 1,000
    `probability` is None. An invalid one has only its `error`.
    """

    valid: bool
    depth: int | None = None
    probability: dict[Law, Fraction] | None = None
    log2: dict[Law, float] | None = None
    error: Fault | None = None

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        if self.log2 is None:
            return f"Report(valid=False, error={self.error!r})"
        # A deep bolt's fractions have more digits than Python agrees to print.
        short = min(self.log2.values()) > -200
        odds = f"probability={self.probability}" if short else f"log2={self.log2}"
        return f"Report(valid=True, depth={self.depth}, {odds})"

    def _omits(self, name: str) -> bool:
        return super()._omits(name) and not (self.valid and name == "probability")


def bolt(depth: int, seed: int | None = None, law: Law = "classic") -> str:
    """Return the text of a bolt of `depth` rows, from 1 to 100,000, with no final newline.

    A `seed` from 0 to 2**64 - 1 gives the same bolt as on the command line, in every release.
    """
    return _engine.Bolts(depth, _seeds.or_fresh(seed), law).get(0)


def bolts(depth: int, seed: int | None = None, law: Law = "classic") -> Iterator[str]:
    """Return the endless series that `--count` prints, which starts with `bolt(depth, seed, law)`."""
    return map(_engine.Bolts(depth, _seeds.or_fresh(seed), law).get, itertools.count())


def check(text: str) -> Report:
    """Say whether the one bolt in `text` is legal, and how likely it is under each law.

    An illegal bolt gets a report too. Text with no bolt, several bolts or a tab raises InputError.

    >>> check("/").probability["classic"]
    Fraction(1, 3)
    """
    found = _engine.check(text)
    if not found["valid"]:
        return Report(valid=False, error=Fault(**found["error"]))
    probability = found["probability"] and {
        law: Fraction(1, int.from_bytes(denominator, "little"))
        for law, denominator in found["probability"].items()
    }
    return Report(True, found["depth"], probability, found["log2"])


def svg(text: str, *, animated: bool = False) -> str:
    """Draw a bolt, as `bolt` gives it, on a night sky. An illegal one raises InputError.

    If it is `animated`, a browser first plays the strike.
    """
    return _engine.bolt_svg(text, bool(animated))
