// Solving the draft, and what came of it.

/** @import { Finding, Problem } from "../../api.js" */
/** @import { Table } from "../board/table.js" */
/** @import { Draft } from "./draft.js" */
import { button, card, fill, h, row } from "../lib/dom.js";
import { copy } from "../lib/files.js";
import * as store from "../lib/store.js";
import { counted, duration } from "../lib/words.js";
import { Findings, lineThrough } from "../solutions/findings.js";
import { SolutionList } from "../solutions/list.js";
import { Runner } from "../solutions/runner.js";

/** How many findings outlast a reload. */
const KEPT = 2000;

export class Solver {
  /** What the findings are about. @type {Problem | undefined} */
  #problem;
  /** @type {Extract<Finding, { type: "end" }> | undefined} */
  #end;
  /** The first findings, and whether there were more. @type {Finding[]} */
  #kept = [];
  #isAbridged = false;
  #runner = new Runner("Solve", () => this.solve());
  #intended = h("input", {
    type: "number",
    min: 1,
    "aria-label": "Intended solutions",
    title: "How many solutions you intend",
    value: store.load("intended", 1),
  });
  #verdicts = h("div", { class: "verdicts", role: "status" });
  #stale = h("p", { class: "warning", hidden: true }, "The problem has changed since this was solved.");
  #copy = button("Copy", () => copy(this.text), { "aria-label": "Copy the solution", hidden: true });

  /** @param {Table} table @param {Draft} draft */
  constructor(table, draft) {
    this.draft = draft;
    this.list = new SolutionList(table);
    this.list.origin = (row) => ({ problem: this.#problem, twin: row.twin, first: lineThrough(row).first });
    this.#runner.button.title = "Ctrl+Enter";
    this.#intended.oninput = () => {
      store.save("intended", Math.max(Number(this.#intended.value), 1));
      this.#show();
      this.list.refilter();
    };
    const intended = h("label", { class: "check end" }, "Intended", this.#intended);
    const { progress, messages } = this.#runner;
    const controls = row(this.#runner.button, this.#copy, intended);
    this.element = card(
      "Solution",
      controls,
      progress,
      this.#stale,
      this.#verdicts,
      messages,
      this.list.element,
    );
    this.element.classList.add("solver");
    /** @type {{ problem?: Problem, findings: Finding[], isAbridged?: boolean }} */
    const kept = store.load("solution", { findings: [] });
    this.#begin(kept.problem);
    for (const finding of kept.findings) this.#take(finding);
    this.#isAbridged = !!kept.isAbridged;
    if (kept.isAbridged)
      this.#runner.tell("only the first rows outlast a reload; solve again for all", "warning");
    this.#show();
    addEventListener("pagehide", () => this.#runner.isRunning && this.#keep());
  }

  /** The solution of the draft in Popeye's layout, if there is one. */
  get text() {
    if (!this.#problem) return "";
    const solution = this.list.findings.print.join("").replace(/^\n+|\n+$/g, "") || "no solution";
    return this.#end?.complete ? solution : `${solution}\n\nPartial solution`;
  }

  get isStale() {
    return !!this.#problem && JSON.stringify(this.#problem) !== JSON.stringify(this.draft.problem);
  }

  async solve() {
    await this.draft.settled();
    const problem = this.draft.problem;
    this.#begin(problem);
    const take = (/** @type {Finding} */ finding) => this.#take(finding);
    await this.#runner.start("solve", { problem }, take, () => this.#show());
    if (problem !== this.#problem) return;
    this.list.refilter();
    this.#keep();
  }

  #keep() {
    store.save("solution", { problem: this.#problem, findings: this.#kept, isAbridged: this.#isAbridged });
  }

  clear() {
    this.#runner.stop();
    this.#intended.value = "1";
    store.save("intended", 1);
    this.#forget();
  }

  #forget() {
    fill(this.#runner.messages);
    this.#begin(undefined);
    this.#keep();
    this.#show();
  }

  compare() {
    // A run that was refused has nothing to outdate but its fault.
    if (this.isStale && !this.#runner.isRunning && this.#kept.length === 0) this.#forget();
    this.#stale.hidden = !this.isStale;
    this.element.classList.toggle("outdated", this.isStale);
  }

  /** @param {Problem | undefined} problem */
  #begin(problem) {
    [this.#problem, this.#end, this.#kept, this.#isAbridged] = [problem, undefined, [], false];
    this.list.reset(new Findings());
    this.compare();
  }

  /** @param {Finding} finding */
  #take(finding) {
    if (finding.type === "end") this.#end = finding;
    if (this.#kept.length < KEPT) this.#kept.push(finding);
    else this.#isAbridged = true;
    this.list.findings.add(finding);
  }

  #show() {
    const [{ findings }, end, isRunning] = [this.list, this.#end, this.#runner.isRunning];
    findings.intended = Math.max(Number(this.#intended.value), 1);
    this.list.update();
    const verdicts = findings
      .verdicts(!!end?.complete)
      .map(({ grade, text }) => h("p", { class: `verdict ${grade}` }, text));
    const isPartial = verdicts.length > 0 && !isRunning && !end?.complete;
    this.#verdicts.setAttribute("aria-busy", String(isRunning));
    this.#copy.hidden = verdicts.length === 0;
    fill(
      this.#verdicts,
      ...verdicts,
      isPartial &&
        h("p", { class: "warning" }, "Incomplete. What is shown is proved, but there may be more."),
      end && h("p", { class: "hint" }, `${counted(end.nodes, "position")} in ${duration(end.seconds)}`),
      !this.#problem &&
        h("p", { class: "hint" }, "Solutions appear here. Click a move to see it on the board."),
    );
  }
}
