// What the search and the endgame tables make of the position on the board.

/** @import { Probe, Scene, Thought } from "../../api.js" */
/** @import { Table } from "../board/table.js" */
import { reason, run } from "../lib/api.js";
import { button, card, check, fill, h, row } from "../lib/dom.js";
import * as store from "../lib/store.js";
import { capital, counted, opponent } from "../lib/words.js";

const LINES = 3;
const SECONDS = 20;
/** Tables of this many units take seconds, and are built unasked. One more can take minutes. */
const QUICK_UNITS = 4;
/** Milliseconds to wait, in case the user is only passing through the position. */
const DELAY = 120;

export class Analysis {
  #box = h("input", { type: "checkbox", checked: store.load("analysis", false) });
  #share = h("div");
  #score = h("span");
  bar = h(
    "div",
    { class: "advantage", role: "meter", "aria-label": "White's chances", hidden: true },
    this.#score,
    h("div", {}, this.#share),
  );
  #depth = h("span", { class: "hint end" });
  #lines = h("div", { class: "lines" });
  #tables = h("div", { class: "stack", role: "status" });
  element = card(
    "Analysis",
    row(check("Analyse the position", this.#box), this.#depth),
    this.#lines,
    this.#tables,
  );
  #jobs = new AbortController();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#box.onchange = () => {
      store.save("analysis", this.#box.checked);
      this.follow();
    };
  }

  stop() {
    this.#jobs.abort();
  }

  /** Starts on the table's position. */
  async follow() {
    this.stop();
    this.#jobs = new AbortController();
    const [{ scene, line }, { signal }] = [this.table, this.#jobs];
    for (const element of [this.#depth, this.#lines, this.#tables]) fill(element);
    this.bar.hidden = !this.#box.checked;
    if (!scene || !this.#box.checked) return;
    const result = scene.outcome?.result;
    if (result) return this.#weigh({ "1-0": 1, "0-1": 0 }[result] ?? 0.5, result);
    fill(this.#score, "…");
    await new Promise((resolve) => setTimeout(resolve, DELAY));
    const request = { game: line.game, moves: line.moves };
    const probe = () => this.#probe(request, scene, signal);
    if (signal.aborted) return;
    if (scene.units.length <= QUICK_UNITS) probe();
    else if (scene.units.length === QUICK_UNITS + 1)
      fill(this.#tables, row(button("Build the endgame table", probe)));
    const think = { ...request, seconds: SECONDS, lines: LINES };
    await run("think", think, (it) => it.type === "thought" && this.#show(it, signal), signal).catch(
      (error) => fill(this.#lines, h("p", { class: "fault" }, capital(reason(error)))),
    );
  }

  /** @param {number} share White's, from 0 to 1 @param {string} score */
  #weigh(share, score) {
    this.#share.style.width = `${share * 100}%`;
    this.bar.setAttribute("aria-valuenow", String(Math.round(share * 100)));
    this.bar.setAttribute("aria-valuetext", score);
    fill(this.#score, score);
  }

  /** @param {Thought} thought @param {AbortSignal} signal */
  #show({ depth, nodes, lines }, signal) {
    if (signal.aborted || !lines.length) return;
    if (!this.#tables.querySelector(".verdict")) this.#weigh(lines[0].expectation, lines[0].score);
    fill(this.#depth, `Depth ${depth}, ${counted(nodes, "position")}`);
    fill(
      this.#lines,
      ...lines.map(({ moves, score, text }) => fill(this.#offer(moves[0]), h("b", {}, score), " ", text)),
    );
  }

  /** A button that shows a move's path, and makes it. @param {string} move */
  #offer(move) {
    const [show, hide] = [() => this.table.hint(move), () => this.table.hint()];
    const props = { class: "move", onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
    return button("", () => this.table.onmove(move), props);
  }

  /** @param {object} request @param {Scene} scene @param {AbortSignal} signal */
  async #probe(request, { turn }, signal) {
    const hint = (/** @type {string} */ text) => fill(this.#tables, h("p", { class: "hint" }, text));
    const verdict = (/** @type {Pick<Probe, "result" | "plies">} */ { result, plies }) =>
      result === "draw"
        ? "draw"
        : `${result === "win" ? turn : opponent(turn)} wins in ${Math.ceil((plies ?? 0) / 2)}`;
    const show = (/** @type {Probe} */ probe) => {
      const groups = [...new Set(probe.moves.map(verdict))].map((words) => {
        const moves = probe.moves.filter((move) => verdict(move) === words);
        return h(
          "p",
          {},
          h("span", { class: "hint" }, `${capital(words)}: `),
          ...moves.map(({ move, text }) => fill(this.#offer(move), text)),
        );
      });
      fill(
        this.#tables,
        h("p", { class: "verdict" }, `Endgame table ${probe.material}: ${capital(verdict(probe))}`),
        ...groups,
      );
      this.#weigh(
        probe.result === "draw" ? 0.5 : Number((probe.result === "win") === (turn === "white")),
        capital(verdict(probe)),
      );
    };
    hint("Looking in the endgame tables…");
    /** @type {Parameters<typeof run<"endgame">>[2]} */
    const take = (result) => {
      if (result.type === "probe") show(result);
      else if (result.type === "message") hint(capital(result.text));
    };
    await run("endgame", request, take, signal).catch((error) => hint(`No endgame table: ${reason(error)}`));
  }
}
