import copy
import enum
import pickle
import random
from collections.abc import Callable
from itertools import pairwise

import pytest

from niblick import road
from niblick.road import Game


def red_line(roads: int = 5, minimum: int = 5) -> Game:
    game = Game(minimum)
    for corner in range(roads):
        game.build_road("red", corner, corner + 1)
    return game


def as_position(game: Game) -> dict[str, dict[str, list[object]]]:
    position = {"roads": {}, "ships": {}, "buildings": {}}
    for method, player, *corners in game.moves():
        if method == "build_settlement":
            position["buildings"].setdefault(player, []).extend(corners)
        elif method == "remove_ship":
            position["ships"][player].remove(sorted(corners))
        else:
            position[method.removeprefix("build_") + "s"].setdefault(player, []).append(sorted(corners))
    return position


def test_a_cut_takes_the_card_and_undo_brings_it_back() -> None:
    game = red_line()
    assert (game.holder, game.length_with_road("red", 5, 6), game.length("red")) == ("red", 6, 5)
    game.build_settlement("blue", 2)
    assert (game.holder, game.lengths()) == (None, {"red": 3, "blue": 0})
    assert sorted(game.path("red")) == [2, 3, 4, 5]
    assert game.undo()
    assert game == red_line()
    assert repr(game) == "<Game lengths={'red': 5} holder='red' moves=5>"
    assert not Game().undo()


@pytest.mark.parametrize("seed", range(10))
def test_any_moves_refusals_and_undos_equal_a_fresh_count(seed: int) -> None:
    rng, game, past = random.Random(seed), Game(minimum=3), []
    for _ in range(300):
        # Joined anew, so that a name is not always the same object.
        player, (a, b) = "".join(["player", rng.choice("123")]), rng.choices(range(12), k=2)
        method = rng.choice(["build_road", "build_ship", "remove_ship", "build_settlement", "undo"])
        before = game.copy(), game.lengths(), game.holder
        try:
            if method == "undo":
                before = past.pop() if game.undo() else before
            else:
                getattr(game, method)(*(player, a, b)[: 2 if method == "build_settlement" else 3])
                past.append(before)
                before = None
        except ValueError:
            pass
        assert before in (None, (game, game.lengths(), game.holder))
        assert game.lengths() == dict.fromkeys(game.lengths(), 0) | road.lengths(as_position(game))
    restored = pickle.loads(pickle.dumps(game))
    assert (restored, restored.lengths(), restored.holder) == (game, game.lengths(), game.holder)


def test_names_come_back_as_they_were_given() -> None:
    class Colour(enum.StrEnum):
        RED = "red"

    corners = [-1, "-1", 2**64, -(10**50), "a corner with a name of more than 23 bytes", "ü"]
    game = Game()
    for a, b in pairwise(corners):
        game.build_road(Colour.RED, a, b)
    game.build_settlement(7, "elsewhere")
    assert game.holder is Colour.RED
    assert game.path("red") in (corners, corners[::-1])
    assert game.lengths() == {"red": 5, 7: 0}


def test_anything_that_stands_for_an_int_is_one() -> None:
    class Five:
        def __index__(self) -> int:
            return 5

    assert red_line().length_with_road("red", Five(), 6) == 6


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_equal_and_independent(clone: Callable[[Game], Game]) -> None:
    game = red_line(2, minimum=2)
    twin = clone(game)
    assert twin == game != red_line(2)
    twin.undo()
    assert (twin.holder, game.holder, twin.minimum) == (None, "red", 2)
    assert twin != game


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (("build_road", "blue", 1, 0), "already has a road"),
        (("build_ship", "blue", 9, 9), "to itself"),
        (("remove_ship", "red", 0, 1), "no ship"),
        (("length_with_road", "blue", 0, 1), "already has a road"),
        (("build_road", "red", 72, 73), "at most 72"),
    ],
)
def test_a_refused_move_changes_nothing(move: tuple[object, ...], message: str) -> None:
    game = red_line(72)
    with pytest.raises(ValueError, match=message):
        getattr(game, move[0])(*move[1:])
    assert game == red_line(72)
    assert game.lengths() == {"red": 72}
