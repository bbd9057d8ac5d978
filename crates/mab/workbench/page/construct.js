// Construct: finds games that reach a goal, when there is a task but no diagram yet.

/** @import { Rules, Side, Step, Verdict } from "../api.js" */
/** @import { Choice } from "./widgets/picker.js" */
/** @import { Chosen } from "./widgets/rules.js" */
import { Table } from "./board/table.js";
import { button, card, check, field, fill, h, offer, row } from "./lib/dom.js";
import * as store from "./lib/store.js";
import { counted, opponent } from "./lib/words.js";
import { Findings } from "./solutions/findings.js";
import { SolutionList } from "./solutions/list.js";
import { Runner } from "./solutions/runner.js";
import { offerDiagram } from "./widgets/export.js";
import { pick } from "./widgets/picker.js";
import { RulesFields } from "./widgets/rules.js";

/** @typedef {Chosen & { goal: string, length: string, plies: number, limit: number, sound: boolean }} Order */

/** What a search was asked, and has found. @typedef {{ game?: Rules, length?: string, games: Found[], verdict?: Verdict }} Haul */
/** @typedef {{ moves: string[], text: string }} Found */

/** How many games outlast a reload. */
const KEPT = 500;
/** @type {Order} */
const USUAL = {
  variant: "chess",
  conditions: [],
  fen: "",
  goal: "mate",
  length: "shortest",
  plies: 8,
  limit: 10,
  sound: false,
};
/** @type {[string, string][]} */
const LENGTHS = [
  ["shortest", "The shortest"],
  ["exact", "Exactly"],
  ["any", "Any"],
];
/** @type {Choice[]} */
const TERMS = [
  { name: "mate", definition: "The side to move is mated." },
  { name: "stalemate", definition: "The side to move is stalemated." },
  { name: "check", definition: "The side to move is in check." },
  { name: "white=", definition: "White has so many units. <= and >= work too.", example: "9" },
  { name: "black=", definition: "Black has so many units. <= and >= work too.", example: "16" },
  {
    name: "A square",
    words: "",
    definition: "It holds the unit with this FEN letter, or with - nothing.",
    example: "c3=b",
  },
  {
    name: "board=",
    definition: "The whole diagram, as the first field of a FEN.",
    example: "4k3/8/8/8/8/8/8/4K3",
  },
  { name: "castling=", definition: "At least these rights are left.", example: "Kq" },
];

export class Construct {
  #table = new Table();
  #list = new SolutionList(this.#table);
  #rules = new RulesFields(() => this.#changed());
  #goal = h("input", { class: "code", spellcheck: "false" });
  #length = offer(h("select"), LENGTHS, "shortest");
  #plies = h("input", { type: "number", min: 0, max: 999 });
  #limit = h("input", { type: "number", min: 1 });
  #sound = h("input", { type: "checkbox" });
  #runner = new Runner("Construct", () => this.#start());
  /** @type {Haul} */
  #haul = { games: [] };
  #verdict = h("p", { class: "verdict", role: "status" });
  #adopt = button("Open as a proof game", () => this.#compose(), { disabled: true });

