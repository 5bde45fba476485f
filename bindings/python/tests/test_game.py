import copy
import enum
import gc
import json
import pickle
import random
import weakref
from collections.abc import Callable
from itertools import pairwise

import pytest
from support import BOARD

from niblick import road
from niblick.road import Game


def red_line(roads: int = 5, minimum: int = 5) -> Game:
    game = Game(minimum)
    for corner in range(roads):
        game.build_road("red", corner, corner + 1)
    return game


METHODS = [
    *("build_road", "build_road", "build_ship", "remove_road", "remove_ship"),
    *("build_settlement", "place_knight", "remove_knight"),
]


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
        # Made anew, so that a name is not always the same object.
        player, corners = (
            "".join(["player", rng.choice("123")]),
            [(n, 0) for n in rng.choices(range(12), k=4)],
        )
        changes = [
            (method, player, *corners[at : at + (2 if method.endswith(("road", "ship")) else 1)])
            for at, method in enumerate(rng.choices(METHODS, k=2))
        ]
        others = [("undo",), ("play", changes), ("move_ship", player, corners[:2], corners[2:])]
        method, *arguments = rng.choice([*changes, *changes, *others])
        before = game.copy(), game.lengths(), game.holder
        try:
            if method == "undo":
                before = past.pop() if game.undo() else before
            else:
                getattr(game, method)(*arguments)
                past.append(before)
                before = None
        except ValueError:
            pass
        assert before in (None, (game, game.lengths(), game.holder))
        assert game.lengths() == dict.fromkeys(game.lengths(), 0) | road.lengths(game.position())
    replayed = Game(minimum=3)
    for method, *arguments in game.moves():
        getattr(replayed, method)(*arguments)
    assert replayed == game
    assert Game.from_position(game.position(), minimum=3).holder == game.holder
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


def test_a_holder_keeps_the_card_when_a_ship_sails() -> None:
    game = Game.from_position(
        {"ships": {"red": list(pairwise(range(6)))}, "roads": {"blue": list(pairwise(range(10, 16)))}}, "red"
    )
    game.move_ship("red", (4, 5), (4, 6))
    assert (game.holder, game.moves()) == ("red", [("move_ship", "red", (4, 5), (4, 6))])
    restored = pickle.loads(pickle.dumps(game))
    assert (restored.undo(), restored.undo(), restored.holder) == (True, False, "red")
    assert (4, 5) in restored.position()["ships"]["red"]


def test_a_displaced_knight_is_one_move() -> None:
    game = red_line()
    game.place_knight("blue", 2)
    with pytest.raises(ValueError, match="one building or one knight"):
        game.play([("build_road", "white", 8, 9), ("place_knight", "red", 2)])
    assert game.lengths() == {"red": 3, "blue": 0}
    game.play([("remove_knight", "blue", 2), ("place_knight", "red", 2)])
    assert (game.holder, game.undo(), game.holder) == ("red", True, None)


def test_any_form_of_position_starts_a_game() -> None:
    for position in BOARD, {"board": BOARD}:
        game = Game.from_position(position, holder="o")
        assert (game.lengths(), game.holder) == ({"B": 13, "O": 12, "R": 7}, "B")
        assert set(game.path("R")) <= {(line, column) for line in range(12) for column in range(22)}
    tie = {"roads": {0: [(1, 2)], 1: [(3, 4)]}}
    assert [Game.from_position(tie, holder, minimum=1).holder for holder in (0, 1, 2)] == [0, 1, None]


@pytest.mark.parametrize("players", [(0, 1), ("0", "1"), (0, "1"), (-1, 10**30)])
def test_players_survive_a_trip_through_json(players: tuple[object, object]) -> None:
    first, second = players
    game = Game(minimum=1)
    game.build_road(first, 1, 2)
    game.build_road(second, 7, 8)
    saved = json.dumps(game.position())
    for position in json.loads(saved), saved, f"# a saved game\n{saved}":
        loaded = Game.from_position(position, minimum=1)
        assert (loaded.lengths(), loaded.holder) == ({first: 1, second: 1}, first)
        loaded.build_road(second, 8, 9)
        assert (loaded.lengths(), loaded.holder) == ({first: 1, second: 2}, second)


def test_an_integer_finds_the_player_that_a_position_spells_so() -> None:
    game = Game.from_position({"roads": {"0": [[1, 2]]}})
    for twin in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), game:
        assert (twin.length(0), twin.length_with_road(0, 2, 3), sorted(twin.path(0))) == (1, 2, [1, 2])
        twin.build_road(0, 2, 3)
        twin.play([("build_road", 0, 3, 4)])
        assert twin.lengths() == {"0": 3}


def test_players_that_json_would_merge_have_no_position() -> None:
    game = Game()
    game.build_road(2, 1, 2)
    game.build_road("2", 2, 3)
    assert game.lengths() == {2: 1, "2": 1}
    with pytest.raises(ValueError, match="cannot tell the players 2 and '2' apart"):
        game.position()


class Seat:
    """A player who is known by identity, and holds the game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        game.build_road(self, 1, 2)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_deep_copy_has_the_copies_of_its_players(clone: Callable[[Game], Game]) -> None:
    seat = Seat(Game(minimum=1))
    twin = clone(seat.game)
    assert (twin.holder.game is twin, twin.length(twin.holder), twin.length(seat)) == (True, 1, 0)


def test_a_game_that_its_player_holds_is_collected() -> None:
    seat = weakref.ref(Seat(Game()))
    gc.collect()
    assert seat() is None


def test_a_move_does_not_ask_every_player() -> None:
    class Counted(int):
        comparisons = 0
        __hash__ = int.__hash__

        def __eq__(self, other: object) -> bool:
            Counted.comparisons += 1
            return int(self) == other

    game = Game()
    for player in [*range(2000)] * 2:
        game.build_settlement(Counted(player), player)
    assert 2000 <= Counted.comparisons < 10_000
