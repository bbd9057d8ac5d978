// Setting up a position: the box of pieces, and what the hands do on the board.

/** @import { Colour, Piece, Sketch, Unit } from "../../api.js" */
/** @import { Table } from "../board/table.js" */
/** @import { Draft } from "./draft.js" */
import { carry, icon } from "../board/figurines.js";
import { SLACK } from "../board/handling.js";
import { ofScene } from "../board/overlays.js";
import { ask, describe, Refusal, reason } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { button, check, fill, h, iconButton, row } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { notify } from "../widgets/notice.js";
import { pick } from "../widgets/picker.js";
import { ofSort } from "./language.js";

/** @typedef {{ side: Colour, piece: Piece }} Stock */

const HELP = "Drag pieces on and off, or pick one and click its squares.";

export class Bench {
  /** Which of two positions is on the board. @type {"diagram" | "first"} */
  part = "diagram";
  /** Hears that the board is wanted for setting up. */
  onuse = () => {};
  /** @type {Stock | "erase" | "move"} */
  #tool = "move";
  /** The square whose unit goes to the next one pressed. @type {string | undefined} */
  #held;
  /** Fairy pieces that were picked, whether or not they are on the board. @type {Piece[]} */
  #spares = [];
  #stocked = "";
  #shelves = h("div", { class: "shelves" });
  #neutral = h("input", { type: "checkbox", onchange: () => this.#stock() });
  #attributes = ofSort(catalogue.terms, "attribute").map(({ name, definition }) =>
    h("input", { type: "checkbox", value: name, title: definition }),
  );
  #tools = {
    move: iconButton("move", "Move units", () => this.#take("move")),
    erase: iconButton("erase", "Remove units", () => this.#take("erase")),
  };

  /** @param {Table} table @param {Draft} draft */
  constructor(table, draft) {
    this.table = table;
    this.board = table.board;
    this.draft = draft;
    const marks = this.#attributes.map((box) => check(box.value, box));
    this.element = h(
      "div",
      { class: "stack palette", role: "group", "aria-label": "Pieces" },
      h(
        "div",
        { class: "box" },
        this.#shelves,
        h("div", { class: "hands" }, this.#tools.move, this.#tools.erase),
      ),
      row(
        button("Fairy piece…", () => this.#pickFairy()),
        button("Clear", () => this.#set([])),
        button("Game array", () => this.#change({ type: "array" })),
        h("details", {}, h("summary", {}, "Neutral, royal…"), row(check("Neutral", this.#neutral), ...marks)),
      ),
    );
    this.#take("move");
  }

  get #sketch() {
    return this.draft.revision?.sketch ?? undefined;
  }

  /** The pieces in the box, the king first. */
  get #pieces() {
    const own = this.#sketch?.board.pieces ?? [];
    const isKnown = (/** @type {Piece} */ piece) =>
      this.#sketch?.fairies.some(({ symbol }) => symbol === piece.symbol);
    const isFairy = (/** @type {Piece} */ piece) =>
      this.#spares.some(({ symbol }) => symbol === piece.symbol);
    const spares = this.#spares.map(
      (spare) => own.find(({ symbol }) => symbol === spare.symbol) ?? (isKnown(spare) ? spare : []),
    );
    const rank = (/** @type {Piece} */ { name }) =>
      name === "king" ? 0 : catalogue.fairies.has(name) ? 2 : 1;
    const ordered = own.toReversed().sort((a, b) => rank(a) - rank(b));
    return [...ordered.filter((piece) => !isFairy(piece)), ...spares.flat()];
  }

  /** Takes the board, and shows the draft on it. */
  async show() {
    this.table.lend({
      press: (square) => this.#press(square),
      lift: () => !!this.#sketch,
      drop: (from, to) => this.#shift(from, to),
      key: (key, square) => this.#key(key, square),
    });
    const [revision, sketch] = [this.draft.revision, this.#sketch];
    this.board.element.classList.toggle("stale", !sketch);
    const fault = revision?.error && h("span", { class: "fault" }, capital(describe(revision.error)));
    if (!sketch) return this.table.say("The board waits until the text is mended. ", fault);
    if (!sketch.first) this.part = "diagram";
    this.#held = undefined;
    this.#stock();
    this.#draw(sketch[this.part] ?? []);
    this.table.say(HELP);
    this.table.explainMarks(sketch.board);
    if (revision?.error || this.part === "first") return;
    const units = this.board.units;
    const scene = await ask("position", { problem: this.draft.problem }).catch(() => undefined);
    if (!scene || this.table.origin || units !== this.board.units || this.#held) return;
    this.#draw(units, ofScene(scene));
    this.table.explainMarks(sketch.board, scene);
  }

  /** @param {Unit[]} units @param {import("../board/board.js").Overlay} [overlay] */
  #draw(units, overlay) {
    if (this.#sketch) this.board.show({ ...this.#sketch.board, pieces: this.#pieces }, units, overlay);
  }

  #stock() {
    const hasNeutrals = this.#neutral.checked || this.#sketch?.diagram.some(({ side }) => side === "neutral");
    /** @type {Colour[]} */
    const sides = hasNeutrals ? ["white", "black", "neutral"] : ["white", "black"];
    const stocked = JSON.stringify([sides, this.#pieces]);
    if (stocked === this.#stocked) return;
    this.#stocked = stocked;
    const shelf = (/** @type {Colour} */ side) =>
      h("div", {}, ...this.#pieces.map((piece) => this.#slot({ side, piece })));
    fill(this.#shelves, ...sides.map(shelf));
    const tool = this.#tool;
    this.#take(
      typeof tool === "string" || this.#pieces.some(({ symbol }) => symbol === tool.piece.symbol)
        ? tool
        : "move",
    );
  }

  /** @param {Stock} stock */
  #slot(stock) {
    const { side, piece } = stock;
    const label = `${capital(side)} ${piece.name}`;
    let wasDragged = false;
    const click = () => {
      if (!wasDragged) this.#take(slot.getAttribute("aria-pressed") === "true" ? "move" : stock);
      wasDragged = false;
    };
    const props = {
      "aria-label": label,
      title: `${label} (${piece.symbol})`,
      "data-stock": `${side} ${piece.symbol}`,
    };
    const slot = button(icon(side, piece.figurine), click, props);
    slot.onpointerdown = (start) => {
      /** @type {ReturnType<typeof carry> | undefined} */
      let carried;
      wasDragged = false;
      this.onuse();
      slot.setPointerCapture(start.pointerId);
      slot.onpointermove = (event) => {
        wasDragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLACK;
        if (wasDragged) carried ??= carry(side, piece.figurine, this.board.cellSize);
        carried?.follow(event);
      };
      slot.onpointerup = slot.onpointercancel = (event) => {
        const square = event.type === "pointerup" && carried && this.board.under(event)?.square;
        carried?.remove();
        slot.onpointermove = slot.onpointerup = slot.onpointercancel = null;
        if (square) this.#put(square, stock);
      };
    };
    return slot;
  }

  /** @param {Stock | "erase" | "move"} tool */
  #take(tool) {
    this.#tool = tool;
    const name = typeof tool === "string" ? tool : `${tool.side} ${tool.piece.symbol}`;
    for (const [it, element] of Object.entries(this.#tools))
      element.setAttribute("aria-pressed", String(it === name));
    for (const slot of this.#shelves.querySelectorAll("button")) {
      slot.setAttribute("aria-pressed", String(slot.dataset.stock === name));
    }
  }

  #pickFairy() {
    const choices = (this.#sketch?.fairies ?? []).map(({ name, symbol }) => {
      const { betza, definition } = catalogue.fairies.get(name) ?? {};
      return {
        name: `${capital(name)} (${symbol})`,
        words: symbol,
        definition: `${definition} In Betza's notation, ${betza}.`,
      };
    });
    pick("Fairy piece", choices, async (symbol) => {
      // The engine draws a piece once a problem has it, so ask about one that does.
      const square = this.board.element
        .querySelector("[data-square]:not(.hole)")
        ?.getAttribute("data-square");
      const units = [...this.#spares, { symbol }].map(({ symbol }) => ({ square, symbol, side: "white" }));
      const { sketch, error } = await ask("problem", {
        problem: this.draft.problem,
        edits: [{ type: "diagram", units }],
      });
      const piece = sketch?.board.pieces.find((piece) => piece.symbol === symbol);
      if (!piece)
        throw new Refusal(
          error ?? { message: "the variant has this piece under another letter", help: null },
        );
      this.#spares = [...this.#spares.filter((spare) => spare.symbol !== symbol), piece];
      this.#stock();
      this.#take({ side: "white", piece });
      this.onuse();
    });
  }

  /** @param {string} square */
  #press(square) {
    const [tool, unit, held] = [this.#tool, this.board.unit(square), this.#held];
    if (tool === "erase") this.#shift(square, null);
    else if (tool !== "move") {
      if (unit?.side === tool.side && unit.symbol === tool.piece.symbol) this.#shift(square, null);
      else this.#put(square, tool);
    } else if (held) this.#shift(held, square);
    else if (unit) {
      this.#held = square;
      this.#draw(this.board.units, { tints: [{ square, kind: "selected", label: "selected" }] });
    }
  }

  /** A capital puts a white piece, and a small letter a black one. @param {string} key @param {string} square */
  #key(key, square) {
    const piece = this.#pieces.find(({ symbol }) => symbol === key.toUpperCase());
    if (piece) this.#put(square, { side: key === piece.symbol ? "white" : "black", piece });
    else if (key === "Delete" || key === "Backspace") this.#shift(square, null);
    else return false;
    return true;
  }

  /** @param {string} square @param {Stock} stock */
  #put(square, { side, piece }) {
    const attributes = this.#attributes.filter((box) => box.checked).map((box) => box.value);
    const others = this.board.units.filter((unit) => unit.square !== square);
    this.#set([...others, { square, side, symbol: piece.symbol, attributes }]);
  }

  /** @param {string} from @param {string | null} to nowhere, to remove the unit */
  #shift(from, to) {
    const unit = this.board.unit(from);
    if (!unit || from === to) return void this.show();
    const others = this.board.units.filter(({ square }) => square !== from && square !== to);
    this.#set(to ? [...others, { ...unit, square: to }] : others);
  }

  /** @param {Unit[]} units */
  #set(units) {
    this.#held = undefined;
    this.#change({ type: this.part, units });
    this.#draw(units);
  }

  /** @param {import("../../api.js").Edit} edit */
  #change(edit) {
    this.onuse();
    this.draft.edit(edit).catch((error) => notify(reason(error)));
  }
}
