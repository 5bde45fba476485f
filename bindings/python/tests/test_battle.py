from xml.etree import ElementTree

import pytest
from support import cases

from niblick import InputError
from niblick.battle import Rules, arrange, fight, odds

WALLS = "MMMBBCJCBBMMM", "FFWKWKEKWKWFF"


@pytest.mark.parametrize("name", ["battles", "custom-battles"])
def test_battles_end_as_they_are_known_to(name: str) -> None:
    for case in cases("battle", name):
        report = fight(*case["walls"], Rules.from_toml(case["rules"]) if "rules" in case else None)
        survivors = [" ".join(f"{w.unit}{w.health}" for w in wall) for wall in report.survivors.values()]
        assert [report.outcome, report.rounds, survivors] == [
            case["outcome"],
            case["rounds"],
            case["survivors"],
        ]


@pytest.mark.parametrize("wall", ["3mjb", "[M,M,M,J,B]", list("MMMJB"), ("3M", "J", "B"), iter("MMMJB")])
def test_a_wall_may_be_written_in_any_way(wall: object) -> None:
    assert fight(wall, "FFE") == fight("MMMJB", "FFE")


def test_a_trace_has_every_round_and_is_drawn() -> None:
    report = fight("B", "F", trace=True)
    assert [walls["saxons"][0].health for walls in report.trace] == [2, 0]
    assert report.to_dict()["trace"][0]["vikings"] == [
        {"unit": "B", "health": 5, "place": 0, "target": 0, "damage": 3, "bonus": 0, "shield": 0, "lost": 1}
    ]
    assert ElementTree.fromstring(report._repr_svg_()).tag.endswith("svg")
    plain = fight("B", "F")
    assert (plain.trace, plain._repr_svg_(), plain.svg()) == (None, None, report.svg())


def test_a_trace_that_would_fill_the_memory_is_refused() -> None:
    assert fight("100000S", "E").outcome == "saxons"
    with pytest.raises(ValueError, match="limit of 2,000,000"):
        fight("100000S", "E", trace=True)


def test_changed_rules_are_new_rules() -> None:
    classic = Rules()
    weak = classic.with_changes("J.health=9", "reach=0")
    assert [str(fight("J", "E", rules)) for rules in (classic, weak)] == ["Viking victory.", "Saxon victory."]
    assert {classic, Rules.classic(), weak, Rules.from_toml(weak.to_toml())} == {classic, weak}
    assert classic != weak
    assert repr(weak) == "<Rules 'vikings' vs 'saxons' reach=0 close_ranks=True>"


def test_errors_point_into_the_text_at_fault() -> None:
    with pytest.raises(InputError, match=r"line 2, column 1: .*`speed`"):
        Rules.from_toml("reach = 0\nspeed = 2")
    with pytest.raises(InputError, match="other side") as caught:
        fight("MM", "FFJ")
    assert caught.value.__notes__ == ["    FFJ\n      ^"]


def test_arrange_proves_the_best_order() -> None:
    expected = {"wall": "JMB", "outcome": "vikings", "margin": 11, "rounds": 6, "tried": 6, "proven": True}
    assert arrange("BJM", "KEF").to_dict() == expected
    best = arrange("BJM", "KEF", side="saxons")
    assert sorted(best.wall) == sorted("KEF")
    assert fight("BJM", best.wall).outcome == best.outcome


def test_odds_are_exact_within_the_budget() -> None:
    shares = {"vikings": 35 / 36, "saxons": 1 / 36, "draw": 0, "stalemate": 0}
    assert odds("BJM", "KEF").to_dict() == {"exact": True, "battles": 36, "shares": shares}


def test_a_seed_repeats_a_search_or_a_sample_on_any_threads() -> None:
    best, sample = arrange(*WALLS, budget=2000), odds(*WALLS, budget=2000)
    assert (best.proven, sample.exact, sample.battles) == (False, False, 2000)
    assert best.seed != sample.seed
    assert arrange(*WALLS, budget=2000, seed=best.seed, threads=3) == best
    assert odds(*WALLS, budget=2000, seed=sample.seed, threads=1) == sample
    assert all(low <= sample.shares[outcome] <= high for outcome, (low, high) in sample.intervals.items())
