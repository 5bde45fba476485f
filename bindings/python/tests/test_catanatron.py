import copy
import importlib.metadata
import json
import os
import pickle
import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import catanatron.state
import catanatron.state_functions
import pytest
from catanatron import Action, ActionType, Color, Game, RandomPlayer
from catanatron.game import TURNS_LIMIT
from catanatron.json import GameEncoder
from catanatron.models import board as boards
from catanatron.players.weighted_random import WeightedRandomPlayer
from recount import Recount, length

import niblick
from niblick.catanatron import install, installed, uninstall

GAMES = 300
RED, BLUE, ORANGE, WHITE = Color


@pytest.fixture(autouse=True)
def _uninstall_afterwards() -> Iterator[None]:
    yield
    uninstall()


class Cutter(WeightedRandomPlayer):
    """Heads for the corners that others' roads pass, because Catanatron's own bots seldom cut."""

    def decide(self, game: Game, playable_actions: list[Action]) -> Action:
        if len(playable_actions) == 1:
            return playable_actions[0]
        board = game.state.board
        ends = Counter((node, owner) for (node, _), owner in board.roads.items() if owner != self.color)
        passed = {node for (node, _), count in ends.items() if count == 2} & board.board_buildable_ids
        cuts = [
            action
            for action in playable_actions
            if (action.action_type == ActionType.BUILD_SETTLEMENT and action.value in passed)
            or (action.action_type == ActionType.BUILD_ROAD and passed.intersection(action.value))
        ]
        return super().decide(game, cuts or playable_actions)


def new_game(seed: int) -> Game:
    bot = [RandomPlayer, WeightedRandomPlayer, Cutter, Cutter][seed % 4]
    return Game([bot(color) for color in list(Color)[: 4 - seed % 5 // 2]], seed=seed)


def faults_after_each_action(game: Game, recount: Recount) -> Iterator[set[str]]:
    """Play to the end, going on now and then in a copy, while the original is played elsewhere."""
    rng = random.Random(game.seed)
    while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
        if rng.random() < 0.02:
            original, game = game, game.copy()
            original.play_tick()
        game.play_tick()
        yield recount.faults(game.state)


def check_a_mended_game(seed: int) -> Counter[str]:
    install()
    recount = Recount()
    for action, faults in enumerate(faults_after_each_action(new_game(seed), recount)):
        assert not faults, f"game {seed}, action {action}"
    return recount.events


def test_whole_games_equal_a_recount_after_every_action(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv(
        "PYTHONHASHSEED", "0"
    )  # The bots choose from sets, so only this makes the games repeat.
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn")) as pool:
        events = sum(pool.map(check_a_mended_game, range(1, GAMES + 1), chunksize=5), Counter())
    assert events["cuts"] > 15
    assert events["cards lost"] > 30


def test_without_the_fix_the_same_check_fails() -> None:
    """The opening, in which Catanatron records no lengths at all, is not held against it."""
    found: set[str] = set()
    for seed in range(1, GAMES + 1):
        recount = Recount()
        for faults in faults_after_each_action(new_game(seed), recount):
            found |= faults if max(recount.lengths.values()) >= 5 else set()
        if found == {"length", "holder", "points"}:
            return
    pytest.fail(f"only these went wrong: {found}")


def table(*lines: tuple[Color, list[int]]) -> Game:
    """A game after its opening, in which each line is a settlement and the roads that lead from it."""
    game = Game([RandomPlayer(color) for color in Color], seed=1)
    for color, nodes in lines:
        game.state.board.build_settlement(color, nodes[0], initial_build_phase=True)
        catanatron.state_functions.build_settlement(game.state, color, nodes[0], True)
    game.state.is_initial_build_phase = False
    for color, nodes in lines:
        for edge in pairwise(nodes):
            game.execute(Action(color, ActionType.BUILD_ROAD, edge), validate_action=False)
    return game


SIX = [42, 40, 18, 16, 5, 0, 1]
CUTTER = [15, 4, 5]


@pytest.mark.parametrize(
    ("lines", "holder"),
    [
        ([(RED, SIX)], None),
        ([(RED, SIX), (ORANGE, [36, 35, 34, 33, 32, 31])], ORANGE),
        ([(RED, SIX), (ORANGE, [36, 35, 34, 33, 32, 31]), (WHITE, [47, 45, 46, 48, 49, 50])], None),
        ([(RED, [47, 43, 44, 40, 18, 16, 5, 0, 1]), (ORANGE, [36, 35, 34, 33, 32, 31, 30])], RED),
    ],
    ids=["nobody has five", "a new leader", "two others tie", "the holder ties"],
)
@pytest.mark.parametrize("clone", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_the_card_after_a_cut(
    lines: list[tuple[Color, list[int]]], holder: Color | None, clone: object
) -> None:
    install()
    original = table(*lines, (BLUE, CUTTER))
    game, recount = clone(original), Recount()
    assert not recount.faults(game.state)
    game.execute(Action(BLUE, ActionType.BUILD_SETTLEMENT, 5), validate_action=False)
    assert not recount.faults(game.state)
    assert (game.state.board.road_color, original.state.board.road_color) == (holder, RED)


def test_a_game_begun_without_the_fix_is_right_from_the_next_build() -> None:
    game = table((RED, [40, 18, 16, 5, 0, 1]), (BLUE, [1]))
    assert Recount().faults(game.state) == {"length", "holder", "points"}
    install()
    game.execute(Action(BLUE, ActionType.BUILD_ROAD, (1, 6)), validate_action=False)
    assert not Recount().faults(game.state)


def test_paths_and_exports_agree_with_the_recount() -> None:
    install()
    for seed in range(1, 6):
        game = new_game(seed)
        game.play()
        board, export = game.state.board, json.loads(json.dumps(game, cls=GameEncoder))
        assert niblick.road.lengths(export) == export["longest_roads_by_player"]
        for color in game.state.colors:
            path = boards.longest_acyclic_path(board, set(range(54)), color)
            assert len(set(path)) == length(board, color)
            assert all(board.roads[edge] == color for edge in path)


def routines() -> list[dict[str, object]]:
    return [
        dict(vars(owner)) for owner in (boards, boards.Board, catanatron.state, catanatron.state_functions)
    ]


def test_one_uninstall_undoes_any_installs() -> None:
    before = routines()
    install()
    install()
    assert (installed(), routines() == before) == (True, False)
    uninstall()
    assert (installed(), routines() == before) == (False, True)


def test_another_version_is_refused_and_left_untouched(monkeypatch: pytest.MonkeyPatch) -> None:
    before = routines()
    monkeypatch.setattr(importlib.metadata, "version", lambda _: "4.0.0")
    with pytest.raises(RuntimeError, match=r"3\.2\.1 and 3\.3\.0 only, and this is version 4\.0\.0"):
        install()
    assert routines() == before


@pytest.mark.parametrize("version", ["3.2.1", "3.3.0"])
def test_other_code_under_a_known_number_is_refused(monkeypatch: pytest.MonkeyPatch, version: str) -> None:
    monkeypatch.setattr(importlib.metadata, "version", lambda _: version)
    monkeypatch.delattr(catanatron.state, "mantain_longest_road")
    before = routines()
    with pytest.raises(RuntimeError, match="that niblick knows: it has no"):
        install()
    assert routines() == before


def test_a_missing_catanatron_gets_the_command_that_installs_it(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("sys.path", [])
    with pytest.raises(ImportError, match="pip install catanatron"):
        install()
