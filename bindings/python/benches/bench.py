"""Times niblick's calls beside Python's own and beside Catanatron's. Run it with scripts/bench-python.

The positions are the ends of games between Catanatron's bots. Each figure is the best of several runs, taken
in turns with its baseline, and niblick's answers are checked first.
"""

import json
import platform
import time
import timeit
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from catanatron import Color, Game
from catanatron.json import GameEncoder
from catanatron.models.board import get_edges
from catanatron.players.weighted_random import WeightedRandomPlayer

import niblick
from niblick import road

GAMES = 60
RUNS = 9

# Catanatron's nodes along the zigzags of board text.
ZIGZAGS = [
    [47, 45, 46, 48, 49, 50, 51],
    [44, 43, 21, 19, 20, 22, 23, 52, 53],
    [42, 40, 18, 16, 5, 0, 1, 6, 7, 24, 25],
    [41, 39, 17, 15, 4, 3, 2, 9, 8, 27, 26],
    [38, 37, 14, 13, 12, 11, 10, 29, 28],
    [36, 35, 34, 33, 32, 31, 30],
]

Job = Callable[[], float]
"""Does something many times, and returns the seconds for one."""


class Empty:
    """The baseline of a Game's calls."""

    def none(self) -> None: ...
    def one(self, player: str) -> None: ...
    def three(self, player: str, a: int, b: int) -> None: ...


def play(seed: int) -> Any:
    game = Game([WeightedRandomPlayer(color) for color in Color], seed=seed)
    game.play()
    return game


def board_text(board: Any) -> str:
    def side(a: int, b: int) -> str:
        return str(board.roads[a, b].value[0]) if (a, b) in board.roads else "_"

    def corner(node: int) -> str:
        return str(board.buildings[node][0].value[0]) if node in board.buildings else "_"

    lines = []
    for nodes, below in zip(ZIGZAGS, [*ZIGZAGS[1:], []], strict=True):
        lines.append(corner(nodes[0]) + "".join(side(a, b) + corner(b) for a, b in pairwise(nodes)))
        tops, bottoms = nodes[len(nodes) > len(below) :: 2], below[len(below) > len(nodes) :: 2]
        lines.append("".join(map(side, tops, bottoms)))
    return "\n".join(lines)


