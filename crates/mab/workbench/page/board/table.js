// A board with the engine as its referee: it steps through a line, takes moves and explains them.

/** @import { Explanation, Move, Origin, Scene } from "../../api.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Hands } from "./handling.js" */
import { ask, reason } from "../lib/api.js";
import { button, fill, h, iconButton, isTaken } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { Dialog } from "../widgets/dialog.js";
import { Board } from "./board.js";
import { icon } from "./figurines.js";
import { Handling } from "./handling.js";
import { introduce, inWords, legend, ofScene, preview, targets } from "./overlays.js";

/** In a problem, the side to move does nothing. */
export const PASS = "--";

export class Table {
  board = new Board("Board");
  /** Where the line starts. Without one, the board is lent to other hands. @type {Origin | undefined} */
  origin;
  /** @type {string[]} */
  moves = [];
  /** How many of them are made. */
  at = 0;
  /** The position after those, once it is known. @type {Scene | undefined} */
  scene;
  /** @type {(scene: Scene) => void} */
  onshow = () => {};
  /** @type {(move: string) => void} */
  onmove = (move) => this.play(move);
  /** @type {string | undefined} */
  #selected;
  /** A move that is being looked at. @type {{ explanation: Explanation, name: string } | undefined} */
  #focus;
  /** Answers may come out of order, and only the last question counts. */
  #asked = 0;
  #caption = h("p", { class: "caption", role: "status" });
  #legend = h("p", { class: "legend" });
  #back = [
    iconButton("first", "To the start", () => this.go(0)),
    iconButton("back", "Previous move", () => this.#step(-1)),
  ];
  #on = [
    iconButton("next", "Next move", () => this.#step(1)),
    iconButton("last", "To the end", () => this.go(this.moves.length)),
  ];
  #steps = h("span", { class: "group" }, ...this.#back, ...this.#on);
  #centre = iconButton("centre", "Roll the board back", () => this.turn(this.board.flipped, [0, 0]));