  /** @param {(text: string) => void} compose */
  constructor(compose) {
    this.compose = compose;
    const addTerm = (/** @type {string} */ term) => {
      this.#goal.value = [this.#goal.value, term.replaceAll(" ", "")].filter(Boolean).join(",");
      this.#changed();
    };
    const order = card(
      "Task",
      h("p", { class: "hint" }, "Find games that reach a goal, when there is a task but no diagram yet."),
      this.#rules.element,
      h(
        "div",
        { class: "fields" },
        field("Goal", this.#goal),
        button("Add…", () => pick("Add to the goal", TERMS, addTerm), { "aria-label": "Add to the goal" }),
      ),
      h(
        "div",
        { class: "fields" },
        field("Length", this.#length),
        field("Plies", this.#plies),
        field("Games", this.#limit),
      ),
      check("Only games that are sound as proof games", this.#sound),
      row(this.#runner.button),
    );
    for (const input of [this.#goal, this.#length, this.#plies, this.#limit, this.#sound])
      input.onchange = () => this.#changed();
    const draw = () =>
      offerDiagram({ ...this.#table.line, shift: this.#table.board.layout?.shift ?? [0, 0] });
    const { progress, messages } = this.#runner;
    const controls = row(this.#adopt, button("Export…", draw));
    const games = card("Games", controls, progress, this.#verdict, messages, this.#list.element);
    this.element = h(
      "div",
      { class: "view construct" },
      this.#table.element,
      h("div", { class: "side" }, order, games),
    );
    this.#table.onshow = () => {
      this.#adopt.disabled = this.#table.at === 0 || !!this.#table.origin?.game?.fen;
      this.#list.follow();
    };
    this.#set(store.load("order", USUAL));
    /** @type {Haul} */
    const kept = store.load("constructed", { games: [] });
    this.#begin(kept);
    for (const game of kept.games) this.#add(game);
    this.#show();
    addEventListener("pagehide", () => this.#runner.isRunning && this.#keep());
  }

  enter() {
    this.#rules.chosen = { ...this.#rules.chosen };
    if (!this.#table.origin) this.#changed();
  }

  /** @param {Partial<Order>} order @param {{ start?: boolean }} [wish] */
  open(order, { start } = {}) {
    this.#runner.stop();
    this.#begin({ games: [] });
    this.#keep();
    this.#show();
    this.#set({ ...USUAL, ...order });
    this.#changed();
    if (start) this.#start();
  }

  /** @param {Order} order */
  #set({ goal, length, plies, limit, sound, ...chosen }) {
    [this.#rules.chosen, this.#goal.value, this.#length.value, this.#sound.checked] = [
      chosen,
      goal,
      length,
      sound,
    ];
    [this.#plies.valueAsNumber, this.#limit.valueAsNumber] = [plies, limit];
  }

  /** @returns {Order} */
  get #order() {
    const [plies, limit] = [this.#plies, this.#limit].map((input) =>
      Math.floor(Math.abs(Number(input.value))),
    );
    const sound = this.#sound.checked && this.#length.value !== "any";
    return {
      ...this.#rules.chosen,
      goal: this.#goal.value,
      length: this.#length.value,
      plies,
      limit: limit || 1,
      sound,
    };
  }

  #changed() {
    const { length, goal } = this.#order;
    store.save("order", this.#order);
    [this.#plies.disabled, this.#sound.disabled] = [length !== "exact", length === "any"];
    const [game, diagram] = [this.#rules.rules, /board=([^,]+)/.exec(goal)?.[1]];
    const start = () => this.#table.open({ game }, []);
    if (diagram) this.#table.open({ game: { ...game, fen: diagram } }, [], 0, start);
    else start();
  }

  async #start() {
    const [{ goal, length, plies, limit, sound }, game] = [this.#order, this.#rules.rules];
    /** @type {Haul} */
    const haul = { game, length, games: [] };
    this.#begin(haul);
    const extent = { shortest: length === "shortest", plies: length === "exact" ? plies : undefined };
    await this.#runner.start(
      "construct",
      { game, goal, limit, sound, ...extent },
      (result) => {
        if (result.type === "verdict") haul.verdict = result;
        else {
          haul.games.push({ moves: result.moves, text: result.text });
          this.#add(result);
        }
      },
      () => this.#show(),
    );
    if (haul !== this.#haul) return;
    this.#keep();
    const [first] = this.#list.findings.rows;
    if (first) this.#list.choose(first, first.steps.length - 1);
  }

  /** @param {Haul} haul */
  #begin(haul) {
    const findings = new Findings();
    findings.intended = Infinity;
    findings.add({ type: "phase", set_play: false, first: "white", print: "" });
    this.#haul = haul;
    this.#list.origin = () => ({ game: haul.game });
    this.#list.reset(findings);
  }

  /** @param {Found} game */
  #add({ moves, text }) {
    this.#list.findings.add({ type: "line", steps: steps(moves, text), print: "" });
  }

  #show() {
    const { verdict, games, length } = this.#haul;
    this.#list.update();
    fill(this.#verdict, length ? sentence(verdict, games.length, length) : "Games appear here.");
    this.#verdict.className = length ? "verdict" : "hint";
  }

  /** The verdict would be untrue of only some of the games. */
  #keep() {
    const { games, verdict } = this.#haul;
    const kept = { games: games.slice(0, KEPT), verdict: games.length > KEPT ? undefined : verdict };
    store.save("constructed", { ...this.#haul, ...kept });
  }

  #compose() {
    const { scene, at, origin } = this.#table;
    const lines = [
      `Variant     ${scene?.board.variant}`,
      `Fen         ${scene?.fen.split(" ")[0]} w -`,
      `Stipulation dia${(at / 2).toFixed(1)}`,
      ...(origin?.game?.conditions ?? []).map((words) => `Condition   ${words}`),
    ];
    this.compose(`${lines.join("\n")}\n`);
  }
}

/** @param {string[]} moves @param {string} score such as `1.e4 e5` @returns {Step[]} */
function steps(moves, score) {
  /** @type {Side} */
  const first = /^\d+\.\.\./.test(score) ? "black" : "white";
  const words = score.split(" ");
  return moves.map((move, index) => {
    const [, number, text] = /^(?:(\d+)\.+)?(.*)$/.exec(words[index]) ?? [];
    const side = index % 2 ? opponent(first) : first;
    return [side, move, side === "white" ? Number(number) : null, text];
  });
}

/** @param {Verdict | undefined} verdict @param {number} found @param {string} length */
function sentence(verdict, found, length) {
  if (verdict?.none) return `No such game exists${length === "exact" ? " of this length" : ""}.`;
  if (!verdict?.complete)
    return found ? `${counted(found, "game")} so far.` : "No game so far; there may be one.";
  const brevity = verdict.shortest
    ? " No game is shorter."
    : length === "exact"
      ? ""
      : " There may be a shorter one.";
  const census =
    verdict.games &&
    `${counted(BigInt(verdict.games), "game")} reach ${counted(verdict.diagrams ?? 0, "diagram")}`;
  return `${counted(found, "game")}.${brevity}${census ? ` In all, ${census}; ${verdict.sound || "none"} of those ${verdict.sound && verdict.sound > 1 ? "are" : "is"} sound.` : ""}`;
}
