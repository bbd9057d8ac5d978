// A board of any shape. It draws what it is told, and knows no rule.

/** @import { BoardSpec, Path, Unit } from "../../api.js" */
import { fill, svg } from "../lib/dom.js";
import { use } from "./figurines.js";
import { cell, squares, trimmings } from "./ground.js";
import { CELL, Layout } from "./layout.js";
import { drawPath } from "./paths.js";

/**
 * Each is named for its class in the style sheet, and `label` is what a screen reader says of it.
 * @typedef {object} Overlay
 * @property {{ square: string, kind: string, label?: string }[]} [tints] fill a square, under its unit
 * @property {{ square: string, kind: string, label?: string, shape?: "dot" | "ring" | "loop" | "cross" }[]} [spots]
 * @property {Unit[]} [previews] units that a move would make
 * @property {{ path: Path, kind: string }[]} [paths]
 */

/** The width in pixels that a level needs to be legible. */
const LEVEL_WIDTH = 165;
let boards = 0;

export class Board {
  id = `board${++boards}`;
  shift = [0, 0];
  flipped = false;
  /** @type {BoardSpec | undefined} */
  spec;
  /** @type {Layout | undefined} */
  layout;
  /** @type {Unit[]} */
  units = [];
  /** @type {Overlay} */
  #overlay = {};
  /** @type {Map<string, SVGElement>} */
  #cells = new Map();
  /** What the ground and the units were last drawn from. */
  #drawn = ["", ""];
  #ground = svg("g", { role: "rowgroup" });
  #tints = svg("g");
  #units = svg("g", { class: "units" });
  #trimmings = svg("g", { class: "trimmings" });
  #marks = svg("g");
  cursor = svg("g", { class: "cursor" });

  /** @param {string} label @param {{ ghosts?: boolean, across?: number }} [options] */
  constructor(label, { ghosts = true, across } = {}) {
    this.ghosts = ghosts;
    this.across = across;
    const layers = [this.#tints, this.#units, this.#trimmings, this.#marks, this.cursor];
    const picture = svg("g", { "aria-hidden": "true", class: "picture" }, ...layers);
    this.element = svg("svg", { class: "board", role: "grid", "aria-label": label }, this.#ground, picture);
    new ResizeObserver(() => requestAnimationFrame(() => this.#relay())).observe(this.element);
  }

  /** @param {BoardSpec} spec @param {Unit[]} units @param {Overlay} [overlay] */
  show(spec, units, overlay = {}) {
    [this.spec, this.units, this.#overlay] = [spec, units, overlay];
    this.draw();
  }

  /** @param {string | null} square */
  unit(square) {
    return this.units.find((unit) => unit.square === square);
  }

  /** @param {string} symbol */
  piece(symbol) {
    return this.spec?.pieces.find((piece) => piece.symbol === symbol);
  }

  /** The side of a square, in pixels. */
  get cellSize() {
    return CELL * (this.element.getScreenCTM()?.a ?? 1);
  }

  /** @param {{ clientX: number, clientY: number }} event */
  under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return this.layout?.squareAt(x, y) ?? null;
  }

  /** How many levels stand side by side. */
  #across() {
    const levels = this.spec?.size[2] ?? 1;
    const room = Math.max(Math.floor(this.element.clientWidth / LEVEL_WIDTH), 2);
    const most =
      this.across ?? Math.min(room, levels === 3 ? 3 : Math.ceil(levels / 2) + Number(levels === 2), 4);
    return Math.ceil(levels / Math.ceil(levels / most));
  }

  #relay() {
    if (this.layout && this.layout.across !== this.#across()) this.draw();
  }

  draw() {
    const spec = this.spec;
    if (!spec) return;
    const view = { shift: this.shift, flipped: this.flipped, across: this.#across(), ghosts: this.ghosts };
    const layout = new Layout(spec, view);
    this.layout = layout;
    const ground = JSON.stringify([spec, view]);
    const drawn = [ground, ground + JSON.stringify(this.units)];
    if (drawn[0] !== this.#drawn[0]) this.#drawGround(spec, layout);
    if (drawn[1] !== this.#drawn[1])
      fill(this.#units, ...this.units.map((unit) => this.#figure(unit, layout)));
    this.#drawn = drawn;
    this.#drawOverlay(spec, layout);
  }

  /** @param {BoardSpec} spec @param {Layout} layout */
  #drawGround(spec, layout) {
    const { cells, elements } = squares(spec, layout, this.id);
    this.#cells = cells;
    this.element.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.element.classList.toggle("large", layout.files + 2 * layout.ghosts[0] > 9);
    this.element.classList.toggle("deep", layout.levels > 1);
    this.element.classList.toggle("wrapped", spec.wraps[0] || spec.wraps[1]);
    fill(this.#ground, ...elements);
    fill(this.#trimmings, ...trimmings(spec, layout));
  }

  /** @param {Unit} unit @param {Layout} layout */
  #figure({ square, symbol, side, attributes }, layout) {
    const figurine = this.piece(symbol)?.figurine;
    const initials = attributes.map((name) => name[0].toLowerCase()).join("");
    const copies = layout
      .copies(square)
      .flatMap(([x, y]) => [
        figurine && use(side, figurine, [x, y]),
        initials && svg("text", { x: x + 4, y: y + 26 }, initials),
      ]);
    return svg("g", { "data-unit": square }, ...copies);
  }

  /** @param {BoardSpec} spec @param {Layout} layout */
  #drawOverlay(spec, layout) {
    const { spots = [], previews = [], paths = [] } = this.#overlay;
    const named = spec.marks.flatMap(({ name, squares }) =>
      squares.map((square) => ({ square, kind: "named", label: name })),
    );
    const tints = [...named, ...(this.#overlay.tints ?? [])];
    const tint = (/** @type {typeof tints[0]} */ { square, kind }) =>
      layout.copies(square).map((corner) => cell(corner, { class: `tint ${kind}`, "data-at": square }));
    const spot = (/** @type {typeof spots[0]} */ { square, kind, shape = "dot" }) =>
      layout.copies(square).map(([x, y]) => {
        const props = { class: `${shape} ${kind}`, "data-at": square };
        if (shape === "cross") return svg("path", { ...props, d: `M${x + 28} ${y + 28}l44 44m0-44l-44 44` });
        const r = { ring: 45, loop: 21, dot: layout.levels > 1 ? 24 : 15 }[shape];
        return svg("circle", { ...props, cx: x + CELL / 2, cy: y + CELL / 2, r });
      });
    fill(this.#tints, ...tints.flatMap(tint));
    fill(
      this.#marks,
      svg("g", { class: "previews" }, ...previews.map((unit) => this.#figure(unit, layout))),
      ...spots.flatMap(spot),
      ...paths.map(({ path, kind }) => drawPath(path, layout, kind)),
    );
    const labels = new Map([...this.#cells.keys()].map((square) => [square, [square]]));
    for (const square of spec.holes) labels.get(square)?.push("hole");
    for (const { square, symbol, side, attributes } of this.units) {
      labels.get(square)?.push([side, ...attributes, this.piece(symbol)?.name].join(" "));
    }
    for (const { square, label } of [...tints, ...spots]) if (label) labels.get(square)?.push(label);
    for (const [square, element] of this.#cells) {
      const label = labels.get(square)?.join(", ") ?? "";
      if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
    }
  }
}
