// Compose: the board, the form and the text all show one problem.

/** @import { Revision, Unit } from "../../api.js" */
import { PASS, Table } from "../board/table.js";
import { reason } from "../lib/api.js";
import { button, card, fill, h, iconButton, isTaken, offer, row } from "../lib/dom.js";
import { chooseFile, download } from "../lib/files.js";
import { Editor } from "../widgets/editor.js";
import { offerDiagram } from "../widgets/export.js";
import { notify } from "../widgets/notice.js";
import { Bench } from "./bench.js";
import { BLANK, Draft } from "./draft.js";
import { Form } from "./form.js";
import { Solver } from "./solver.js";

/** Milliseconds after the last key until the text is read. */
const DELAY = 150;
const BARE_FEN = /^[\w=*()|]+(\/[\w=*()|]+){2,}( .*)?$/;

export class Compose {
  #draft = new Draft((revision) => this.#show(revision));
  #modes = {
    first: button("First position", () => this.#setUp("first"), { hidden: true }),
    diagram: button("Set up", () => this.#setUp("diagram")),
    moves: button("Try moves", () => this.#table.open({ problem: this.#draft.problem }, [])),
  };
  #pass = button("Pass", () => this.#table.play(PASS), {
    hidden: true,
    title: "Give the move to the other side",
  });
  #table = new Table(h("span", { class: "group modes" }, ...Object.values(this.#modes)), this.#pass);
  #bench = new Bench(this.#table, this.#draft);
  #form = new Form(this.#draft);
  #solver = new Solver(this.#table, this.#draft);
  #editor = new Editor("Problem in Popeye's language", "problem", () => this.#typed());
  #undo = iconButton("undo", "Undo", () => this.#travel(this.#draft.undo()));
  #redo = iconButton("redo", "Redo", () => this.#travel(this.#draft.redo()));
  #number = h("select", { "aria-label": "Which problem", hidden: true });
  #credit = h("p", { class: "credit" });
  #timer = 0;
  /** The text as it was last opened. To replace it loses nothing. */
  #opened = "";

  constructor() {
    const files = row(
      button("New", () => this.open(BLANK)),
      button("Open…", () => chooseFile((text) => this.open(text))),
      button("Save", () => download("problem.inp", this.#draft.text)),
      button("Export…", () => this.#export()),
      h("span", { class: "group end" }, this.#undo, this.#redo),
    );
    this.#table.element.prepend(this.#credit);
    this.#table.bar.after(this.#bench.element);
    this.#table.onshow = () => this.#mark();
    this.#bench.onuse = () => this.#table.origin && this.#setUp(this.#bench.part);
    this.#number.onchange = () =>
      this.#travel(this.#draft.replace(this.#draft.text, Number(this.#number.value)));
    const text = h(
      "div",
      { class: "field" },
      h("span", {}, "Text, in Popeye's language"),
      this.#editor.element,
    );
    const problem = card("Problem", files, this.#number, this.#form.element, text);
    this.element = h(
      "div",
      { class: "view compose" },
      this.#table.element,
      h("div", { class: "side" }, this.#solver.element, problem),
    );
    this.#editor.text = this.#draft.text;
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** A design may have changed meanwhile. */
  enter() {
    return this.#travel(this.#draft.edit());
  }

  /** @param {string} text @param {{ solve?: boolean }} [wish] */
  async open(text, { solve } = {}) {
    if (![BLANK, this.#opened, text].includes(this.#draft.text))
      notify("Undo brings back your last problem.");
    this.#opened = text;
    this.#solver.clear();
    this.#table.turn(false, [0, 0]);
    await this.#travel(this.#draft.replace(text));
    if (solve) this.#solver.solve();
  }

  /** Waits for a change that replaces all of the text. @param {Promise<unknown>} change */
  async #travel(change) {
    this.#form.reset();
    this.#editor.text = this.#draft.text;
    await change.catch((error) => this.#editor.blame({ message: reason(error), help: null }));
  }

  #typed() {
    const text = this.#editor.text;
    this.#draft.type(text);
    clearTimeout(this.#timer);
    const read = () =>
      this.#travel(
        BARE_FEN.test(text.trim())
          ? this.#draft.replace(`Fen         ${text.trim()}\n${BLANK}`)
          : this.#draft.edit(),
      );
    this.#timer = window.setTimeout(read, DELAY);
  }

  /** @param {Revision} revision */
  #show({ text, count, sketch, error, warnings }) {
    const number = this.#draft.problem.number ?? 1;
    if (number > count) return void this.#travel(this.#draft.replace(text));
    this.#editor.text = text;
    // An empty board is where every problem starts.
    this.#editor.blame(sketch?.diagram.length === 0 ? null : error, warnings);
    this.#form.show(sketch);
    const numbers = Array.from({ length: count }, (_, index) => String(index + 1));
    offer(
      this.#number,
      numbers.map((it) => [it, `Problem ${it} of ${count}`]),
      String(number),
    ).hidden = count < 2;
    [this.#undo.disabled, this.#redo.disabled] = [!this.#draft.canUndo, !this.#draft.canRedo];
    this.#modes.first.hidden = !sketch?.first;
    fill(this.#modes.diagram, sketch?.first ? "Last position" : "Set up");
    this.#modes.moves.disabled = !!error;
    if (sketch) this.#headline(sketch.diagram);
    this.#solver.compare();
    this.#setUp(this.#bench.part);
  }

  /** @param {Unit[]} units */
  #headline(units) {
    const sides = ["white", "black", "neutral"].map(
      (side) => units.filter((unit) => unit.side === side).length,
    );
    const [authors, task] = [
      ["title", "author", "origin"],
      ["stipulation", "variant", "condition"],
    ].map((commands) => commands.flatMap((it) => this.#draft.entries(it)));
    fill(
      this.#credit,
      h("b", { title: task.join(" ") }, task.join(" ")),
      h("span", { title: authors.join(", ") }, authors.join(", ")),
      h("span", { class: "count" }, sides.slice(0, sides[2] ? 3 : 2).join(" + ")),
    );
  }

  /** @param {"diagram" | "first"} part */
  #setUp(part) {
    this.#bench.part = part;
    this.#bench.show();
    this.#mark();
  }

  #mark() {
    const mode = this.#table.origin ? "moves" : this.#bench.part;
    for (const [name, element] of Object.entries(this.#modes))
      element.setAttribute("aria-pressed", String(name === mode));
    this.#pass.hidden = mode !== "moves";
    this.#bench.element.hidden = mode === "moves";
    if (mode === "moves") this.#table.board.element.classList.remove("stale");
    this.#solver.list.follow();
  }

  #export() {
    const table = this.#table;
    if (!table.origin && this.#draft.revision?.error)
      return notify("Mend the problem first: the fault is shown below its text.");
    const line = table.origin ? table.line : { problem: this.#draft.problem };
    offerDiagram(
      { ...line, shift: table.board.layout?.shift ?? [0, 0] },
      this.#solver.isStale ? "" : this.#solver.text,
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.element.isConnected || !(event.ctrlKey || event.metaKey)) return;
    if (event.key === "Enter") {
      // A field gives up its text when it loses the focus.
      if (event.target instanceof HTMLInputElement) event.target.blur();
      this.#solver.solve();
    } else if (event.key.toLowerCase() === "z" && !isTaken(event))
      (event.shiftKey ? this.#redo : this.#undo).click();
    else return;
    event.preventDefault();
  }
}
