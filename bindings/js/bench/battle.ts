// Times `battle.odds` beside a textbook battle, on every order of one wall against another.

import assert from "node:assert/strict";
import { battle } from "niblick";
import { fastest, ROUNDS } from "./fastest.js";

const WALLS = ["MMMMMMMMMBBJS", "FFWKWFKPFWFFF"] as const;
const UNITS = new Map(
  battle.Rules.classic().sides.flatMap(({ units }) => units.map((unit) => [unit.letter, unit])),
);

interface Warrior {
  letter: string;
  health: number;
  damage: number;
}

function isBeside(wall: Warrior[], index: number, letter: string): boolean {
  return wall[index - 1]?.letter === letter || wall[index + 1]?.letter === letter;
}

/** What each warrior of a wall loses to its enemy in a round of the classic rules. */
function losses(wall: Warrior[], enemy: Warrior[]): number[] {
  const taken = wall.map(() => 0);
  const offset = Math.trunc((wall.length - enemy.length) / 2);
  enemy.forEach(({ letter, damage }, index) => {
    const target = Math.max(0, Math.min(wall.length - 1, index + offset));
    const isLed = letter === "W" ? isBeside(enemy, index, "K") || isBeside(enemy, index, "E") : false;
    const bonus = isLed || (letter !== "S" && isBeside(enemy, index, "S")) ? 1 : 0;
    if (Math.abs(target - index - offset) <= 1) taken[target] = (taken[target] ?? 0) + damage + bonus;
  });
  return taken.map((blows, index) => Math.max(0, blows - (isBeside(wall, index, "P") ? 1 : 0)));
}

function muster(wall: string): Warrior[] {
  return Array.from(wall, (letter) => {
    const { health = 0, damage = 0 } = UNITS.get(letter) ?? {};
    return { letter, health, damage };
  });
}

function survivors(wall: Warrior[], lost: number[]): Warrior[] {
  return wall.filter((warrior, index) => {
    warrior.health -= lost[index] ?? 0;
    return warrior.health > 0;
  });
}

function vikingsWin(order: string): boolean {
  let [vikings, saxons] = [muster(order), muster(WALLS[1])];
  while (vikings.length > 0 && saxons.length > 0) {
    const [ours, theirs] = [losses(vikings, saxons), losses(saxons, vikings)];
    if (!ours.some(Boolean) && !theirs.some(Boolean)) return false;
    [vikings, saxons] = [survivors(vikings, ours), survivors(saxons, theirs)];
  }
  return vikings.length > 0;
}

function orders(wall: string): string[] {
  if (wall === "") return [""];
  return [...new Set(wall)].flatMap((first) => orders(wall.replace(first, "")).map((rest) => first + rest));
}

const all = orders(WALLS[0]);
const byTextbook = () => all.filter(vikingsWin).length / all.length;
const expected = byTextbook();
assert.ok(0 < expected && expected < 1);
const [textbook = 0, ours = 0] = fastest(
  [byTextbook, () => battle.odds(...WALLS, { keep: "saxons" }).shares.vikings],
  (share) => assert.equal(share, expected),
).map((milliseconds) => (1e6 * milliseconds) / all.length);

console.log(`${all.length} battles, Node.js ${process.versions.node}, the best of ${ROUNDS} rounds`);
console.log(
  `odds: textbook ${textbook.toFixed(0)} ns, ours ${ours.toFixed(0)} ns, ${(textbook / ours).toFixed(1)}×`,
);
