import assert from "node:assert/strict";
import { test } from "node:test";
import { battle } from "niblick";
import { cases, niblickJson, read, untyped } from "./support.js";

interface Known {
  walls: [string, string];
  rules?: string;
  outcome: string;
  rounds: number;
  survivors: string[];
}

const LONG = ["MMMBBCJCBBMMM", "FFWKWKEKWKWFF"] as const;

test("every known battle ends as it should", () => {
  for (const known of [...cases<Known>("battle", "battles"), ...cases<Known>("battle", "custom-battles")]) {
    const rules = known.rules ? battle.Rules.fromToml(known.rules) : battle.Rules.classic();
    const { outcome, rounds, survivors } = battle.fight(...known.walls, { rules });
    const left = rules.sides.map(({ name }) =>
      survivors[name]?.map(({ unit, health }) => unit + health).join(" "),
    );
    assert.deepEqual([outcome, rounds, left], [known.outcome, known.rounds, known.survivors]);
  }
});

test("results are the command line's JSON", () => {
  const walls = LONG.join(" ");
  const seed = 7;
  const siege = battle.Rules.fromToml(read("examples/siege.toml")).withChanges("reach=3");
  const flags = "--rules examples/siege.toml --set reach=3";
  const pairs = [
    [battle.fight(["3M", "J"], "[F,F,E]", { trace: true }), "3MJ FFE --trace"],
    [battle.fight("RLHTLR", "ASCOA", { rules: siege }), `RLHTLR ASCOA ${flags}`],
    [{ ...siege }, `rules ${flags}`],
    [battle.arrange("BJM", "KEF", { side: "saxons" }), "arrange BJM KEF --for saxons"],
    [battle.arrange(...LONG, { budget: 3000, seed }), `arrange ${walls} --budget 3000 --seed 7`],
    [battle.odds("BJM", "KEF"), "odds BJM KEF"],
    [battle.odds(...LONG, { budget: 3000, seed }), `odds ${walls} --budget 3000 --seed 7`],
  ] as const;
  for (const [result, args] of pairs) assert.deepEqual(result, niblickJson(`battle ${args}`), args);
});

test("a result's seed gives that result again", () => {
  for (const seed of [undefined, 2n ** 64n - 1n]) {
    const odds = battle.odds(...LONG, { budget: 500, seed });
    assert.deepEqual(battle.odds(...LONG, { budget: 500, seed: odds.seed }), odds);
  }
});

test("progress can stop a search, throw, or fight by other rules", () => {
  const stopped = battle.odds(...LONG, { onProgress: (done) => done === 0 });
  assert.ok(stopped.battles > 0 && stopped.battles < 1_000_000);
  const mine = new Error("mine");
  const onProgress = () => {
    battle.fight("J", "E", { rules: battle.Rules.fromToml("reach = 0") });
    throw mine;
  };
  assert.throws(() => battle.arrange(...LONG, { onProgress }), mine);
  assert.equal(battle.fight("J", "E").outcome, "vikings");
});

test("bad walls and rules throw at their place", () => {
  assert.throws(() => battle.fight("MMF", "E"), { line: 1, column: 3, message: /other side's roster/ });
  assert.throws(() => battle.fight("100001M", "E"), /limit is 100,000/);
  assert.throws(() => battle.fight("J", []), /is empty/);
  assert.throws(() => battle.Rules.fromToml("reach = 1\nraech = 2"), {
    line: 2,
    column: 1,
    message: /raech/,
  });
  assert.throws(() => battle.Rules.classic().withChanges("J.health=0"), { line: 1 });
  assert.throws(() => battle.arrange("J", "E", { side: "normans" }), /expected "vikings" or "saxons"/);
  assert.throws(() => battle.fight("J", "E", { rules: untyped("reach = 0") }), TypeError);
  assert.throws(() => battle.odds("J", "E", { budget: 0 }), RangeError);
});

test("a trace too large to hold is refused before it is made", () => {
  assert.equal(battle.fight("100000S", "E").outcome, "saxons");
  assert.throws(() => battle.fight("100000S", "E", { trace: true }), /limit is 1,000,000/);
});

test("a picture shows the whole battle or one round, and names stay text", () => {
  const titles = [0, 1, 10, 11].map((round) => /<title>(.*?)</.exec(battle.svg("J", "E", { round }))?.[1]);
  assert.deepEqual(titles, ["Start", "Round 1", "Round 10", "Round 10"]);
  const rules = battle.Rules.fromToml(battle.Rules.classic().toToml().replace('"Jarl"', '"<b>&"'));
  assert.match(battle.svg("J", "E", { rules }), /&lt;b&gt;&amp;/);
});
