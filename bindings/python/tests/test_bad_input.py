"""A wrong type raises TypeError, a bad value ValueError, and nothing raises anything else."""

import contextlib
import random
from collections.abc import Callable

import pytest
from support import BOARD, ROOT

from niblick import battle, lightning, road

NO_TEXT = [1.5, b"J", object(), 7]
NO_INT = [1.5, "1", True, [1]]
NO_NAME = [[1, 2], {}, ([],)]
NO_POSITION = [*NO_TEXT, None, BOARD.split(), ROOT, {"roads": object()}, {"buildings": {"a": [{object()}]}}]
BAD_TEXT = ["", "\0", "\ud800", "?"]
BAD_POSITION = [*BAD_TEXT, BOARD * 2, "[" * 100_000, {"road": {}}, {"roads": {"a": [[1, None]]}}]
HUGE = [-1, 2**64, 10**5000]

# For each argument: a call that takes it, wrong types and bad values.
ARGUMENTS = {
    "lengths": (road.lengths, NO_POSITION, BAD_POSITION),
    "solve": (road.solve, NO_POSITION, BAD_POSITION),
    "holder": (lambda x: road.solve(BOARD, x), NO_NAME, [*BAD_TEXT, 7]),
    "minimum": (lambda x: road.solve(BOARD, minimum=x), NO_INT, HUGE),
    "advise": (lambda x: road.advise(x, "R"), NO_POSITION, [*BAD_POSITION, {}]),
    "advised player": (lambda x: road.advise(BOARD, x), NO_NAME, [*BAD_TEXT, 7, None]),
    "Game": (road.Game, [*NO_INT, None], HUGE),
    "player": (lambda x: road.Game().build_road(x, 1, 2), [*NO_NAME, None], []),
    "length": (road.Game().length, [*NO_NAME, None], []),
    "corner": (lambda x: road.Game().build_road("red", 1, x), [*NO_NAME, None], [1]),
    "from_position": (road.Game.from_position, NO_POSITION, BAD_POSITION),
    "side of a ship": (lambda x: road.Game().move_ship("red", x, (1, 2)), [1, "ab", None], [(1,), (1, 2)]),
    "changes": (road.Game().play, [7, None, ["undo"], ("build_road", "red", 1, 2)], [[()], [("undo",)]]),
    "sides": (road.Map, [7, None, [1, 2], [({}, 1)]], [[], [(1, 1)], [(1, 2, 3)], [(1, 2), (2, 1)]]),
    "players": (lambda x: road.Map([(1, 2)]).lengths([0], [0, 0], x), [*NO_INT, None], [0, 128, *HUGE]),
    "wall": (
        lambda x: battle.fight(x, "E"),
        [*NO_TEXT, None, [1], {"J"}, {"J": 2}],
        [*BAD_TEXT, [], "100001J"],
    ),
    "rules": (lambda x: battle.fight("J", "E", x), [*NO_TEXT, "reach = 0", {}], []),
    "from_toml": (battle.Rules.from_toml, [*NO_TEXT, ROOT], ["?", "reach = 101", "a = " + "[" * 100_000]),
    "change": (battle.Rules().with_changes, NO_TEXT, [*BAD_TEXT, "J.health=0"]),
    "side": (lambda x: battle.arrange("J", "E", side=x), NO_TEXT, BAD_TEXT),
    "budget": (lambda x: battle.odds("J", "E", budget=x), NO_INT, [0, *HUGE]),
    "threads": (lambda x: battle.odds("J", "E", threads=x), NO_INT, [0, 10**6, *HUGE]),
    "battle seed": (lambda x: battle.arrange("J", "E", seed=x), NO_INT, HUGE),
    "depth": (lightning.bolt, [*NO_INT, None], [0, 100_001, *HUGE]),
    "depth of many": (lightning.bolts, NO_INT, [0]),
    "seed": (lambda x: lightning.bolt(3, x), NO_INT, HUGE),
    "law": (lambda x: lightning.bolt(3, law=x), NO_TEXT, BAD_TEXT),
    "check": (lightning.check, NO_TEXT, ["", "\t/", "/\n\n/"]),
    "svg": (lightning.svg, NO_TEXT, BAD_TEXT),
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_an_argument_is_checked(name: str) -> None:
    call, wrong_types, bad_values = ARGUMENTS[name]
    for error, values in (TypeError, wrong_types), (ValueError, bad_values):
        for value in values:
            with pytest.raises(error):
                call(value)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (road.lengths, BOARD),
        (lambda text: road.advise(text, "R"), BOARD),
        (road.solve, (ROOT / "examples/seafarers.json").read_text()),
        (lambda text: battle.fight(text, "FE", trace=True), '["3M", "J"]'),
        (battle.Rules.from_toml, battle.Rules().to_toml()),
        (battle.Rules().with_changes, "saxons.auras.2.shield=3"),
        (lightning.check, lightning.bolt(9, seed=1)),
        (lightning.svg, lightning.bolt(9, seed=1)),
    ],
    ids=["lengths", "advise", "json", "wall", "rules", "change", "check", "svg"],
)
def test_mangled_text_raises_nothing_but_value_error(read: Callable[[str], object], text: str) -> None:
    rng, accepted = random.Random(1), 0
    for _ in range(1000):
        at = rng.randrange(len(text))
        mark = rng.choice([*text[:20], *'\r\n\t\0#"[]{}\\é😀\xa0\ufeff', ""])
        with contextlib.suppress(ValueError):
            read(text[:at] + mark + text[at + rng.randrange(3) :])
            accepted += 1
    assert 0 < accepted < 1000
