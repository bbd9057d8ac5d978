import { fill, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";

export const notices = h("div", { class: "notices", role: "status" });

/** Tells the user something that belongs to no part of the page. @param {string} text */
export function notify(text) {
  /** @type {HTMLElement} */
  const notice = h("p", { onclick: () => notice.remove() }, capital(text));
  fill(notices, notice);
  setTimeout(() => notice.remove(), 2500 + 70 * text.length);
}
