"""A program's own map, for states that it holds in NumPy arrays."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

from niblick import _engine
from niblick._pickles import unpack
from niblick._positions import as_corner, as_list

_PICKLE_VERSION = 1
_BLOCK = 1 << 16
"""About how many owners go to the engine at a time, so that a batch of any size needs little memory."""


class Map:
    """Every side of your board, each once as a pair of corners, for the lengths of states held in arrays.

    Corners are any hashable values. A map that is one of the two islands runs on their tuned path.
    """

    __module__ = "niblick.road"

    def __init__(self, sides: Iterable[Any]) -> None:
        self._sides = tuple(_pair(side) for side in (sides.tolist() if hasattr(sides, "tolist") else sides))
        self._corners = _in_order(corner for side in self._sides for corner in side)
        numbers = {corner: number for number, corner in enumerate(self._corners)}
        self._map = _engine.Map([(numbers[a], numbers[b]) for a, b in self._sides])

    @property
    def sides(self) -> list[tuple[Any, Any]]:
        """The sides as they were given, which is the order of a state's side owners."""
        return list(self._sides)

    @property
    def corners(self) -> list[Any]:
        """The order of a state's corner owners: sorted if possible, and otherwise as first named."""
        return list(self._corners)

    def lengths(self, side_owners: Any, corner_owners: Any, players: int = 4) -> Any:
        """Return each player's length in each state, as an int32 array of shape `[N, players]`.

        The owners are integer arrays of shape `[N, sides]` and `[N, corners]`, which hold a player's number
        from 0, or -1 for empty. One state may come without the first axis. This needs NumPy.
        """
        import numpy as np

        players = _engine.Map.players(players)
        sides = _owners("side_owners", np.asarray(side_owners), len(self._sides))
        corners = _owners("corner_owners", np.asarray(corner_owners), len(self._corners))
        if sides.shape[:-1] != corners.shape[:-1]:
            shapes = f"{sides.shape} and {corners.shape}"
            raise ValueError(f"side_owners and corner_owners must have as many states, not shapes {shapes}")
        lengths = np.empty((*sides.shape[:-1], players), np.int32)
        sides, corners, rows = np.atleast_2d(sides, corners, lengths)
        step = _BLOCK // len(self._sides) + 1
        for first in range(0, len(rows), step):
            block = slice(first, first + step)
            # Only a bad owner needs more than a byte, for the error to name it.
            wide = not (_fits_a_byte(sides[block]) and _fits_a_byte(corners[block]))
            owners = _as_bytes(sides[block], wide), _as_bytes(corners[block], wide)
            found = self._map.lengths(owners, wide, players, first)
            rows[block] = np.frombuffer(found, np.int32).reshape(-1, players)
        return lengths

    def __repr__(self) -> str:
        return f"<Map of {len(self._sides)} sides and {len(self._corners)} corners>"

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self._sides

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Map.__init__(self, *unpack(state, _PICKLE_VERSION))


def _pair(side: object) -> tuple[Hashable, Hashable]:
    corners = [end if isinstance(end, Hashable) else as_corner(end) for end in as_list(side)]
    if len(corners) != 2:
        raise ValueError(f"a side must be a pair of corners, not {side!r}")
    return corners[0], corners[1]


def _in_order(corners: Iterable[Any]) -> tuple[Hashable, ...]:
    distinct = tuple(dict.fromkeys(corners))
    try:
        ordered = tuple(sorted(distinct))
        # Sets compare without an error, but need not have an order.
        return ordered if all(a < b for a, b in pairwise(ordered)) else distinct
    except TypeError:
        return distinct


def _owners(name: str, array: Any, size: int) -> Any:
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.ndim not in (1, 2) or array.shape[-1] != size:
        raise ValueError(f"{name} must have the shape (N, {size}) or ({size},), not {array.shape}")
    return array


def _fits_a_byte(owners: Any) -> bool:
    return bool(owners.dtype == "int8" or (owners.min() >= -1 and owners.max() <= 127))


def _as_bytes(owners: Any, wide: bool) -> bytes:
    if wide and owners.dtype.kind == "u":
        owners = owners.astype("uint64").clip(max=2**63 - 1)  # Otherwise the largest would turn into -1.
    data: bytes = owners.astype("int64" if wide else "int8", copy=False).tobytes()
    return data
