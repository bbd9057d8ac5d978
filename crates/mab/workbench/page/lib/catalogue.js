// What the engine has, and the variants that the user has designed.

/** @import { Condition, Rules, Term } from "../../api.js" */
/** @import { Choice } from "../widgets/picker.js" */
import { run } from "./api.js";
import * as store from "./store.js";

export const catalogue = {
  /** @type {Map<string, { description: string, toml: string }>} */
  variants: new Map(),
  /** @type {Map<string, { betza: string, definition: string }>} */
  fairies: new Map(),
  /** @type {Condition[]} */
  conditions: [],
  /** @type {Term[]} */
  terms: [],
};

export function loadCatalogue() {
  return run("list", {}, (item) => {
    if (item.type === "condition") catalogue.conditions.push(item);
    if (item.type === "term") catalogue.terms.push(item);
    if (item.type === "fairy_piece") catalogue.fairies.set(item.name, item);
    if (item.type === "variant" && item.toml) catalogue.variants.set(item.name, { ...item, toml: item.toml });
  });
}

export const designs = {
  names: () => store.names("design."),
  /** @param {string | undefined} name */
  text: (name) => (name && store.load(`design.${name}`, "")) || undefined,
  /** @param {string} name @param {string | undefined} text nothing, to forget it */
  keep: (name, text) => store.save(`design.${name}`, text),
};

/** @returns {[string, string][]} */
export function variantOptions() {
  const label = (/** @type {string} */ name) =>
    catalogue.variants.has(name) ? name : `${name} (your design)`;
  return [...catalogue.variants.keys(), ...designs.names()].map((name) => [name, label(name)]);
}

/** @param {string} name @returns {Rules} */
export function rulesNamed(name) {
  const design = designs.text(name);
  return design ? { design } : { variant: name };
}

/** @type {Record<string, string>} */
const EXAMPLES = { squares: "c3f6", lengths: "12.5 -", unit: "white Bg4", pieces: "S B R", codes: "a1h8" };

/** @returns {Choice[]} */
export function conditionChoices() {
  const choices = catalogue.conditions.flatMap(
    ({ name, definition, modifiers, aliases, arguments: wanted }) => [
      { name, definition, modifiers, example: wanted ? EXAMPLES[wanted] : undefined },
      ...aliases.map((alias) => {
        const implied = modifiers.filter((modifier) => alias.modifiers.includes(modifier.name));
        const words = [`${[name, ...alias.modifiers].join(" ")}.`, ...implied.map((it) => it.definition)];
        return { name: alias.name, definition: words.join(" ") };
      }),
    ],
  );
  return choices.sort((a, b) => a.name.localeCompare(b.name, "en"));
}
