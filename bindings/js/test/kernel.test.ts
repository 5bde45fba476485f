// The vector kernel, which fights for `arrange` and `odds`, against the plain twin, which makes a trace.

import assert from "node:assert/strict";
import { test } from "node:test";
import { battle } from "niblick";
import { read } from "./support.js";

let state = 1;

/** A seeded number below the limit. */
function below(limit: number): number {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

/** The first side's margin and the rounds of a battle, from its trace. */
function byPlainTwin(first: string, second: string, rules: battle.Rules): [margin: number, rounds: number] {
  const { trace } = battle.fight(first, second, { rules, trace: true });
  const [ours = 0, theirs = 0] = rules.sides.map(({ name, units }, side) => {
    const fresh = Array.from(side ? second : first, (letter) => units.find((unit) => unit.letter === letter));
    return (trace.at(-1)?.[name] ?? fresh).reduce((sum, warrior) => sum + (warrior?.health ?? 0), 0);
  });
  return [ours - theirs, trace.length];
}

const GAMES = [
  battle.Rules.classic(),
  battle.Rules.classic().withChanges("E.health=200", "J.health=254"),
  battle.Rules.fromToml("reach = 3"),
  battle.Rules.fromToml("reach = 2\nclose_ranks = false"),
  battle.Rules.fromToml(read("examples/skirmish.toml")),
  battle.Rules.fromToml(read("examples/siege.toml")),
];

test("the kernel's battles are the plain twin's, for walls of every size", () => {
  for (const rules of GAMES) {
    const [ours, theirs] = rules.sides;
    const letter = ({ units }: battle.Roster) => units[below(units.length)]?.letter ?? "";
    const wall = (roster: battle.Roster, most: number) =>
      Array.from({ length: 1 + below(most) }, () => letter(roster)).join("");
    for (const most of [4, 8, 8, 16, 16, 32, 32, 64, 64, 150].flatMap((most) => [most, most, most])) {
      const second = wall(theirs, most);
      const best = battle.arrange(wall(ours, most), second, { rules, budget: 40, seed: 1 });
      assert.deepEqual(
        [best.margin, best.rounds],
        byPlainTwin(best.wall, second, rules),
        `${best.wall} ${second}`,
      );
    }
  }
});

test("every battle of a batch counts as it does by itself", () => {
  for (const rules of GAMES) {
    const [[common, rare] = [], enemies = []] = rules.sides.map(({ units }) =>
      units.map(({ letter }) => letter),
    );
    for (const length of [3, 7, 12, 25, 50, 90]) {
      const orders = Array.from({ length }, (_, at) => `${common?.repeat(at)}${rare}`.padEnd(length, common));
      const second = Array.from(
        { length: length + below(length) },
        () => enemies[below(enemies.length)],
      ).join("");
      const outcomes = orders.map((order) => battle.fight(order, second, { rules }).outcome);
      const { shares } = battle.odds(orders[0] ?? "", second, { rules, keep: rules.sides[1].name });
      for (const [outcome, share] of Object.entries(shares)) {
        assert.equal(share, outcomes.filter((each) => each === outcome).length / length, second);
      }
    }
  }
});
