// A text area that marks faults where they are.

/** @import { Fault } from "../../api.js" */
import { describe } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/** @typedef {Omit<Fault, "type">} Remark */

export class Editor {
  /** Lies behind the text area, with the same text in no colour. */
  #backdrop = h("div", { class: "backdrop", "aria-hidden": "true" });
  #remarks = h("div", { class: "remarks", role: "status" });

  /** @param {string} label @param {string} source what faults call this text @param {() => void} oninput */
  constructor(label, source, oninput) {
    this.source = source;
    this.area = h("textarea", { "aria-label": label, spellcheck: "false", autocapitalize: "off" });
    this.area.oninput = () => {
      fill(this.#backdrop);
      oninput();
    };
    this.area.onscroll = () => this.#backdrop.scrollTo(0, this.area.scrollTop);
    this.element = h(
      "div",
      { class: "stack" },
      h("div", { class: "editor" }, this.#backdrop, this.area),
      this.#remarks,
    );
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    if (text !== this.area.value) this.area.value = text;
  }

  /** @param {Remark | null} fault @param {Remark[]} [warnings] */
  blame(fault, warnings = []) {
    const span = this.#span(fault ?? warnings[0]);
    const mark = span && h("mark", { class: fault ? "fault" : "warning" }, this.text.slice(...span) || " ");
    fill(
      this.#backdrop,
      ...(span ? [this.text.slice(0, span[0]), mark, this.text.slice(span[1]), "\n"] : []),
    );
    this.#backdrop.scrollTo(0, this.area.scrollTop);
    this.area.setAttribute("aria-invalid", String(!!fault));
    fill(
      this.#remarks,
      fault && this.#remark(fault, "fault"),
      ...warnings.map((it) => this.#remark(it, "warning")),
    );
  }

  /** @param {Remark} remark @param {string} kind */
  #remark(remark, kind) {
    const span = this.#span(remark);
    const jump = () => {
      if (span) this.area.setSelectionRange(...span);
      this.area.focus();
    };
    const place = span && button(`Line ${remark.line}`, jump, { class: "link" });
    return h("p", { class: kind }, place, place ? `: ${describe(remark)}` : capital(describe(remark)));
  }

  /** Faults count characters, and JavaScript their halves. @param {Remark | undefined} remark @returns {[number, number] | null} */
  #span(remark) {
    if (!remark?.line || remark.file !== this.source) return null;
    const lines = this.text.split("\n");
    const above = lines.slice(0, remark.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const characters = [...(lines[remark.line - 1] ?? "")];
    const offset = (/** @type {number} */ count) => above + characters.slice(0, count).join("").length;
    const column = (remark.column ?? 1) - 1;
    return [offset(column), offset(column + (remark.width ?? 1))];
  }
}
