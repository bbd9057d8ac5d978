// The problem being composed. Its text is the only truth: the server makes each change to it.

/** @import { Edit, Problem, Revision } from "../../api.js" */
import { ask, Refusal } from "../lib/api.js";
import { designs } from "../lib/catalogue.js";
import * as store from "../lib/store.js";

export const BLANK = "Stipulation #2\nOption      Variations\n";
/** How many characters of earlier texts outlast a reload. */
const KEPT = 200_000;
/** Keys that follow one another within so many milliseconds are undone together. */
const PAUSE = 1500;

export class Draft {
  /** @type {{ text: string, number: number, past: string[] }} */
  #state = store.load("problem", { text: BLANK, number: 1, past: [] });
  /** @type {string[]} */
  #future = [];
  /** Each change is made to the text that the one before it left. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #typed = -Infinity;
  /** @type {Revision | undefined} */
  revision;

  /** @param {(revision: Revision) => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  get text() {
    return this.#state.text;
  }

  get canUndo() {
    return this.#state.past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @returns {Problem} */
  get problem() {
    const { text, number } = this.#state;
    return { text, number, design: designNamedIn(text) };
  }

  /** The texts of one command. @param {string} command */
  entries(command) {
    const entries = this.revision?.sketch?.entries ?? [];
    return entries.filter((entry) => entry.command === command).map((entry) => entry.text);
  }

  /** Resolves once all changes are made. */
  settled() {
    return this.#queue;
  }

  /** Makes `edits`, or throws if the text would no longer show a board. @param {Edit[]} edits */
  edit(...edits) {
    this.#waiting++;
    const turn = this.#queue.then(async () => {
      const problem = this.problem;
      const named = edits.findLast((edit) => edit.type === "entry" && edit.command === "variant");
      if (named && "text" in named) problem.design = designs.text(named.text) ?? problem.design;
      const revision = await ask("problem", { problem, edits });
      if (edits.length && !revision.sketch && revision.error) throw new Refusal(revision.error);
      // What was typed meanwhile wins.
      if (problem.text !== this.text) return;
      this.#set(revision.text);
      this.revision = revision;
    });
    const done = turn.finally(() => {
      if (--this.#waiting === 0 && this.revision?.text === this.text) this.onchange(this.revision);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {string} text @param {number} [number] */
  replace(text, number = 1) {
    this.#state.number = number;
    this.#set(text.replace(/\r\n?/g, "\n"));
    this.#keep();
    return this.edit();
  }

  /** @param {string} text */
  type(text) {
    const isSameBurst = performance.now() - this.#typed < PAUSE;
    this.#set(text, isSameBurst);
    this.#typed = performance.now();
  }

  undo() {
    return this.#travel(this.#state.past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#state.past);
  }

  /** @param {string[]} from @param {string[]} to */
  #travel(from, to) {
    const text = from.pop();
    if (text !== undefined) {
      to.push(this.text);
      this.#state.text = text;
      this.#keep();
    }
    return this.edit();
  }

  /** @param {string} text @param {boolean} [isSameStep] */
  #set(text, isSameStep) {
    if (text === this.text) return;
    if (!isSameStep) this.#state.past.push(this.text);
    [this.#state.text, this.#future, this.#typed] = [text, [], -Infinity];
    this.#keep();
  }

  #keep() {
    let room = KEPT;
    const past = this.#state.past;
    const lost = past.findLastIndex(({ length }) => {
      room -= length;
      return room < 0;
    });
    store.save("problem", { ...this.#state, past: past.slice(lost + 1) });
  }
}

/** The user's design that a problem calls for, if any. @param {string} text */
function designNamedIn(text) {
  const names = [...text.matchAll(/^\s*variant\s+(\S+)/gim)].map((match) => match[1]);
  return names.map(designs.text).find(Boolean);
}
