// The parts of a problem that are not on the board.

/** @import { Edit, Sketch } from "../../api.js" */
/** @import { Choice } from "../widgets/picker.js" */
/** @import { Draft } from "./draft.js" */
import { reason } from "../lib/api.js";
import { catalogue, conditionChoices, variantOptions } from "../lib/catalogue.js";
import { button, field, fill, h, offer } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { notify } from "../widgets/notice.js";
import { chips, pick, refill } from "../widgets/picker.js";
import { ofSort, stipulations } from "./language.js";

/** @type {[command: string, choices: () => Choice[]][]} */
const LISTS = [
  ["condition", conditionChoices],
  ["twin", () => ofSort(catalogue.terms, "change")],
  ["option", () => ofSort(catalogue.terms, "option")],
];
const CREDITS = ["author", "origin", "title", "award"];

/** @param {string} command @param {number} index @param {string} text @returns {Edit} */
const entry = (command, index, text) => ({ type: "entry", command, index, text });

export class Form {
  #fault = h("p", { class: "fault", role: "alert" });
  #stipulation = this.#input((text) => this.#stipulate(text), "code");
  #fen = this.#input((text) => this.draft.edit({ type: "fen", text }), "code");
  #credits = CREDITS.map((command) => this.#input((text) => this.draft.edit(entry(command, 0, text))));
  /** @type {HTMLSelectElement} */
  #variant = h("select", { onchange: () => this.#attempt(() => this.#choose(this.#variant.value)) });
  /** @type {HTMLInputElement[]} */
  #size = [0, 1].map(() =>
    h("input", { type: "number", min: 3, max: 16, onchange: () => this.#attempt(() => this.#resize()) }),
  );
  #sizes = [field("Files", this.#size[0]), field("Ranks", this.#size[1])];
  #lists = LISTS.map(() => h("div", { class: "row chips" }));

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    const list = () =>
      pick("Stipulation", stipulations(catalogue.terms, this.#stipulation.value), (text) =>
        this.#stipulate(text),
      );
    const group = (/** @type {number} */ index) => {
      const label = `${capital(LISTS[index][0])}s`;
      return h(
        "div",
        { class: "field beside", role: "group", "aria-label": label },
        h("span", {}, label),
        this.#lists[index],
      );
    };
    const credits = this.#credits.map((input, index) => field(capital(CREDITS[index]), input));
    this.element = h(
      "fieldset",
      { class: "stack" },
      h(
        "div",
        { class: "fields" },
        field("Stipulation", this.#stipulation),
        button("Choose…", list, { "aria-label": "Choose a stipulation" }),
      ),
      h("div", { class: "fields" }, field("Variant", this.#variant), ...this.#sizes),
      ...LISTS.map((_, index) => group(index)),
      h("div", { class: "fields" }, ...credits.slice(0, 2)),
      h("div", { class: "fields" }, ...credits.slice(2)),
      field("FEN", this.#fen),
      this.#fault,
    );
  }

  /** @param {Sketch | null} sketch */
  show(sketch) {
    this.element.disabled = !sketch;
    if (!sketch) return;
    const { draft } = this;
    const set = (/** @type {HTMLInputElement} */ input, /** @type {string | number} */ value = "") => {
      if (!input.dataset.unsent) input.value = String(value);
    };
    set(this.#stipulation, draft.entries(this.#stipulating).at(-1));
    set(this.#fen, sketch.fen);
    for (const [index, input] of this.#credits.entries()) set(input, draft.entries(CREDITS[index])[0]);
    for (const [axis, input] of this.#size.entries()) set(input, sketch.board.size[axis]);
    for (const size of this.#sizes) size.hidden = !sketch.board.resizable;
    const variants = variantOptions().map(
      ([name, label]) =>
        /** @type {[string, string]} */ ([name, name === "chess" ? "chess, with midline pawns" : label]),
    );
    offer(
      this.#variant,
      [["", "chess"], ...variants],
      draft.entries("variant").length ? sketch.board.variant : "",
    );
    this.#variant.title = sketch.board.description;
    for (const [index, [command, choices]] of LISTS.entries()) {
      const change = (/** @type {number} */ at, /** @type {string} */ text) =>
        text ? draft.edit(entry(command, at, text)) : this.#attempt(() => draft.edit(entry(command, at, "")));
      const [box, texts] = [this.#lists[index], draft.entries(command)];
      if (box.dataset.shown !== texts.join("\n")) refill(box, chips(command, texts, choices, change));
      box.dataset.shown = texts.join("\n");
    }
  }

  /** The command that gives the stipulation. */
  get #stipulating() {
    const entries = this.draft.revision?.sketch?.entries ?? [];
    return entries.findLast(({ command }) => command.endsWith("stipulation"))?.command ?? "stipulation";
  }

  /** @param {string} text */
  #stipulate(text) {
    const [old, command] = [
      this.#stipulating,
      /^\s*[a-z]{4,}\s/i.test(text) ? "sstipulation" : "stipulation",
    ];
    const last = Math.max(this.draft.entries(old).length - 1, 0);
    if (old === command) return this.draft.edit(entry(command, last, text));
    return this.draft.edit(entry(old, last, ""), entry(command, this.draft.entries(command).length, text));
  }

  /** Keeps the position if the variant has room for it. @param {string} name */
  async #choose(name) {
    const [variant, units] = [entry("variant", 0, name), this.draft.revision?.sketch?.diagram ?? []];
    /** @type {Edit[]} */
    const anew = [{ type: "array" }, variant];
    await this.draft.edit(...anew, { type: "diagram", units }).catch(async () => {
      await this.draft.edit(...anew);
      notify("The position does not fit that variant, so this is its game array. Undo brings it back.");
    });
  }

  #resize() {
    const [files, ranks] = this.#size.map((input) => Math.min(Math.max(Number(input.value), 3), 16));
    const fits = (/** @type {{ square: string }} */ { square }) =>
      square.charCodeAt(0) - 96 <= files && Number(square.slice(1)) <= ranks;
    const units = this.draft.revision?.sketch?.diagram.filter(fits) ?? [];
    return this.draft.edit(
      { type: "fen", text: Array(ranks).fill(files).join("/") },
      { type: "diagram", units },
    );
  }

  /** A field that keeps what was typed until it is accepted. @param {(text: string) => Promise<unknown>} change @param {string} [kind] */
  #input(change, kind) {
    const input = h("input", { class: kind, spellcheck: "false", autocapitalize: "off" });
    input.oninput = () => {
      input.dataset.unsent = "true";
    };
    input.onchange = async () => {
      const isAccepted = await this.#attempt(() => change(input.value));
      input.setAttribute("aria-invalid", String(!isAccepted));
      if (!isAccepted) input.closest(".fields, .field")?.after(this.#fault);
      else delete input.dataset.unsent;
    };
    return input;
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    try {
      await work();
      fill(this.#fault);
      return true;
    } catch (error) {
      fill(this.#fault, capital(reason(error)));
      return false;
    }
  }

  /** Forgets what was typed and refused. */
  reset() {
    for (const input of this.element.querySelectorAll("input")) {
      delete input.dataset.unsent;
      input.removeAttribute("aria-invalid");
    }
    fill(this.#fault);
  }
}
