// Play: a game on the board, against Mab, across the table or by post.

/** @import { Ply, Scene } from "../../api.js" */
/** @import { Game } from "./games.js" */
import { Table } from "../board/table.js";
import { ask, reason, run } from "../lib/api.js";
import { button, card, fill, h, offer, reveal, row } from "../lib/dom.js";
import * as store from "../lib/store.js";
import { capital } from "../lib/words.js";
import { confirm } from "../widgets/dialog.js";
import { offerDiagram } from "../widgets/export.js";
import { notify } from "../widgets/notice.js";
import { Analysis } from "./analysis.js";
import { offerNewGame, offerOpen, offerPgn, offerPlayers, offerSend } from "./dialogs.js";
import { begins, forget, keep, keptGames, newGame, playerName, title } from "./games.js";

/** The most that Mab thinks about a move. */
const SECONDS = 2;

export class Play {
  #table = new Table();
  #analysis = new Analysis(this.#table);
  #game =
    keptGames().find(({ id }) => id === store.load("game", "")) ??
    newGame({ levels: { white: 0, black: 4 } });
  /** The moves of the line on the board, as people write them. @type {Ply[]} */
  #plies = [];
  #reply = new AbortController();
  #games = h("select", { "aria-label": "Your games" });
  #players = h("p", { class: "credit" });
  #rules = h("div", { class: "hint" });
  #state = h("span", { class: "verdict", role: "status" });
  #elsewhere = h("span", { class: "hint", hidden: true }, "After the game's last move: ");
  #score = h("div", { class: "score", role: "group", "aria-label": "Moves" });
  #aside = row(
    h("span", { class: "warning" }, "This is a side line."),
    button("Back to the game", () => this.#show()),
    button("Make it the game", () => this.#change({ moves: this.#table.moves, result: "" })),
  );
  #typed = h("input", {
    class: "code",
    "aria-label": "Type a move",
    placeholder: "Type a move, and press Enter",
    spellcheck: "false",
    autocapitalize: "off",
  });
  #takeBack = button("Take back", () => this.#retract());

  constructor() {
    const table = this.#table;
    const attempt = (/** @type {(game: Game) => Promise<unknown>} */ work) => () =>
      work(this.#game).catch((error) => notify(reason(error)));
    const erase = () => {
      forget(this.#game);
      this.open(keptGames()[0] ?? newGame());
    };
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (await table.enter(this.#typed.value.trim())) this.#typed.value = "";
    };
    const game = card(
      "Game",
      row(
        button("New game…", () => this.offer(table.board.spec?.variant ?? "chess"), { class: "primary" }),
        button("Open…", () => offerOpen((game) => this.open(game, { facesMover: true }))),
        button("Send…", attempt(offerSend)),
        button("PGN…", attempt(offerPgn)),
        button("Export…", () => offerDiagram({ ...table.line, shift: table.board.layout?.shift ?? [0, 0] })),
      ),
      this.#games,
      this.#rules,
      this.#score,
      this.#aside,
      h("p", {}, this.#elsewhere, this.#state),
      h("form", { onsubmit }, this.#typed),
      row(
        this.#takeBack,
        button("Players, result…", () => offerPlayers(this.#game, (fields) => this.#change(fields))),
        button("Delete…", () => confirm("Delete", `Remove ${title(this.#game)} from this browser?`, erase)),
      ),
    );
    this.#aside.hidden = true;
    this.#games.onchange = () =>
      this.open(keptGames().find(({ id }) => id === this.#games.value) ?? this.#game);
    table.element.prepend(this.#players);
    table.board.element.after(this.#analysis.bar);
    table.onmove = (move) => this.#move(move);
    table.onshow = (scene) => this.#arrive(scene);
    this.element = h(
      "div",
      { class: "view play" },
      table.element,
      h("div", { class: "side" }, game, this.#analysis.element),
    );
    // A reply that was opened in another tab must not be overwritten from this one.
    addEventListener("storage", () => {
      const stored = keptGames().find(({ id }) => id === this.#game.id);
      if (!stored || stored.touched === this.#game.touched) return;
      this.#game = stored;
      this.#reply.abort();
      if (this.element.isConnected) this.#show();
    });
  }

  enter() {
    if (!this.#table.origin) this.#table.turn(this.#game.levels.white > 0 && !this.#game.levels.black);
    this.#show();
    this.#answer();
  }

  leave() {
    this.#reply.abort();
    this.#analysis.stop();
  }

  /** @param {string} variant */
  offer(variant) {
    offerNewGame(variant, (game) => this.open(game));
  }

  /** @param {Game} game @param {{ at?: number, facesMover?: boolean }} [wish] */
  async open(game, { at, facesMover } = {}) {
    [this.#game, this.#plies] = [game, []];
    store.save("game", game.id);
    this.#table.turn(game.levels.white > 0 && !game.levels.black, [0, 0]);
    this.#answer();
    await this.#show(at);
    if (facesMover)
      this.#table.turn(this.#table.scene?.turn === "black" && !game.result && !this.#table.scene.outcome);
  }

  /** Whether the board shows a line that is not the game's. */
  get #isAside() {
    return this.#table.moves.join() !== this.#game.moves.join();
  }

  /** @param {number} [at] */
  #show(at) {
    const game = this.#game;
    const games = [game, ...keptGames().filter(({ id }) => id !== game.id)];
    offer(
      this.#games,
      games.map((it) => [it.id, title(it)]),
      game.id,
    );
    const [white, black] = [playerName(game, "white") || "White", playerName(game, "black") || "Black"];
    fill(this.#players, h("b", {}, `${white} – ${black}`), h("span", {}, game.event));
    this.#takeBack.disabled = game.moves.length === 0;
    this.#analysis.stop();
    return this.#table.open({ game: game.rules }, game.moves, at);
  }

  /** @param {Partial<Game>} fields @param {number} [at] */
  #change(fields, at) {
    store.save("game", keep(Object.assign(this.#game, fields)).id);
    this.#show(at);
    this.#answer();
  }

  /** A move at the end of the game is played. Any other begins a side line. @param {string} move */
  #move(move) {
    const [{ at, scene }, { moves, levels, result }] = [this.#table, this.#game];
    if (this.#isAside || at < moves.length || result || (scene && levels[scene.turn])) this.#table.play(move);
    else this.#change({ moves: [...moves, move] });
  }

  /** Takes back moves until a person is to play. */
  #retract() {
    const { moves, levels, result } = this.#game;
    const last = this.#isAside ? undefined : this.#plies[moves.length - 1];
    const plies = result ? 0 : last && levels[last.side] && !(levels.white && levels.black) ? 2 : 1;
    this.#change({ moves: moves.slice(0, Math.max(moves.length - plies, 0)), result: "" });
  }

  /** Lets Mab move, if it is its turn. */
  async #answer() {
    this.#reply.abort();
    this.#reply = new AbortController();
    const [{ rules, moves, levels, result }, { signal }] = [this.#game, this.#reply];
    try {
      const scene = await ask("position", { game: rules, moves });
      const level = result || scene.outcome ? 0 : levels[scene.turn];
      if (signal.aborted) return;
      const ending = scene.outcome ? `${scene.outcome.result}, by ${scene.outcome.reason}` : result;
      fill(this.#state, level ? "Mab is thinking…" : ending || `${capital(scene.turn)} to move`);
      if (!level) return;
      /** @type {string | undefined} */
      let best;
      /** @type {Parameters<typeof run<"think">>[2]} */
      const take = (thought) => {
        if (thought.type === "thought" && thought.final) best = thought.lines[0]?.moves[0];
      };
      await run("think", { game: rules, moves, level, seconds: SECONDS }, take, signal);
      if (signal.aborted) return;
      if (!best) throw new Error("Mab gave no move");
      // Whoever is looking at an earlier position stays there.
      const at = !this.#isAside && this.#table.at < moves.length ? this.#table.at : undefined;
      this.#change({ moves: [...moves, best] }, at);
    } catch (error) {
      if (!signal.aborted)
        fill(
          this.#state,
          h("span", { class: "fault" }, capital(reason(error))),
          " ",
          button("Try again", () => this.enter()),
        );
    }
  }

  /** @param {Scene} scene */
  async #arrive({ board, plies }) {
    const { moves, origin, at } = this.#table;
    const { design } = this.#game.rules;
    const file = design && h("details", {}, h("summary", {}, "The variant file"), h("pre", {}, design));
    const added = this.#game.rules.conditions?.length
      ? ` With ${this.#game.rules.conditions.join(", ")}.`
      : "";
    const words = `${board.description}${added}`;
    if (this.#rules.dataset.shown !== words + design) fill(this.#rules, words, file);
    this.#rules.dataset.shown = words + design;
    this.#aside.hidden = !this.#isAside;
    this.#elsewhere.hidden = !this.#isAside && at === moves.length;
    if (this.element.isConnected) this.#analysis.follow();
    const isKnown =
      this.#plies.length === moves.length &&
      begins(
        moves,
        this.#plies.map(({ move }) => move),
      );
    if (!isKnown || moves.length === 0) {
      const whole =
        at === moves.length
          ? plies
          : (await ask("position", { ...origin, moves }).catch(() => undefined))?.plies;
      if (!whole || moves !== this.#table.moves) return;
      this.#plies = whole;
      fill(this.#score, ...whole.map((ply, index) => this.#ply(ply, index)));
    }
    this.#score.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#score.children[this.#table.at - 1];
    current?.setAttribute("aria-current", "step");
    if (current) reveal(this.#score, current);
  }

  /** @param {Ply} ply @param {number} index */
  #ply({ text, side, number }, index) {
    const table = this.#table;
    const lead = side === "white" ? `${number}.` : index === 0 ? `${number}...` : "";
    return button(`${lead}${text}`, () => table.go(index + 1), {
      class: "move",
      onpointerenter: () => table.peek({ ...table.origin, moves: table.moves.slice(0, index + 1) }),
      onpointerleave: () => table.peek(),
    });
  }
}