  /** @type {Hands} */
  #hands = {
    press: (square) => this.#press(square),
    lift: (square) => this.#isMovers(square) && this.#select(square),
    drop: (from, to) => to && to !== from && this.#attempt(from, to),
    hover: (square) => this.#hover(square),
    key: (key) => key === "Escape" && this.#select(undefined),
  };
  #handling = new Handling(this.board, this.#hands, () => this.turn(this.board.flipped));

  /** @param {Child[]} tools */
  constructor(...tools) {
    const flip = iconButton("flip", "Flip the board", () => this.turn(!this.board.flipped));
    this.bar = h(
      "div",
      { class: "row tools" },
      ...tools,
      this.#steps,
      h("span", { class: "group end" }, this.#centre, flip),
    );
    this.element = h(
      "section",
      { class: "stage", "aria-label": "Position" },
      this.board.element,
      this.bar,
      this.#caption,
      this.#legend,
    );
    this.#centre.hidden = true;
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && this.element.isConnected && !isTaken(event) && !event.altKey) this.#step(step);
    });
  }

  /** The position on the board, as a request gives it. */
  get line() {
    return { ...this.origin, moves: this.moves.slice(0, this.at) };
  }

  /** @param {boolean} flipped @param {number[]} [shift] */
  turn(flipped, shift = this.board.shift) {
    Object.assign(this.board, { flipped, shift }).draw();
    this.#centre.hidden = !this.board.layout?.shift.some(Boolean);
  }

  /**
   * Shows a line. If the engine refuses it, `onfault` hears why.
   * @param {Origin} origin @param {string[]} moves @param {number} [at] @param {(error: unknown) => void} [onfault]
   */
  async open(
    origin,
    moves,
    at = moves.length,
    onfault = (error) => this.say(h("span", { class: "fault" }, capital(reason(error)))),
  ) {
    [this.origin, this.moves, this.at] = [origin, moves, at];
    [this.scene, this.#selected, this.#focus] = [undefined, undefined, undefined];
    this.#handling.hands = this.#hands;
    this.#steps.hidden = false;
    this.element.classList.toggle("lined", moves.length > 0);
    for (const it of this.#back) it.setAttribute("aria-disabled", String(at === 0));
    for (const it of this.#on) it.setAttribute("aria-disabled", String(at === moves.length));
    this.board.element.setAttribute("aria-busy", "true");
    const line = this.line;
    try {
      const scene = await ask("position", line);
      if (origin !== this.origin || moves !== this.moves || at !== this.at) return;
      this.scene = scene;
      this.#draw();
      this.onshow(scene);
    } catch (error) {
      if (origin === this.origin && moves === this.moves) onfault(error);
    }
    this.board.element.removeAttribute("aria-busy");
  }

  /** Gives the board to other hands, until the next line is opened. @param {Hands} hands */
  lend(hands) {
    [this.origin, this.scene, this.#handling.hands] = [undefined, undefined, hands];
    this.#asked++;
    this.#steps.hidden = true;
    this.element.classList.remove("lined");
    this.board.element.removeAttribute("aria-busy");
  }

  /** @param {number} at */
  go(at) {
    if (this.origin && at !== this.at) this.open(this.origin, this.moves, at);
  }

  /** Goes on with `move`, which ends the line unless it is the next one. @param {string} move */
  play(move) {
    const moves = this.moves[this.at] === move ? this.moves : [...this.moves.slice(0, this.at), move];
    if (this.origin) this.open(this.origin, moves, this.at + 1);
  }

  /** Makes a move that was typed, or says why not. @param {string} move */
  async enter(move) {
    const explanation = await this.#explain({ move }, move);
    if (explanation?.played) this.onmove(explanation.played.move);
    return !!explanation?.played;
  }

  /** Shows another position for a moment, or with nothing the line's own again. @param {Origin & { moves: string[] }} [line] */
  async peek(line) {
    const asked = ++this.#asked;
    const scene = line && this.scene ? await ask("position", line).catch(() => undefined) : undefined;
    if (asked !== this.#asked || !this.scene) return;
    if (!scene) return this.#draw();
    this.board.show(scene.board, scene.units, ofScene(scene));
    this.say(...this.#news(scene));
  }

  /** Draws the path of a legal move, or with nothing removes it. @param {string} [move] */
  hint(move) {
    if (move) return this.#explain({ move }, move);
    this.#asked++;
    this.#focus = undefined;
    this.#draw();
  }

  /** @param {Child[]} words */
  say(...words) {
    const next = h("p", {}, ...words);
    if (next.textContent !== this.#caption.textContent) fill(this.#caption, ...next.childNodes);
  }

  /** @param {Parameters<typeof legend>} position */
  explainMarks(...position) {
    fill(this.#legend, ...legend(...position));
  }

  /** @param {number} by */
  #step(by) {
    const at = this.at + by + (this.moves[this.at + by - 1] === PASS ? by : 0);
    this.go(Math.min(Math.max(at, 0), this.moves.length));
  }

  /** @param {string} square */
  #isMovers(square) {
    const side = this.board.unit(square)?.side;
    return !!this.scene && (side === this.scene.turn || side === "neutral");
  }

  /** @param {string | undefined} from @param {string | null} to */
  #between(from, to) {
    return this.scene?.moves.filter((move) => move.from === from && move.to === to) ?? [];
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    this.hint();
    return true;
  }

  /** @param {string} square */
  #press(square) {
    const from = this.#selected;
    if (from && this.#between(from, square).length) this.#attempt(from, square);
    else if (square === from) this.#select(undefined);
    else if (this.#isMovers(square)) this.#select(square);
    else if (from) this.#attempt(from, square);
    else if (this.scene) this.say(`Pick a ${this.scene.turn} unit first.`);
  }

  /** @param {string | null} square */
  #hover(square) {
    const [move] = this.#between(this.#selected, square);
    // The reason against a move stays, to be read.
    if (move || !this.#focus || this.#focus.explanation.played) this.hint(move?.move);
  }

  /** @param {string} from @param {string} to */
  #attempt(from, to) {
    const moves = this.#between(from, to);
    if (moves.length === 0) this.#explain({ from, to }, `${from}-${to}`);
    else if (moves.length === 1) this.onmove(moves[0].move);
    else this.#choose(moves);
  }

  /** Asks which of several moves with the same squares is meant. @param {Move[]} moves */
  #choose(moves) {
    const options = moves.map(({ move, promotion, choices }) => {
      const piece = promotion ? this.board.piece(promotion) : undefined;
      const label = [piece?.name ?? [], choices].flat().join(", ") || move;
      const take = () => dialog.attempt(() => this.onmove(move));
      return fill(button("", take), piece && this.scene && icon(this.scene.turn, piece.figurine), label);
    });
    /** @type {Dialog} */
    const dialog = new Dialog("Which move?", h("div", { class: "row options" }, ...options));
  }

  /** @param {object} move @param {string} name */
  async #explain(move, name) {
    const [asked, scene] = [++this.#asked, this.scene];
    try {
      const explanation = scene && (await ask("explain", { ...this.line, ...move }));
      if (!explanation || scene !== this.scene) return;
      if (asked === this.#asked || !explanation.played) {
        this.#focus = { explanation, name };
        this.#draw();
      }
      return explanation;
    } catch (error) {
      this.say(h("span", { class: "fault" }, capital(reason(error))));
    }
  }

  #draw() {
    const [scene, from, focus] = [this.scene, this.#selected, this.#focus];
    if (!scene) return;
    const overlay = ofScene(scene);
    if (from) {
      overlay.tints.push({ square: from, kind: "selected", label: "selected" });
      overlay.spots = targets(scene, from);
    }
    if (from || focus) overlay.paths = overlay.paths.filter(({ kind }) => kind !== "last");
    if (focus) {
      const { played, path } = focus.explanation;
      const effects = played && preview(scene, played);
      overlay.paths.push({ path, kind: played ? "hint" : "illegal" });
      overlay.spots.push(...(effects?.spots ?? []));
      overlay.previews = effects?.units ?? [];
    }
    this.board.show(scene.board, scene.units, overlay);
    this.explainMarks(scene.board, scene);
    if (focus) this.say(...inWords(focus.explanation, focus.name));
    else this.say(...(from ? introduce(scene, from) : this.#news(scene)));
  }

  /** @param {Scene} scene */
  #news({ last, outcome, turn, warnings, checks }) {
    const state = outcome
      ? capital(outcome.reason)
      : `${capital(turn)} to move${checks.length ? ", in check" : ""}`;
    return [
      h("span", { class: "state" }, `${state}.`),
      ...(last ? [" ", ...inWords(last, "")] : []),
      ...warnings.map((it) => h("span", { class: "warning" }, ` ${it}`)),
    ];
  }
}
