"""Walls and armies that could be read in two ways."""

import pytest

from niblick import InputError, balance
from niblick.battle import Rules, fight


def rules(knight: str = "Knight") -> Rules:
    """One roster for both sides, whose letters spell `Orc`."""
    names = {"O": "Orc", "R": "Rogue", "C": "Cleric", "K": knight}
    units = (
        f'{{ letter = "{key}", name = "{name}", health = 5, damage = 1 }}' for key, name in names.items()
    )
    return Rules.from_toml(f"units = [{', '.join(units)}]")


@pytest.mark.parametrize("orc", ["Orc", ["Orc"], '["Orc"]', "1 orc"])
def test_a_name_that_the_letters_spell_is_the_unit(orc: str | list[str]) -> None:
    assert fight(orc, "Knight", rules()).outcome == "draw"
    assert balance.table({"orc": orc, "knight": "K"}, rules()).scores[0] == [0.5, 0.5]
    assert balance.sweep(orc, "Knight", "K.health=5..5", rules()).rows[0].score == 0.5
    assert balance.draft(1, rules(), against=orc).score == 0.5


@pytest.mark.parametrize("walls", [("orc", "K"), ("ORC", "Knight")])
def test_an_ambiguous_wall_is_refused_with_both_readings(walls: tuple[str, str]) -> None:
    both = "by name as the wall O, and letter by letter as ORC"
    with pytest.raises(InputError, match=both):
        fight(*walls, rules())
    with pytest.raises(InputError, match=both):
        balance.sweep(*walls, "K.health=5..5", rules())


def test_a_list_of_letters_stays_letters_even_if_they_spell_a_name() -> None:
    assert balance.sweep(["R", "O", "C"], "K", "K.health=5..5", rules("ROC")).rows[0].score == 1


def test_an_army_whose_name_starts_with_a_hash_is_read() -> None:
    assert balance.table("#1 seed: 3K\n#2 seed: 2O\n# a note", rules()).rows == ["#1 seed", "#2 seed"]


def test_a_mistyped_name_gets_a_suggestion() -> None:
    with pytest.raises(InputError, match="Did you mean `Berserker`"):
        fight("2 Berserkrs", "3 Knigts")
    with pytest.raises(InputError, match="Did you mean `Berserker`"):
        balance.table("2 Berserkrs\nJ\nE")


def test_a_list_is_one_wall() -> None:
    assert fight(["KKK", "OO"], ["CC", "R"], rules()) == fight("KKKOO", "CCR", rules())
