import copy
import dataclasses
import json
import pickle
from pathlib import Path

import pytest
from support import BOARD

from niblick import InputError, battle, lightning, road

RULES = battle.Rules().with_changes("J.health=9")
RESULTS = [
    road.solve(BOARD),
    road.advise(BOARD, "O"),
    battle.fight("J", "E", RULES, trace=True),
    battle.arrange("BJM", "KEF"),
    battle.odds("BJM", "KEF", budget=9, seed=1),
    lightning.check("/"),
    lightning.check("//"),
]

# Written by earlier releases. People keep such files, so these must load for good.
STORED = Path(__file__).parent / "pickles"


def small_game() -> road.Game:
    game = road.Game(minimum=1)
    game.build_road("red", 1, "a")
    game.build_ship(7, 2, 3)
    game.remove_ship(7, 2, 3)
    game.build_settlement(7, 1)
    return game


FRESH = {"game": small_game(), "rules": RULES, "solution": road.solve({"roads": {"red": [[1, 2]]}})}


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_everything_survives_a_pickle_and_a_copy(protocol: int) -> None:
    for value in [*RESULTS, *FRESH.values()]:
        assert pickle.loads(pickle.dumps(value, protocol)) == copy.deepcopy(value) == value


def test_a_pickled_result_is_still_drawn() -> None:
    for result in RESULTS[0], RESULTS[2]:
        assert pickle.loads(pickle.dumps(result))._repr_svg_() == result.svg()


def test_an_error_crosses_between_processes() -> None:
    error = pickle.loads(pickle.dumps(InputError("bad", 2, 3, "text")))
    assert (str(error), error.line, error.__notes__) == ("line 2, column 3: bad", 2, ["    text\n      ^"])


@pytest.mark.parametrize("name", FRESH)
def test_a_stored_pickle_loads(name: str) -> None:
    assert pickle.loads((STORED / f"{name}.pickle").read_bytes()) == FRESH[name]


def test_a_stored_game_that_started_from_a_position_loads() -> None:
    game = road.Game.from_position({"roads": {"red": [[1, 2], [2, 3]]}, "holder": "red"}, minimum=2)
    game.build_road("blue", 7, 8)
    assert pickle.loads((STORED / "game-2.pickle").read_bytes()) == game


@pytest.mark.parametrize("name", FRESH)
def test_a_pickle_of_a_later_version_is_refused(name: str) -> None:
    later = (STORED / f"{name}.pickle").read_bytes().replace(b"(I1\n", b"(I99\n", 1)
    with pytest.raises(ValueError, match="newer niblick"):
        pickle.loads(later)


@pytest.mark.parametrize("move", [(), ("undo",), ("build_road", "red", 1), ("build_road", "red", 1, 1)])
def test_a_damaged_state_leaves_a_game_as_it_was(move: tuple[object, ...]) -> None:
    game = small_game()
    with pytest.raises(ValueError, match=r"no move|itself"):
        game.__setstate__((1, 5, [move]))
    assert game == small_game()


def test_results_are_frozen_and_turn_into_json() -> None:
    for result in RESULTS:
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.anything = 1
