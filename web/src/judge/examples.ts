// What each challenge asks of a function, and a first answer to it. Three of the four have a fault to find.

import TESTS from "../../../examples/golf/tests.txt";
import type { Challenge } from "./job.js";

export { TESTS };

export const BRIEFS: Record<Challenge, string> = {
  tests:
    "Paste the tests from a question, in whatever form it has them. Their inputs are the function’s arguments.",
  road: "Longest Road. The function gets the board’s text, and gives the leaders and their length: `B 13`, `B O 13` or `0`.",
  battle:
    "Shield Wall. The function gets the Vikings and the Saxons as two strings, and gives the winner: `V` or `S`.",
  lightning:
    "Lightning. The function gets a depth, and gives a random bolt. Together, its bolts must fit a law.",
};

export const CODE: Record<Challenge, string> = {
  tests: "l=>[...new Set(l)].map(x=>l.filter(y=>x==y).length)",

  road: `board => {
  const rows = board.split("\\n"), roads = {}
  const corner = (y, x, other) =>
    [y, 4 * x + 2 * (rows[y].length > rows[other].length)]
  rows.forEach((row, y) => [...row].forEach((who, x) => {
    if (who == "_" || x % 2 + y % 2 == 0) return
    const ends = y % 2
      ? [corner(y - 1, x, y + 1), corner(y + 1, x, y - 1)]
      : [[y, x - 1], [y, x + 1]]
    roads[who] = [...roads[who] ?? [], ends.map(String)]
  }))
  // A trail should stop at an opponent's building.
  const walk = (at, left) => Math.max(0, ...left
    .filter(road => road.includes(at))
    .map(road => 1 + walk(road.find(end => end != at),
      left.filter(other => other != road))))
  const length = who => Math.max(...roads[who].flat()
    .map(at => walk(at, roads[who])))
  const players = Object.keys(roads).sort()
  const best = Math.max(0, ...players.map(length))
  return [...players.filter(p => length(p) == best), best]
}`,

  battle: `(vikings, saxons) => {
  // A guess: more health times damage wins.
  const health = { J: 15, B: 6, C: 10, M: 8, S: 8,
                   E: 20, K: 10, W: 8, F: 5, P: 15 }
  const damage = { J: 2, B: 3, C: 2, M: 1, S: 0,
                   E: 1, K: 2, W: 2, F: 1, P: 0 }
  const sum = (wall, figures) =>
    [...wall].reduce((sum, unit) => sum + figures[unit], 0)
  const might = wall => sum(wall, health) * sum(wall, damage)
  return might(vikings) > might(saxons) ? "V" : "S"
}`,

  lightning:
    'f=(n,s="10",a,t=s.replace(/.?.?/g,b=>"\\\\  /".substr(!a-Math.random()*(~a-(a=b!=0)),2)))=>n?t<1?f(n,s):"".padEnd(n)+t+`\n`+f(n-1,t):""',
};
