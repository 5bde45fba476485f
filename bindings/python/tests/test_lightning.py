import json
import math
import random
from fractions import Fraction
from itertools import islice
from xml.etree import ElementTree

import pytest
from support import cases

from niblick.lightning import bolt, bolts, check, svg


def test_bolts_have_their_known_probabilities() -> None:
    for case in cases("lightning", "bolts"):
        report = check(case["bolt"])
        assert report.valid == bool(report) == (case["probability"] is not None)
        assert report.to_dict().get("probability") == case["probability"]
        if report:
            assert report.probability == {law: Fraction(text) for law, text in case["probability"].items()}


def test_a_seed_gives_the_command_lines_bolts() -> None:
    assert bolt(8, seed=1) == "   /\n  /\\\n / /\n/\\ \\\n /  \\\n/\\  /\n\\  /\n/ /\\"
    assert list(islice(bolts(3, 7, "uniform"), 2)) == ["\\\n \\\n /", "  /\n /\\\n/  \\"]


def test_without_a_seed_bolts_differ_whatever_random_does() -> None:
    found = set()
    for _ in range(5):
        random.seed(1)
        found.add(bolt(100))
    assert len(found) == 5


def test_an_illegal_bolt_gets_a_report() -> None:
    report = check("/\\\n\\/")
    assert (report.valid, report.depth, report.probability, report.error.line) == (False, None, None, 2)
    assert list(report.to_dict()) == ["valid", "error"]
    assert str(report.error).startswith("line 2, column ")


def test_a_fraction_may_have_more_digits_than_python_prints() -> None:
    comb = "\n".join(" " * (199 - row) + "/ " * row + "/\\" for row in range(200))
    report = check(comb)
    assert len(report.to_dict()["probability"]["classic"]) > 4400
    assert math.log2(report.probability["classic"].denominator) == pytest.approx(-report.log2["classic"])
    assert repr(report).startswith("Report(valid=True, depth=200, log2={'classic': -")


def test_beyond_depth_1000_log2_stands_alone() -> None:
    report = json.loads(json.dumps(check(bolt(5000, seed=1)).to_dict()))
    assert (report["depth"], report["probability"], len(report["log2"])) == (5000, None, 3)


def test_a_bolt_is_drawn() -> None:
    still, moving = svg(bolt(15, 1)), svg(bolt(15, 1), animated=True)
    assert ElementTree.fromstring(still).tag.endswith("svg")
    assert ["@keyframes" in picture for picture in (still, moving)] == [False, True]
