// Design: a variant file beside its board, with the moves of each piece.

/** @import { Reach, Scene } from "../api.js" */
import { Board } from "./board/board.js";
import { Handling } from "./board/handling.js";
import { Table } from "./board/table.js";
import { ask, Refusal, reason } from "./lib/api.js";
import { catalogue, designs, variantOptions } from "./lib/catalogue.js";
import { button, card, fill, h, row } from "./lib/dom.js";
import { chooseFile, download } from "./lib/files.js";
import * as store from "./lib/store.js";
import { capital } from "./lib/words.js";
import { confirm } from "./widgets/dialog.js";
import { Editor } from "./widgets/editor.js";
import { notify } from "./widgets/notice.js";
import { pick } from "./widgets/picker.js";

const FIRST = `format = 1
name = "my-game"
description = "Chess with nightriders, on a cylinder."
inherits = "chess"

[board]
wraps = ["files"]

[pieces]
N = { name = "nightrider", betza = "NN" }
`;
/** Milliseconds after the last key until the file is read. */
const DELAY = 200;
const KEYS = [
  ["inherits", 'a built-in variant, from which all else is taken: "torus-punch"'],
  ["array", "the start, as a FEN"],
  ["conditions", '["Circe Mirror", "MagicSquares c3 f6"]'],
  [
    "[board]",
    'size = "10x8" or "8x8x3", wraps = ["files", "ranks", "levels"], holes = ["d4"], peace-bump = true',
  ],
  [
    "[pieces]",
    'G = "grasshopper", or C = { name = "cannon", betza = "mRcpR", royal = false, pawn = false }, or B = false',
  ],
  ["[pawns]", 'double-step = "midline", 2 or false, promotions = ["Q", "N"], promotion-ranks = 1'],
  ["[castling]", 'partner = "R", short = { king-to = "g" }, long = { king-to = "c" }, shuffled = true'],
  ["[ending]", 'stalemate = "draw", "loss" or "win", repetition = 3, move-rule = 50'],
];

export class Design {
  #table = new Table();
  #editor = new Editor("Variant file", "design", () => this.#typed());
  #pieces = h("div", { class: "reaches" });
  #uses = h("span", { class: "row" });
  /** Where each piece stands in its diagram. @type {string | undefined} */
  #square;
  #timer = 0;
  /** The text that the board shows. */
  #shown = "";

