import { lightning } from "niblick";
import { byId, choose, copies, enable, html, onChoice, onClick, picture } from "./dom.js";
import { download, rasterize } from "./download.js";
import { readField } from "./fields.js";
import type { Changed, Fields, View } from "./view.js";
import { clip, newSeed, quote, readSeed, wholeNumber } from "./words.js";

const EXAMPLE = { depth: 24, law: "classic", seed: 133n } as const;

const LAWS: Record<lightning.Law, string> = {
  classic: "Each tip ends, turns or splits in turn, from the left.",
  mirrored: "Each tip ends, turns or splits in turn, from the right.",
  uniform: "Every legal next row is equally likely.",
};

/** The engine's probabilities are exact to this depth. */
const readDepth = (text: string): number => Number(wholeNumber(text, "depth", 1, 1000));

function readLaw(text: string): lightning.Law {
  if (Object.hasOwn(LAWS, text)) return text as lightning.Law;
  throw new Error(`expected the law classic, mirrored or uniform, found ${quote(text)}`);
}

/** A fraction `1/n` in words, with a power of ten where the digits would not fit. */
function oneIn(fraction: string): (Node | string)[] {
  const digits = fraction.slice(2);
  if (digits.length <= 12) return [`1\u00a0in\u00a0${Number(digits).toLocaleString("en")}`];
  const [mantissa, carry] = Number(`${digits[0]}.${digits.slice(1, 6)}`)
    .toExponential(1)
    .split("e");
  const power = html(
    "sup",
    {},
    html("span", { class: "unseen" }, "^"),
    `${digits.length - 1 + Number(carry)}`,
  );
  return [`1\u00a0in\u00a0${mantissa}\u00a0×\u00a010`, power];
}

export class LightningView implements View {
  /** The last good values. */
  #state: { depth: number; law: lightning.Law; seed: bigint } = { ...EXAMPLE };
  readonly #depth = byId<HTMLInputElement>("depth");
  readonly #slider = byId<HTMLInputElement>("depth-slider");
  readonly #seed = byId<HTMLInputElement>("seed");
  readonly #text = byId<HTMLTextAreaElement>("bolt");

  constructor(private readonly changed: Changed) {
    for (const field of [this.#depth, this.#seed]) field.addEventListener("input", () => this.#edit(false));
    this.#slider.addEventListener("input", () => {
      this.#depth.value = this.#slider.value;
      this.#edit(false);
    });
    onChoice("laws", (law) => {
      this.#state.law = readLaw(law);
      this.#edit(true);
    });
    onClick("new-bolt", () => {
      this.#seed.value = newSeed();
      this.#read(true);
      changed({ replaces: true });
    });
    onClick("replay", () => this.#draw(true));
    copies("copy-bolt", () => `${this.#text.value}\n`);

    const name = () => `bolt-${Object.values(this.#state).join("-")}`;
    const still = () => new Blob([lightning.svg(this.#text.value)], { type: "image/svg+xml" });
    onClick("save-svg", () => download(`${name()}.svg`, still()));
    onClick("save-png", async () => download(`${name()}.png`, await rasterize(still())));
    onClick("save-text", () => download(`${name()}.txt`, new Blob([`${this.#text.value}\n`])));
  }

  fields(): Fields {
    return { depth: this.#depth.value, law: this.#state.law, seed: this.#seed.value };
  }

  title(): string {
    return `Depth ${clip(this.#depth.value, 20)}, seed ${clip(this.#seed.value, 20)}, ${this.#state.law}`;
  }

  open({ depth, law, seed }: Fields): void {
    this.#state = { ...EXAMPLE, law: readLaw(law ?? EXAMPLE.law) };
    this.#depth.value = depth ?? String(EXAMPLE.depth);
    this.#seed.value = seed ?? String(EXAMPLE.seed);
    this.#read(true);
  }

  #edit(strike: boolean): void {
    this.#read(strike);
    this.changed();
  }

  /** While a field is bad, the last good bolt stays, dimmed. */
  #read(strike: boolean): void {
    const [depth, seed] = [readField(this.#depth, readDepth), readField(this.#seed, readSeed)];
    this.#state = { ...this.#state, depth: depth ?? this.#state.depth, seed: seed ?? this.#state.seed };
    const isGood = depth !== undefined && seed !== undefined;
    this.#draw(strike && isGood);
    if (!isGood)
      byId("lightning-answer").replaceChildren(`The ${depth ? "seed" : "depth"} has an error, below.`);
    byId("lightning").classList.toggle("stale", !isGood);
    for (const id of ["replay", "save-png", "save-svg", "save-text", "copy-bolt"]) enable(id, isGood);
  }

  #draw(strike: boolean): void {
    const { depth, law, seed } = this.#state;
    const bolt = lightning.bolt(depth, { law, seed });
    const probability = lightning.check(bolt).probability as Record<lightning.Law, string>;
    byId("sky").replaceChildren(picture(lightning.svg(bolt, { animated: strike })));
    byId("lightning-answer").replaceChildren("The chance of this bolt is ", ...oneIn(probability[law]), ".");
    byId("fraction").textContent = probability[law];
    const others = Object.entries(probability).filter(([other]) => other !== law);
    byId("other-laws").replaceChildren(
      ...others.map(([other, fraction]) => html("p", {}, `Under the ${other} law: `, ...oneIn(fraction))),
    );
    byId("law-story").textContent = LAWS[law];
    this.#text.value = bolt;
    this.#text.rows = Math.min(depth, 24);
    this.#slider.value = String(depth);
    choose("laws", law);
  }
}
