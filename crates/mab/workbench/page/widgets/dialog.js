/** @import { Child } from "../lib/dom.js" */
import { reason } from "../lib/api.js";
import { button, field, fill, h, iconButton, row } from "../lib/dom.js";
import { capital } from "../lib/words.js";

export class Dialog {
  body = h("div", { class: "stack" });
  #fault = h("p", { class: "fault", role: "alert" });

  /** Opens at once. @param {string} title @param {Child[]} children */
  constructor(title, ...children) {
    const close = iconButton("close", "Close", () => this.close());
    const heading = h("header", {}, h("h2", {}, title), close);
    this.element = h("dialog", { "aria-label": title }, heading, this.body, this.#fault);
    this.element.onclose = () => this.element.remove();
    document.body.append(this.element);
    this.element.showModal();
    this.show(...children);
  }

  /** @param {Child[]} children */
  show(...children) {
    fill(this.body, ...children);
    fill(this.#fault);
    const first = this.body.querySelector("input, textarea, select, button");
    if (first instanceof HTMLElement) first.focus();
  }

  /** Shows a form whose button, or Enter, tries `work`. @param {string} verb @param {() => unknown} work @param {Child[]} children */
  form(verb, work, ...children) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.attempt(work);
    };
    const actions = row(
      h("button", { class: "primary" }, verb),
      button("Cancel", () => this.close()),
    );
    this.show(h("form", { class: "stack", onsubmit }, ...children, actions));
  }

  /** Closes if `work` succeeds, and otherwise says why not. @param {() => unknown} work */
  async attempt(work) {
    try {
      await work();
      this.close();
    } catch (error) {
      fill(this.#fault, capital(reason(error)));
    }
  }

  close() {
    this.element.close();
  }
}

/** @param {string} title @param {string} value @param {(text: string) => unknown} take */
export function rewrite(title, value, take) {
  const input = h("input", { value, spellcheck: "false", class: "code" });
  new Dialog(title).form("Change", () => take(input.value), field("Text", input));
}

/** @param {string} verb @param {string} question @param {() => unknown} work */
export function confirm(verb, question, work) {
  new Dialog(verb).form(verb, work, h("p", {}, question));
}
