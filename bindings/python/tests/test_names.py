"""A program's own players and corners, in every call."""

import enum
import json
import pickle
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pytest
from support import BOARD, island_sides

from niblick import InputError, road


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class PlayerId(enum.IntEnum):
    Blue = 0
    Red = 4


@dataclass(frozen=True)
class Point:
    x: int


CORNERS = {
    "tuples": lambda n: (n, -n, "N"),
    "objects": Point,
    "sets": lambda n: frozenset({n, n + 100}),
    "floats": lambda n: n / 2,
    "numpy": np.int16,
}


@pytest.mark.parametrize("kind", CORNERS)
@pytest.mark.parametrize("players", [list(Colour), [("team", 1), "('team', 1)"], [Point(1), Point(2)]])
def test_any_hashable_comes_back_as_itself(kind: str, players: list[object]) -> None:
    (red, blue), at = players, [CORNERS[kind](n) for n in range(54)]
    position = {
        "map": [(at[a], at[b]) for a, b in island_sides()],
        "roads": {red: list(pairwise(at[:4])), blue: list(pairwise(at[7:11]))},
        "knights": {red: [at[0]]},
    }
    assert road.lengths(position) == {red: 3, blue: 3}
    solution = road.solve(position, holder=blue, minimum=3)
    assert solution.award is blue
    assert {id(corner) for corner in solution.players[red].path} == set(map(id, at[:4]))
    advice = road.advise(position, red, minimum=4)
    assert (advice.player is red, advice.to_award.roads) == (True, 1)
    assert (at[3], at[4]) in [build.side for build in advice.builds]
    assert road.Game.from_position(position, blue, minimum=3).holder is blue
    assert len(json.loads(json.dumps([solution.to_dict(), advice.to_dict()]))[0]["players"]) == 2
    restored = pickle.loads(pickle.dumps(solution))
    assert restored == solution
    assert restored.svg() == solution.svg()


def test_an_integer_player_is_a_string_that_the_integer_finds() -> None:
    position = {"roads": {PlayerId.Red: [(1, 2)], PlayerId.Blue: [(3, 4)]}, "buildings": {"4": [1]}}
    lengths = road.lengths(position)
    assert list(lengths.items()) == [("0", 1), ("4", 1)]
    for found in lengths, lengths.copy(), pickle.loads(pickle.dumps(lengths)):
        assert (found[PlayerId.Red], found.get(0), np.int8(4) in found, 5 in found) == (1, 1, True, False)
    with pytest.raises(KeyError, match="5"):
        lengths[5]
    solution = road.solve(position, holder=0, minimum=1)
    assert (solution.award, solution.players[PlayerId.Red].length) == ("0", 1)
    assert road.solve(position | {"holder": PlayerId.Red}, minimum=1).award == "4"


def test_lists_and_arrays_are_corners_in_a_dict() -> None:
    sides = [[[0, 0], [0, 1]], [[0, 1], [1, 1]]]
    for roads in sides, np.array(sides), [[np.array(end) for end in side] for side in sides]:
        position = {"roads": {"red": roads}, "buildings": {"red": [(0, 1)]}}
        assert sorted(road.solve(position).players["red"].path) == [(0, 0), (0, 1), (1, 1)]
    assert road.lengths(json.dumps({"roads": {"red": sides}})) == {"red": 2}


def test_a_fault_is_told_in_the_callers_names() -> None:
    with pytest.raises(InputError, match=r'the corner "Point.x=1." has two owners: `RED` and `BLUE`'):
        road.lengths({"buildings": {Colour.RED: [Point(1)]}, "knights": {Colour.BLUE: [Point(1)]}})
    with pytest.raises(InputError, match="spelt both"):
        road.lengths({"roads": {"red": [(1, 2), ("2", 3)]}})
    with pytest.raises(ValueError, match=r"RED has no building on the network at \[\[5, 0\], \[6, 0\]\]"):
        road.solve({"roads": {Colour.RED: [((5, 0), (6, 0))]}}, strict=True)
    with pytest.raises(ValueError, match="no player 'RED'"):
        road.advise({"map": [(1, 2)], "roads": {Colour.RED: [(1, 2)]}}, "RED")


def test_an_enum_stands_for_its_name_in_text() -> None:
    assert road.advise(BOARD, enum.Enum("Letter", "R B").R).player == "R"
