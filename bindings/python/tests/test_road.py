import json
from types import MappingProxyType
from xml.etree import ElementTree

import pytest
from support import BOARD, case_file, cases

from niblick import InputError, road

LINE = {"roads": {"red": [[1, 2], [2, 3]]}}


def test_boards_have_their_known_lengths() -> None:
    for case in cases("road", "boards"):
        solution = road.solve(case["board"])
        assert road.lengths(case["board"]) == road.lengths({"board": case["board"]}) == case["lengths"]
        assert {name: trail.length for name, trail in solution.players.items()} == case["lengths"]
        assert str(solution) == case["answer"]


def test_positions_have_their_known_lengths_as_dicts_and_as_json() -> None:
    for case in cases("road", "positions"):
        assert road.lengths(case["position"]) == road.lengths(json.dumps(case["position"])) == case["lengths"]


def test_catanatron_exports_are_read_as_they_are() -> None:
    for case in cases("road", "catanatron/expected"):
        export = json.loads(case_file("road", f"catanatron/{case['file']}").read_text())
        assert road.lengths(export) == case["lengths"]
        sides = {tuple(edge["id"]) for edge in export["edges"] if edge["color"] is None}
        assert {build.side for build in road.advise(export, "ORANGE").builds} < sides


def test_advice_is_the_known_advice() -> None:
    for case in cases("road", "advice"):
        advice = road.advise(case["board"], case["player"])
        assert (advice.to_dict()["builds"], advice.to_dict()["cuts"]) == (case["builds"], case["cuts"])
        roads = advice.to_award.roads if advice.to_award and advice.to_award.roads <= 4 else None
        assert roads == case["roads_to_award_within_4"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + BOARD.replace("\n", " \r\n"),
        BOARD.lower().replace("\n", "\r"),
        f"Game one\n```\n{BOARD}```  \n# the end",
        "\n".join(line.center(30) for line in BOARD.split()),
        BOARD + "\n" * 5000,
    ],
    ids=["windows", "lower case", "markdown", "hexagon", "long"],
)
def test_text_is_read_as_people_paste_it(text: str) -> None:
    assert road.lengths(text) == {"B": 13, "O": 12, "R": 7}


def test_a_dict_may_hold_pythons_own_containers() -> None:
    position = MappingProxyType({"roads": {"red": {(1, 2), frozenset([2, 3])}}, "buildings": {"red": (1,)}})
    assert road.solve(position).players["red"].path in ([1, 2, 3], [3, 2, 1])


def test_a_path_has_cells_as_tuples_or_the_callers_own_corners() -> None:
    path = road.solve(BOARD).players["B"].path
    assert [type(cell) for cell in path] == [tuple] * 14
    assert set(road.solve({"roads": {"é": [["a", -(10**30)]]}}).players["é"].path) == {"a", -(10**30)}


def test_the_card_depends_on_the_holder_and_the_minimum() -> None:
    tie = {"roads": {"red": [[1, 2]], "blue": [[3, 4]]}}
    assert road.solve(tie, "red").award is None
    assert road.solve(tie, minimum=1).award is None
    assert road.solve(tie, "red", minimum=1).award == "red"
    assert road.solve(tie | {"holder": "blue"}, "red", minimum=1).award == "blue"
    assert road.advise(BOARD, "B").to_award == road.Run(0, [])
    assert road.advise(BOARD, "B", minimum=20).to_award is None


def test_strict_refuses_a_broken_promise() -> None:
    assert road.solve(LINE | {"buildings": {"red": [1]}}, strict=True).longest == 2
    with pytest.raises(ValueError, match="building"):
        road.solve(LINE, strict=True)


def test_only_an_island_is_drawn() -> None:
    assert ElementTree.fromstring(road.solve(BOARD)._repr_svg_()).tag.endswith("svg")
    assert road.solve(BOARD).svg() != road.solve(BOARD, minimum=20).svg()
    assert road.solve(LINE)._repr_svg_() is None
    with pytest.raises(ValueError, match="no coordinates"):
        road.solve(LINE).svg()


def test_bad_text_is_shown_at_its_place() -> None:
    with pytest.raises(InputError, match=r"^line 2, column 3: ") as caught:
        road.lengths(BOARD.replace("__R_\n", "__\x1b_\n", 1))
    assert (caught.value.line, caught.value.column) == (2, 3)
    assert caught.value.__notes__ == ["    __\\x1b_\n      ^"]


def test_a_bad_dict_is_shown_as_json() -> None:
    with pytest.raises(InputError, match="listed twice") as caught:
        road.lengths({"roads": {"red": [[n, n + 1] for n in range(30)] + [[1, 0]]}})
    excerpt, caret = caught.value.__notes__[0].splitlines()
    assert excerpt[caret.index("^") :] == "[1, 0]]}}"


def test_a_dict_without_end_is_refused() -> None:
    deep: dict[str, object] = {}
    for _ in range(200_000):
        deep = {"roads": deep}
    ring: dict[str, object] = {}
    ring["roads"] = ring
    for position in deep, ring:
        with pytest.raises(ValueError, match=r"(?i)nest|circular"):
            road.lengths(position)
