// Walls and armies that could be read in two ways.

import assert from "node:assert/strict";
import { test } from "node:test";
import { balance, battle } from "niblick";

/** One roster for both sides, whose letters spell `Orc`. */
function orcs(knight = "Knight"): { rules: battle.Rules } {
  const units = Object.entries({ O: "Orc", R: "Rogue", C: "Cleric", K: knight }).map(
    ([letter, name]) => `{ letter = "${letter}", name = "${name}", health = 5, damage = 1 }`,
  );
  return { rules: battle.Rules.fromToml(`units = [${units.join(", ")}]`) };
}

test("a name that the letters spell is the unit", () => {
  for (const orc of ["Orc", ["Orc"], '["Orc"]', "1 orc"]) {
    assert.equal(battle.fight(orc, "Knight", orcs()).outcome, "draw");
    assert.deepEqual(balance.table({ orc, knight: "K" }, orcs()).scores[0], [0.5, 0.5]);
    assert.equal(balance.sweep(orc, "Knight", "K.health=5..5", orcs()).rows[0]?.score, 0.5);
    assert.equal(balance.draft(1, { against: orc, ...orcs() }).score, 0.5);
  }
});

test("an ambiguous wall is refused with both readings", () => {
  const both = /by name as the wall O, and letter by letter as ORC/;
  for (const [first, second] of [
    ["orc", "K"],
    ["ORC", "Knight"],
  ] as const) {
    assert.throws(() => battle.fight(first, second, orcs()), both);
    assert.throws(() => balance.sweep(first, second, "K.health=5..5", orcs()), both);
    assert.throws(() => balance.arrangeShuffled(first, second, orcs()), both);
  }
});

test("a list of letters stays letters even if they spell a name", () => {
  const wall = ["R", "O", "C"];
  assert.equal(balance.sweep(wall, "K", "K.health=5..5", orcs("ROC")).rows[0]?.score, 1);
  assert.equal(balance.draft(1, { against: wall, ...orcs("ROC") }).score, 0);
});

test("an army whose name starts with a hash is read", () => {
  assert.deepEqual(balance.table("#1 seed: 3K\n#2 seed: 2O\n# a note", orcs()).rows, ["#1 seed", "#2 seed"]);
});

test("a mistyped name gets a suggestion", () => {
  assert.throws(() => battle.fight("2 Berserkrs", "3 Knigts"), /Did you mean `Berserker`/);
  assert.throws(() => balance.table("2 Berserkrs\nJ\nE"), /Did you mean `Berserker`/);
});

test("a list is one wall", () => {
  assert.deepEqual(battle.fight(["KKK", "OO"], ["CC", "R"], orcs()), battle.fight("KKKOO", "CCR", orcs()));
});
