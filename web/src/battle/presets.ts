import { battle } from "niblick";
import ARMIES from "../../../examples/armies.txt";
import SIEGE from "../../../examples/siege.toml";
import SKIRMISH from "../../../examples/skirmish.toml";

export const CLASSIC = battle.Rules.classic().toToml();

/** The challenge's worked example. */
export const EXAMPLE = {
  first: "MMMBBCJCBBMMM",
  second: "FFFWWKEKWWFFF",
  round: "3",
  armies: "Raiders: J 4B\nLevy: J 6M\nChieftains: S 4C\nHousehold: E 2K 2W\nFyrd: E 7F\nPilgrims: P 4W\n",
  range: "K.health=5..30",
};

const withoutComments = (text: string): string => text.replace(/^(#.*\s*)+/, "");

export const PRESETS = {
  classic: EXAMPLE,
  siege: {
    first: "RRLHTLRR",
    second: "ASCSOA",
    round: "1",
    rules: SIEGE,
    armies: "Storm: 6R H\nTower: T 4L\nSergeants: C 3S\nOil: 2S 3O\n",
    range: "S.health=10..30",
  },
  skirmish: {
    first: "Knight, 2 Spearman, Banner, Rogue",
    second: "2 Ogre, Archer, Spearman",
    round: "1",
    rules: SKIRMISH,
    armies: withoutComments(ARMIES),
    range: "O.health=20..50",
  },
};