def race(*jobs: Job) -> list[float]:
    runs = [[job() for job in jobs] for _ in range(RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


def loop(statement: str, names: str, rows: list[Any], repeats: int = 1) -> Job:
    """Return a job that runs a statement for each row, less the time of the bare loop."""
    scope = {"rows": rows, "lengths": road.lengths, "json": json}
    full, bare = (timeit.Timer(f"for {names} in rows: {body}", globals=scope) for body in (statement, "pass"))
    return lambda: (full.timeit(repeats) - min(bare.repeat(5, repeats))) / (repeats * len(rows))


def report(name: str, seconds: float, baseline: str, its_seconds: float) -> None:
    ratio = seconds / its_seconds
    verdict = f"{ratio:.2f} times the cost of" if ratio > 0.2 else f"{1 / ratio:,.0f} times as fast as"
    print(f"{name:<30}{seconds * 1e9:>9,.0f} ns   {verdict} {baseline} ({its_seconds * 1e9:,.0f} ns)")


def bench_positions(games: list[Any]) -> None:
    boards = [game.state.board for game in games]
    texts = [board_text(board) for board in boards]
    for game, text in zip(games, texts, strict=True):
        expected = json.loads(json.dumps(game, cls=GameEncoder))["longest_roads_by_player"]
        assert road.lengths(text) == {color[0]: length for color, length in expected.items()}

    every_player = loop("[board.continuous_roads_by_player(c) for c in board.road_lengths]", "board", boards)
    (fixed,) = race(every_player)
    niblick.catanatron.uninstall()
    ours, split, theirs = race(
        loop("lengths(text)", "text", texts, 200), loop("text.split()", "text", texts, 200), every_player
    )
    report("road.lengths(text)", ours, "text.split()", split)
    report("road.lengths(text)", ours, "Catanatron's routine", theirs)
    report("Catanatron's routine, fixed", fixed, "Catanatron's routine", theirs)


def as_dict(board: Any, corner: Callable[[int], Any]) -> dict[str, Any]:
    position: dict[str, Any] = {"roads": {}, "buildings": {}}
    for (a, b), color in board.roads.items():
        if a < b:
            position["roads"].setdefault(color.value, []).append((corner(a), corner(b)))
    for node, (color, _) in board.buildings.items():
        position["buildings"].setdefault(color.value, []).append(corner(node))
    return position


def bench_dicts(games: list[Any]) -> None:
    boards = [game.state.board for game in games]
    corners: dict[str, Callable[[int], Any]] = {"ints": int, "tuples": lambda node: divmod(node, 11)}
    for name, corner in corners.items():
        dicts = [as_dict(board, corner) for board in boards]
        for board, position in zip(boards, dicts, strict=True):
            assert road.lengths(position) == {color.value: n for color, n in board.road_lengths.items()}
        ours, dumps = race(*(loop(f"{call}(each)", "each", dicts, 50) for call in ("lengths", "json.dumps")))
        report(f"road.lengths(dict of {name})", ours, "json.dumps", dumps)


def bench_arrays(games: list[Any]) -> None:
    boards, colors = [game.state.board for game in games], [None, *Color]
    island = road.Map(get_edges())
    sides = [[colors.index(board.roads.get(side)) - 1 for side in island.sides] for board in boards]
    corners = [[colors.index(board.get_node_color(node)) - 1 for node in island.corners] for board in boards]
    expected = [[board.road_lengths[color] for color in Color] for board in boards]
    texts, copies = [board_text(board) for board in boards], 200
    for dtype in "int8", "int64":
        batch = np.array(sides * copies, dtype), np.array(corners * copies, dtype)
        assert island.lengths(*batch).tolist() == expected * copies
        whole = loop("island.lengths(*batch)", "island, batch", [(island, batch)], 5)
        ours, text = race(whole, loop("lengths(text)", "text", texts, copies))
        report(f"Map.lengths, a state of {dtype}", ours / len(batch[0]), "road.lengths(text)", text)


def legal_roads(board: Any) -> list[tuple[road.Game, Empty, str, int, int]]:
    game = road.Game()
    for node, (color, _) in board.buildings.items():
        game.build_settlement(color.value, node)
    for (a, b), color in board.roads.items():
        if a < b:
            game.build_road(color.value, a, b)
    assert game.lengths() == {color.value: length for color, length in board.road_lengths.items()}
    return [(game, Empty(), color.value, a, b) for color in Color for a, b in board.buildable_edges(color)]


def bench_game(games: list[Any]) -> None:
    rows = [row for game in games for row in legal_roads(game.state.board)]
    for game, _, player, a, b in rows:
        after = game.copy()
        after.build_road(player, a, b)
        assert game.length_with_road(player, a, b) == after.length(player)

    none, one, three = "empty.none()", "empty.one(player)", "empty.three(player, a, b)"
    for name, *statements in [
        ("Game.holder", "game.holder", none),
        ("Game.length", "game.length(player)", one),
        ("Game.lengths", "game.lengths()", none),
        ("Game.length_with_road", "game.length_with_road(player, a, b)", three),
        ("Game.build_road, undo", "game.build_road(player, a, b); game.undo()", f"{three}; {none}"),
        ("Game.copy", "game.copy()", none),
    ]:
        ours, empty = race(*(loop(each, "game, empty, player, a, b", rows, 20) for each in statements))
        report(name, ours, "two empty methods" if ";" in statements[1] else "an empty method", empty)


def bench_whole_games() -> None:
    """The fix changes how some games go, so actions a second is the fairer figure."""
    games, seconds, actions = 2 * GAMES, [0.0, 0.0], [0, 0]
    for seed in range(1, games + 1):
        for index, switch in enumerate([niblick.catanatron.uninstall, niblick.catanatron.install]):
            switch()
            start = time.perf_counter()
            actions[index] += len(play(seed).state.actions)
            seconds[index] += time.perf_counter() - start
    for name, spent, count in zip(["without install()", "with install()"], seconds, actions, strict=True):
        print(f"Catanatron {name:<19}{games / spent:>9.1f} games a second, {count / spent:,.0f} actions")


def main() -> None:
    print(f"Python {platform.python_version()}, on the last positions of {GAMES} games of four")
    niblick.catanatron.install()
    games = [play(seed) for seed in range(1, GAMES + 1)]
    bench_positions(games)
    bench_dicts(games)
    bench_arrays(games)
    bench_game(games)
    bench_whole_games()


if __name__ == "__main__":
    main()
