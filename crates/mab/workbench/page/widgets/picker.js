// A searchable list of things with their definitions.

import { button, check, field, fill, h, iconButton } from "../lib/dom.js";
import { Dialog, rewrite } from "./dialog.js";

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} definition
 * @property {string} [words] what is written for it, if not its name
 * @property {string} [example] arguments such as it needs
 * @property {{ name: string, definition: string }[]} [modifiers]
 */

/**
 * @param {string} title
 * @param {Choice[]} choices
 * @param {(words: string) => unknown} take may throw, to keep the list open
 */
export function pick(title, choices, take) {
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  const list = h("div", { class: "choices" });
  const dialog = new Dialog(title, search, list);
  const choose = (/** @type {Choice} */ choice) =>
    choice.example || choice.modifiers?.length
      ? complete(dialog, choice, take)
      : dialog.attempt(() => take(choice.words ?? choice.name));
  const entry = (/** @type {Choice} */ choice) =>
    fill(
      button("", () => choose(choice)),
      h("b", {}, choice.name),
      " ",
      h("span", {}, choice.definition),
    );
  search.oninput = () => {
    const found = matches(choices, search.value);
    fill(list, ...found.map(entry), !found.length && h("p", { class: "hint" }, "Nothing matches."));
  };
  search.dispatchEvent(new Event("input"));
  dialog.element.onkeydown = (event) => {
    if (!search.isConnected) return;
    const stops = [search, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.findIndex((stop) => stop.matches(":focus")) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else return;
    event.preventDefault();
  };
}

/** Those with every word of `query`, and first those that are named so. @param {Choice[]} choices @param {string} query */
function matches(choices, query) {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const text = (/** @type {Choice} */ { name, definition, modifiers = [] }) =>
    [name, definition, ...modifiers.map((modifier) => modifier.name)].join(" ").toLowerCase();
  const rank = (/** @type {Choice} */ { name }) =>
    [
      name.toLowerCase() === wanted,
      name.toLowerCase().startsWith(wanted),
      name.toLowerCase().includes(wanted),
    ].filter(Boolean).length;
  return choices
    .filter((choice) => words.every((word) => text(choice).includes(word)))
    .sort((a, b) => rank(b) - rank(a));
}

/** Asks for the arguments and modifiers. @param {Dialog} dialog @param {Choice} choice @param {(words: string) => unknown} take */
function complete(dialog, { name, words = name, definition, example, modifiers = [] }, take) {
  const input = h("input", { placeholder: example, required: true, spellcheck: "false", class: "code" });
  const boxes = modifiers.map((modifier) => h("input", { type: "checkbox", value: modifier.name }));
  const label = (/** @type {number} */ index) =>
    h("span", {}, h("b", {}, modifiers[index].name), " ", modifiers[index].definition);
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  dialog.form(
    "Add",
    () => take([words, input.value.trim(), ...ticked()].filter(Boolean).join(" ")),
    h("p", {}, h("b", {}, name), " ", definition),
    example && field(`Written like ${example}`, input),
    boxes.length > 0 &&
      h("div", { class: "modifiers" }, ...boxes.map((box, index) => check(label(index), box))),
  );
}

/**
 * A list of words that the user can add to, reword and remove.
 * @param {string} noun
 * @param {string[]} texts
 * @param {() => Choice[]} choices
 * @param {(index: number, text: string) => unknown} change an empty text removes; an index past the end adds
 */
export function chips(noun, texts, choices, change) {
  const chip = (/** @type {string} */ text, /** @type {number} */ index) =>
    h(
      "span",
      { class: "chip" },
      button(text, () => rewrite(`Change the ${noun}`, text, (words) => change(index, words)), {
        title: choices().find((it) => it.name.toLowerCase() === text.split(" ")[0].toLowerCase())?.definition,
      }),
      iconButton("close", `Remove ${text}`, () => change(index, "")),
    );
  const add = () => pick(`Add ${noun}`, choices(), (words) => change(texts.length, words));
  return [...texts.map(chip), button("Add…", add, { class: "add", "aria-label": `Add ${noun}` })];
}

/** Fills `box` anew, and keeps the focus in it. @param {HTMLElement} box @param {HTMLElement[]} items */
export function refill(box, items) {
  const hadFocus = box.contains(document.activeElement);
  fill(box, ...items);
  if (hadFocus) items.at(-1)?.focus();
}
