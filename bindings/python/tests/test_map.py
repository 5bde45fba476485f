import pickle
import random

import numpy as np
import pytest
from support import island_sides

from niblick import road

LINE = road.Map([("a", "b"), ("b", "c")])


@pytest.mark.parametrize("extra", [[], [(0, 54)]], ids=["island", "other map"])
def test_arrays_of_any_type_and_layout_equal_dicts(extra: list[tuple[int, int]]) -> None:
    rng, names = np.random.default_rng(1), random.Random(1).sample(range(1000), 55)
    island = road.Map([(divmod(names[a], 30), divmod(names[b], 30)) for a, b in island_sides() + extra])
    # More states than go to the engine at a time.
    sides = rng.integers(-2, 3, (1000, len(island.sides))).clip(-1)
    corners = rng.integers(-12, 3, (1000, len(island.corners))).clip(-1)

    def owned(places: list[object], owners: np.ndarray) -> dict[int, list[object]]:
        return {player: [places[at] for at in np.flatnonzero(owners == player)] for player in range(3)}

    dicts = (
        road.lengths({"roads": owned(island.sides, roads), "buildings": owned(island.corners, buildings)})
        for roads, buildings in zip(sides, corners, strict=True)
    )
    expected = np.array([[lengths.get(player, 0) for player in range(4)] for lengths in dicts])
    for dtype in "i1", "i2", ">i4", "i8":
        found = island.lengths(np.asfortranarray(sides, dtype), corners.astype(dtype))
        assert (found.dtype, found.tolist()) == (np.int32, expected.tolist())
    assert island.lengths(sides[::-2], corners[::-2].astype("i1"), 3).tolist() == expected[::-2, :3].tolist()
    assert island.lengths(sides[7].tolist(), corners[7]).tolist() == expected[7].tolist()
    assert island.lengths(sides[:0], corners[:0]).shape == (0, 4)

    corners[999, 5] = 4
    with pytest.raises(
        ValueError, match="state 999: the owner of corner 5 is 4: expected a player from 0 to 3"
    ):
        island.lengths(sides, corners)


def test_corners_are_sorted_if_they_can_be() -> None:
    assert road.Map(np.array([[3, 1], [1, 2]])).corners == [1, 2, 3]
    assert road.Map([("b", 1), (1, "a")]).corners == ["b", 1, "a"]
    sets = [frozenset({1, 2}), frozenset({3}), frozenset({1})]
    assert road.Map([sets[:2], sets[1:]]).corners == sets


@pytest.mark.parametrize(
    ("sides", "corners", "error", "message"),
    [
        ([0.0, 0.0], [0, 0, 0], TypeError, "side_owners must hold integers, not float64"),
        ([0, 0], [True] * 3, TypeError, "corner_owners must hold integers, not bool"),
        ([0, 0, 0], [0, 0], ValueError, r"side_owners must have the shape \(N, 2\) or \(2,\), not \(3,\)"),
        ([[[0, 0]]], [0, 0, 0], ValueError, "must have the shape"),
        ([[0, 0]], [0, 0, 0], ValueError, "as many states"),
        ([0, -2], [0, 0, 0], ValueError, "the owner of side 1 is -2"),
        ([0, 256], [0, 0, 0], ValueError, "the owner of side 1 is 256"),
        (np.array([0, 255], "u1"), [0, 0, 0], ValueError, "is 255: .* or -1 for empty"),
        (np.array([0, 2**64 - 1], "u8"), [0, 0, 0], ValueError, "the owner of side 1"),
    ],
)
def test_a_wrong_array_names_its_fault(sides: object, corners: object, error: type, message: str) -> None:
    with pytest.raises(error, match=message):
        LINE.lengths(sides, corners)


def test_a_map_crosses_between_processes() -> None:
    assert pickle.loads(pickle.dumps(LINE)).lengths(np.zeros(2, "u8"), [-1, -1, 1], 2).tolist() == [2, 0]
