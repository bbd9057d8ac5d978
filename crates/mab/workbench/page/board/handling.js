// What the pointer and the keys do on a board: press, drag a unit, or roll a wrapped board.

/** @import { Board } from "./board.js" */
import { fill } from "../lib/dom.js";
import { carry } from "./figurines.js";
import { cell } from "./ground.js";

/**
 * @typedef {object} Hands
 * @property {(square: string) => void} press
 * @property {(square: string) => boolean} [lift] whether the unit there comes with the pointer
 * @property {(from: string, to: string | null) => void} [drop]
 * @property {(square: string | null) => void} [hover]
 * @property {(key: string, square: string) => boolean} [key] whether it made use of the key
 */

/** How many pixels the pointer may stray in a press. */
export const SLACK = 5;
/** @type {Record<string, number[]>} */
const ARROWS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};

export class Handling {
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | undefined} */
  #cursor;
  /** @type {{ start: PointerEvent, square: string, isGhost: boolean, shift: number[], moved?: boolean, carried?: ReturnType<typeof carry> } | undefined} */
  #grip;

  /** @param {Board} board @param {Hands} hands @param {() => void} [onroll] */
  constructor(board, hands, onroll) {
    this.board = board;
    this.hands = hands;
    this.onroll = onroll;
    const element = board.element;
    element.tabIndex = 0;
    // The focus is for those who use the keys: after a click, the arrows still step through moves.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#release());
    element.addEventListener("pointerleave", () => this.#hover(null));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("focus", () => this.#point([0, 0, 0]));
    element.addEventListener("contextmenu", (event) => {
      const square = board.under(event)?.square;
      if (square && this.hands.key?.("Delete", square)) event.preventDefault();
    });
  }

  /** @param {PointerEvent} start */
  #down(start) {
    const found = this.board.under(start);
    if (!found || start.button !== 0 || !start.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#grip = { start, ...found, shift: this.board.shift };
    this.board.element.setPointerCapture(start.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [grip, board] = [this.#grip, this.board];
    const by = [event.clientX - (grip?.start.clientX ?? 0), event.clientY - (grip?.start.clientY ?? 0)];
    if (grip && !grip.moved && Math.hypot(by[0], by[1]) > SLACK) {
      const unit = board.unit(grip.square);
      const figurine = unit && board.piece(unit.symbol)?.figurine;
      if (unit && figurine && !grip.isGhost && this.hands.lift?.(grip.square)) {
        grip.carried = carry(unit.side, figurine, board.cellSize);
        board.element.querySelector(`.units [data-unit="${grip.square}"]`)?.classList.add("lifted");
      }
      grip.moved = true;
    }
    grip?.carried?.follow(event);
    if (grip?.moved && !grip.carried)
      this.#roll(
        grip.shift,
        by.map((pixels) => Math.round(pixels / board.cellSize)),
      );
    else this.#hover(board.under(event)?.square ?? null);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [grip, square] = [this.#grip, this.board.under(event)?.square ?? null];
    this.#release();
    if (!grip) return;
    if (grip.carried) this.hands.drop?.(grip.square, square);
    else if (square === grip.square && grip.shift === this.board.shift) this.hands.press(square);
  }

  #release() {
    this.#grip?.carried?.remove();
    this.#grip = undefined;
    this.board.element.querySelector(".lifted")?.classList.remove("lifted");
  }

  /** @param {string | null} square */
  #hover(square) {
    if (square !== this.#hovered) this.hands.hover?.(square);
    this.#hovered = square;
  }

  /** @param {number[]} from @param {number[]} by columns and rows */
  #roll(from, [right, down]) {
    const { board } = this;
    const sign = board.flipped ? -1 : 1;
    const shift = [from[0] + sign * right, from[1] - sign * down].map((by, axis) =>
      board.spec?.wraps[axis] ? by : 0,
    );
    if (shift.join() === board.shift.join()) return;
    board.shift = shift;
    board.draw();
    this.onroll?.();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, square] = [ARROWS[event.key], this.#point([0, 0, 0])];
    if (!square) return;
    if (arrow) {
      if (event.shiftKey) this.#roll(this.board.shift, arrow);
      this.#hover(this.#point(event.shiftKey ? [0, 0, 0] : arrow) ?? null);
    } else if (event.key === "Enter" || event.key === " ") this.hands.press(square);
    else if (!this.hands.key?.(event.key, square)) return;
    event.preventDefault();
  }

  /** Moves the cursor, and tells its square. @param {number[]} by */
  #point(by) {
    const { layout, element, cursor, id } = this.board;
    if (!layout) return;
    const sizes = [layout.files, layout.ranks, layout.levels];
    const from = this.#cursor ? layout.place(this.#cursor) : [0, layout.ranks - 1, 0];
    const [column, row, level] = from.map((at, axis) =>
      Math.min(Math.max(at + by[axis], 0), sizes[axis] - 1),
    );
    this.#cursor = layout.name(column, row, level);
    element.setAttribute("aria-activedescendant", `${id}-${this.#cursor}`);
    fill(cursor, cell(layout.copies(this.#cursor)[0], {}));
    return this.#cursor;
  }
}
