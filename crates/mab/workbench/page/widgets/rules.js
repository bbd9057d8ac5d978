// The fields that choose the rules and the start of a game.

/** @import { Rules } from "../../api.js" */
import { catalogue, conditionChoices, rulesNamed, variantOptions } from "../lib/catalogue.js";
import { field, fill, h, offer } from "../lib/dom.js";
import { chips, refill } from "./picker.js";

/** @typedef {{ variant: string, conditions: string[], fen: string }} Chosen */

export class RulesFields {
  #variant = h("select", { onchange: () => this.#changed() });
  #description = h("p", { class: "hint" });
  #fen = h("input", {
    class: "code",
    placeholder: "The game array",
    spellcheck: "false",
    onchange: () => this.#changed(),
  });
  #chips = h("div", { class: "row chips" });
  /** @type {string[]} */
  #conditions = [];
  element = h(
    "div",
    { class: "stack" },
    field("Variant", this.#variant),
    this.#description,
    h(
      "div",
      { class: "field beside", role: "group", "aria-label": "Conditions" },
      h("span", {}, "Conditions"),
      this.#chips,
    ),
    field("Start, as a FEN", this.#fen),
  );

  /** @param {() => void} [onchange] */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** @returns {Chosen} */
  get chosen() {
    return { variant: this.#variant.value, conditions: this.#conditions, fen: this.#fen.value.trim() };
  }

  set chosen({ variant, conditions, fen }) {
    const options = variantOptions();
    offer(this.#variant, options, options.some(([name]) => name === variant) ? variant : "chess");
    [this.#conditions, this.#fen.value] = [conditions, fen];
    this.#show();
  }

  /** @returns {Rules} */
  get rules() {
    const { variant, conditions, fen } = this.chosen;
    return { ...rulesNamed(variant), conditions, fen: fen || undefined };
  }

  #changed() {
    this.#show();
    this.onchange?.();
  }

  #show() {
    fill(this.#description, catalogue.variants.get(this.#variant.value)?.description);
    const change = (/** @type {number} */ index, /** @type {string} */ text) => {
      this.#conditions = this.#conditions.toSpliced(index, 1, ...(text ? [text] : []));
      this.#changed();
    };
    refill(this.#chips, chips("condition", this.#conditions, conditionChoices, change));
  }
}
