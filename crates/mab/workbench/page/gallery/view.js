// The gallery: each exhibit opens in the view that suits it.

/** @import { Exhibit } from "./exhibits.js" */
import { Board } from "../board/board.js";
import { ofScene } from "../board/overlays.js";
import { ask, reason } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { keep, keptGames, newGame } from "../play/games.js";
import { notify } from "../widgets/notice.js";
import { ROOMS } from "./exhibits.js";

/**
 * @typedef {object} Views
 * @property {() => Promise<import("../compose/view.js").Compose>} compose
 * @property {() => Promise<import("../construct.js").Construct>} construct
 * @property {() => Promise<import("../play/view.js").Play>} play
 * @property {() => Promise<import("../design.js").Design>} design
 */

/** @param {string} file */
const example = async (file) => (await fetch(`/examples/${file}`)).text();
/** @param {string} [moves] */
const listed = (moves) => moves?.match(/\S+/g) ?? [];

export class Gallery {
  /** How to draw each picture, which waits until it is in sight. @type {Map<Element, () => unknown>} */
  #undrawn = new Map();
  #watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.#undrawn.get(target)?.();
      this.#watcher.unobserve(target);
    }
  });

  /** @param {Views} views each comes to the front when it is called */
  constructor(views) {
    this.views = views;
    const rooms = ROOMS.map(({ title, text, exhibits }) =>
      h(
        "section",
        {},
        h("h2", {}, title),
        h("p", { class: "hint" }, text),
        h("div", { class: "exhibits" }, ...exhibits.map((it) => this.#frame(it))),
      ),
    );
    this.element = h("div", { class: "gallery" }, ...rooms);
  }

  enter() {}

  /** @param {Exhibit} exhibit */
  #frame(exhibit) {
    const picture = h("span", { class: "thumbnail", "aria-hidden": "true" });
    this.#undrawn.set(picture, () => this.#draw(exhibit, picture).catch(() => {}));
    this.#watcher.observe(picture);
    const open = () => this.#open(exhibit).catch((error) => notify(reason(error)));
    return fill(
      button("", open),
      picture,
      h("b", {}, exhibit.title),
      " ",
      h("span", { class: "hint" }, exhibit.text),
    );
  }

  /** @param {Exhibit} exhibit @param {HTMLElement} picture */
  async #draw({ file, order, variant = order?.variant, moves, fen }, picture) {
    const text = file && (await example(file));
    const origin = file?.endsWith(".inp")
      ? { problem: { text } }
      : { game: file ? { design: text } : { variant, fen } };
    const scene = await ask("position", { ...origin, moves: listed(moves) });
    const board = new Board("", { ghosts: false, across: 3 });
    board.show(scene.board, scene.units, { paths: moves ? ofScene(scene).paths : [] });
    fill(picture, board.element);
  }

  /** @param {Exhibit} exhibit */
  async #open({ title, file, order, variant, moves, isQuick, level = 0 }) {
    const text = file ? await example(file) : "";
    if (file?.endsWith(".inp")) await (await this.views.compose()).open(text, { solve: true });
    else if (file) (await this.views.design()).open(text);
    else if (order) (await this.views.construct()).open(order, { start: isQuick });
    else {
      const event = moves ? `Betza: ${title}` : "";
      const game = newGame({
        rules: { variant },
        moves: listed(moves),
        event,
        levels: { white: 0, black: level },
      });
      const kept = keptGames().find((it) => event && it.event === event && it.moves.join(" ") === moves);
      await (await this.views.play()).open(kept ?? (moves ? keep(game) : game), { at: 0 });
    }
  }
}
