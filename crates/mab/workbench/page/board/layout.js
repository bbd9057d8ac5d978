// Where each square is drawn. Columns count from the left and rows from the top.

/** @import { BoardSpec, Triple } from "../../api.js" */

export const CELL = 100;
/** Room for the letters and numbers, and above a level for its name. */
const MARGIN = 44;
const DEEP_MARGIN = 72;
const HEADING = 104;

/** @param {number} value @param {number} size */
const modulo = (value, size) => ((value % size) + size) % size;

export class Layout {
  /**
   * @param {BoardSpec} board
   * @param {{ shift: number[], flipped: boolean, across: number, ghosts: boolean }} view `across` counts levels
   */
  constructor(board, { shift, flipped, across, ghosts }) {
    this.files = board.size[0];
    this.ranks = board.size[1];
    this.levels = board.size[2];
    this.flipped = flipped;
    this.across = Math.min(across, this.levels);
    this.shift = [0, 1].map((axis) => (board.wraps[axis] ? modulo(shift[axis], board.size[axis]) : 0));
    /** How many columns and rows repeat beyond each joined edge. */
    this.ghosts = [0, 1].map((axis) => Number(ghosts && board.wraps[axis] && this.levels === 1));
    this.margin = this.levels > 1 ? DEEP_MARGIN : MARGIN;
    this.heading = this.levels > 1 ? HEADING : 4;
    this.panel = [
      (this.files + 2 * this.ghosts[0]) * CELL + this.margin + (this.levels > 1 ? 16 : 4),
      (this.ranks + 2 * this.ghosts[1]) * CELL + this.margin + this.heading,
    ];
    this.width = this.panel[0] * this.across;
    this.height = this.panel[1] * Math.ceil(this.levels / this.across);
  }

  /** The upper left corner of a level, within its ghosts. @param {number} level */
  corner(level) {
    return [
      (level % this.across) * this.panel[0] + this.margin + this.ghosts[0] * CELL,
      Math.floor(level / this.across) * this.panel[1] + this.heading + this.ghosts[1] * CELL,
    ];
  }

  /** @param {number} column */
  file(column) {
    return modulo((this.flipped ? this.files - 1 - column : column) - this.shift[0], this.files);
  }

  /** @param {number} row */
  rank(row) {
    return modulo((this.flipped ? row : this.ranks - 1 - row) - this.shift[1], this.ranks);
  }

  /** @param {number} column */
  letter(column) {
    return String.fromCharCode(97 + this.file(column));
  }

  /** @param {number} column @param {number} row @param {number} level */
  name(column, row, level) {
    return `${this.levels > 1 ? level + 1 : ""}${this.letter(column)}${this.rank(row) + 1}`;
  }

  /** The column, row and level of a square. @param {string} square @returns {Triple} */
  place(square) {
    const [, level, letter = "a", rank = "1"] = /^(\d*)([a-z])(\d+)$/.exec(square) ?? [];
    const column = (letter.charCodeAt(0) - 97 + this.shift[0]) % this.files;
    const height = (Number(rank) - 1 + this.shift[1]) % this.ranks;
    const depth = Number(level || 1) - 1;
    return this.flipped ? [this.files - 1 - column, height, depth] : [column, this.ranks - 1 - height, depth];
  }

  /** The middle of a square. @param {string} square */
  centre(square) {
    const [column, row, level] = this.place(square);
    const [x, y] = this.corner(level);
    return [x + (column + 0.5) * CELL, y + (row + 0.5) * CELL];
  }

  /** The upper left corner of a square, and then of each of its ghosts. @param {string} square */
  copies(square) {
    const [column, row, level] = this.place(square);
    const [x, y] = this.corner(level);
    const repeats = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ ghosts) =>
      [at, at - size, at + size].filter((it) => it >= -ghosts && it < size + ghosts);
    return repeats(column, this.files, this.ghosts[0]).flatMap((across) =>
      repeats(row, this.ranks, this.ghosts[1]).map((down) => [x + across * CELL, y + down * CELL]),
    );
  }

  /** How a step looks on the page. @param {Triple} step */
  vector([file, rank]) {
    return this.flipped ? [-file * CELL, rank * CELL] : [file * CELL, -rank * CELL];
  }

  /** @param {number} x @param {number} y */
  squareAt(x, y) {
    const panel = [Math.floor(x / this.panel[0]), Math.floor(y / this.panel[1])];
    const level = panel[1] * this.across + panel[0];
    if (panel[0] < 0 || panel[0] >= this.across || level < 0 || level >= this.levels) return null;
    const [left, top] = this.corner(level);
    const [column, row] = [Math.floor((x - left) / CELL), Math.floor((y - top) / CELL)];
    const beyond = [Math.max(-column, column + 1 - this.files), Math.max(-row, row + 1 - this.ranks)];
    if (beyond[0] > this.ghosts[0] || beyond[1] > this.ghosts[1]) return null;
    return { square: this.name(column, row, level), isGhost: beyond[0] > 0 || beyond[1] > 0 };
  }
}