  /** @param {{ play: (name: string) => void, compose: (text: string) => void }} uses */
  constructor({ play, compose }) {
    const use = (/** @type {(name: string) => void} */ go) => () => {
      const name = this.#keep();
      if (name) go(name);
    };
    fill(
      this.#uses,
      button("Play it", use(play), { class: "primary" }),
      button(
        "Compose in it",
        use((name) => compose(`Variant     ${name}\nStipulation #2\n`)),
      ),
      button(
        "Keep",
        use((name) => notify(`${name} is now among the variants in this browser.`)),
      ),
    );
    const files = row(
      button("Start from…", () => this.#pick()),
      button("Open…", () => chooseFile((text) => this.open(text))),
      button("Save", () => download(`${this.#name ?? "variant"}.toml`, this.#editor.text)),
      button("Forget…", () => this.#forget()),
    );
    const keys = h("dl", {}, ...KEYS.flatMap(([key, words]) => [h("dt", {}, key), h("dd", {}, words)]));
    const help = h("details", {}, h("summary", {}, "The commonest keys"), keys);
    const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
      h("span", { class: `key ${kind}` }, text);
    const legend = h(
      "p",
      { class: "legend" },
      key("dot", "Moves or captures"),
      key("loop", "Only moves"),
      key("cross", "Only captures"),
      key("hop", "Over a hurdle"),
    );
    const hint = h(
      "p",
      { class: "hint" },
      "On an empty board, before any condition. Click a square to put the pieces there.",
    );
    const cards = [
      card("Variant file", files, this.#editor.element, this.#uses, help),
      card("Moves of the pieces", hint, legend, this.#pieces),
    ];
    this.element = h(
      "div",
      { class: "view design" },
      this.#table.element,
      h("div", { class: "side" }, ...cards),
    );
    this.#editor.text = store.load("variant", FIRST);
    this.#table.onshow = (scene) => this.#accept(scene);
  }

  enter() {
    if (!this.#table.origin) this.#read();
  }

  /** Asks first, if the text at hand would be lost. @param {string} text */
  open(text) {
    const replace = () => {
      store.save("opened", text);
      this.#editor.text = text;
      this.#read();
    };
    const safe = [text, store.load("opened", FIRST), ...designs.names().map(designs.text), ""];
    if (safe.includes(this.#editor.text)) replace();
    else confirm("Replace", "Your changes to this variant file are not kept. Replace it?", replace);
  }

  get #name() {
    return this.#shown === this.#editor.text ? this.#table.board.spec?.variant : undefined;
  }

  #typed() {
    store.save("variant", this.#editor.text);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#read(), DELAY);
  }

  #read() {
    store.save("variant", this.#editor.text);
    this.#table.open({ game: { design: this.#editor.text } }, [], 0, (error) => {
      this.#editor.blame(error instanceof Refusal ? error.fault : { message: reason(error), help: null });
      this.#table.say("The board waits until the file is mended.");
      this.#setSound(false);
    });
  }

  /** @param {boolean} isSound */
  #setSound(isSound) {
    for (const element of [this.#table.board.element, this.#pieces])
      element.classList.toggle("stale", !isSound);
    for (const use of this.#uses.querySelectorAll("button")) use.disabled = !isSound;
    if (!isSound) this.#shown = "";
  }

  /** @param {Scene} scene */
  #accept(scene) {
    const text = this.#table.origin?.game?.design ?? "";
    if (text === this.#shown) return;
    this.#shown = text;
    this.#editor.blame(null);
    this.#setSound(true);
    this.#drawPieces(scene);
  }

  /** @param {Scene} scene */
  async #drawPieces(scene) {
    const origin = this.#table.origin;
    const request = () => ask("reach", { ...origin, square: this.#square });
    // The square may have gone with a change to the board.
    const reach = await request().catch(() => ask("reach", { ...origin }).catch(() => undefined));
    if (!reach || origin !== this.#table.origin) return;
    const focused = [...this.#pieces.querySelectorAll("svg")].findIndex((it) => it.matches(":focus"));
    fill(this.#pieces, ...reach.pieces.map((piece) => this.#figure(scene, reach.square, piece)).reverse());
    this.#pieces.querySelectorAll("svg")[focused]?.focus();
  }

  /** @param {Scene} scene @param {string} square @param {Reach["pieces"][0]} piece */
  #figure(scene, square, { symbol, moves, captures, hops, hop_captures }) {
    const piece = scene.board.pieces.find((piece) => piece.symbol === symbol);
    const board = new Board(`Moves of the ${piece?.name}`, { ghosts: false });
    const press = (/** @type {string} */ square) => {
      this.#square = square;
      this.#drawPieces(scene);
    };
    new Handling(board, { press });
    const spots = [
      ...marks(moves, captures, "target", ""),
      ...marks(hops, hop_captures, "hop", " over a hurdle"),
    ];
    board.show(scene.board, [{ square, symbol, side: "white", attributes: [] }], { spots });
    const caption = h(
      "figcaption",
      {},
      h("b", {}, `${capital(piece?.name ?? "")} (${symbol})`),
      " ",
      h("code", { class: "hint", title: "Its move in Betza's notation" }, piece?.betza),
    );
    return h("figure", {}, caption, board.element);
  }

  /** Puts the design among the variants, and tells its name. */
  #keep() {
    const name = this.#name;
    if (name && catalogue.variants.has(name.toLowerCase()))
      return notify(`A built-in variant is called ${name}. Give yours another name.`);
    if (name) designs.keep(name, this.#editor.text);
    return name;
  }

  #pick() {
    const choices = variantOptions().map(([name]) => ({
      name,
      definition: catalogue.variants.get(name)?.description ?? "Your design.",
    }));
    const copy = (/** @type {string} */ name) =>
      catalogue.variants.get(name)?.toml.replace(/^name = "/m, "$&my-") ?? "";
    pick("Start from a variant", choices, (name) => this.open(designs.text(name) ?? copy(name)));
  }

  #forget() {
    const choices = designs
      .names()
      .map((name) => ({ name, definition: "Games that were begun in it keep its rules." }));
    const forget = (/** @type {string} */ name) =>
      confirm("Forget", `Remove ${name} from this browser?`, () => designs.keep(name, undefined));
    if (choices.length) pick("Forget a design", choices, forget);
    else notify("You have kept no design.");
  }
}

/**
 * @param {string[]} moves @param {string[]} captures @param {string} kind @param {string} manner
 * @returns {import("./board/overlays.js").Spots}
 */
function marks(moves, captures, kind, manner) {
  return [...new Set([...moves, ...captures])].map((square) => {
    if (!captures.includes(square)) return { square, kind, shape: "loop", label: `only moves${manner}` };
    if (!moves.includes(square)) return { square, kind, shape: "cross", label: `only captures${manner}` };
    return { square, kind, shape: "dot", label: `moves or captures${manner}` };
  });
}
