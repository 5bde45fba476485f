"""Tables, sweeps and drafts."""

import doctest
import json
import pickle
from collections.abc import Callable
from typing import Any

import pytest
from support import ROOT

import niblick
from niblick import balance
from niblick.battle import Rules, fight, odds

SKIRMISH = Rules.from_toml((ROOT / "examples/skirmish.toml").read_text())


def test_the_docstrings_examples_run() -> None:
    failed, tried = doctest.testmod(balance)
    assert (failed, tried > 5) == (0, True)


def test_the_new_rules_show_in_a_trace() -> None:
    ogre, spearman = fight("Ogre, Spearman", ["2 Knight"], SKIRMISH, trace=True).trace[0]["red"]
    assert (ogre.damage, ogre.blocked, spearman.bonus, spearman.damage) == (3, 1, -1, 0)
    assert pickle.loads(pickle.dumps(SKIRMISH)).with_changes("K.cost=9") == SKIRMISH.with_changes("K.cost=9")


def test_armies_come_as_text_a_dict_or_a_list() -> None:
    by_name = balance.table({"a: #1": ["B", "J", "M"], "b": "KEF"})
    assert (by_name.rows, by_name.columns, by_name.scores) == (["a: #1"], ["b"], [[35 / 36]])
    assert balance.table("BJM # mine\nKEF") == balance.table(iter(["BJM", "KEF"]))


def test_a_sweep_has_the_odds_under_each_change() -> None:
    swept = balance.sweep(
        "JBCS", "EKWF", ["K.health=6..14:4", "reach=0..1"], keep="saxons", budget=20, seed=3
    )
    assert [row.value for row in swept.rows] == [[6, 0], [6, 1], [10, 0], [10, 1], [14, 0], [14, 1]]
    for row in swept.rows:
        rules = Rules().with_changes(*(f"{key}={value}" for key, value in row.set.items()))
        assert row.shares == odds("JBCS", "EKWF", rules, keep="saxons", budget=20, seed=3).shares


def test_a_draft_finds_the_unit_that_is_too_cheap() -> None:
    cheap, fair = balance.sweep_draft(15, "Archer.cost=2..3", SKIRMISH).rows
    assert (cheap.mix["red"], cheap.units["blue"]["A"]) == ([balance.Pick("AAAAAAR", 1.0)], 0.8)
    assert (list(cheap.unused["red"]), fair.unused) == (["K", "S", "O", "B"], {"red": {}, "blue": {}})
    assert all(each.score + each.shortfall == pytest.approx(0.5) for each in cheap.unused["blue"].values())
    assert min(fair.units["red"].values()) > 0.05
    assert balance.draft(15, SKIRMISH.with_changes("A.cost=3")).mix == fair.mix
    best = balance.draft(4, SKIRMISH, against=["Rogue"], side="blue")
    assert (best.wall, best.cost, best.score, best.tried, best.proven) == ("AA", 4, 1, 7, True)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **effort: balance.table(["JBCMS", "EKWFP"], **effort),
        lambda **effort: balance.sweep("JBCMS", "EKWFP", "K.health=9..11", **effort),
        lambda **effort: balance.arrange_shuffled("JBCMS", "EKWFP", **effort),
        lambda **effort: balance.draft(5, against="EKWFP", **effort),
        lambda **effort: balance.draft(15, SKIRMISH, **effort),
        lambda **effort: balance.sweep_draft(15, "A.cost=2..3", SKIRMISH, **effort),
    ],
)
def test_a_result_repeats_pickles_and_draws_itself(ask: Callable[..., Any]) -> None:
    result = ask(budget=2000, seed=5, threads=1)
    assert result == ask(budget=2000, seed=5, threads=3) == pickle.loads(pickle.dumps(result))
    assert '"seed": 5' in json.dumps(result.to_dict())
    assert result.svg().startswith("<svg")
    assert result._repr_svg_() == result.svg()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: balance.draft(1, SKIRMISH), ValueError, "their cheapest costs 2"),
        (lambda: balance.draft(40), ValueError, "the limit is 100,000"),
        (lambda: balance.draft("15"), TypeError, "points must be an int"),
        (lambda: balance.draft(3, side="saxons"), ValueError, "needs against"),
        (lambda: balance.draft(3, against="Earl, Kinght"), niblick.InputError, "column 7: `Kinght`"),
        (lambda: balance.table("J\nEX"), niblick.InputError, "line 2, column 2"),
        (lambda: balance.table(["J"]), ValueError, "the saxons have no army"),
        (lambda: balance.table(["J", "E"], "reach = 0"), TypeError, "rules must be Rules"),
        (lambda: balance.sweep("J", "E", "J.health=9..1"), niblick.InputError, "the range is empty"),
        (lambda: balance.sweep("J", "E", []), ValueError, "needs a range"),
        (lambda: odds("J", "E", keep="danes"), ValueError, 'keep must be "vikings" or "saxons"'),
    ],
)
def test_a_bad_question_says_why(call: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call()
