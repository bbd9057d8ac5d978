// Shows the rows of a solution a page at a time, so that any number of them costs the same.

/** @import { Origin } from "../../api.js" */
/** @import { Table } from "../board/table.js" */
/** @import { Row } from "./findings.js" */
import { button, check, fill, h, iconButton, reveal, row } from "../lib/dom.js";
import { ancestry, Findings, lineThrough } from "./findings.js";

const PAGE = 100;
/** A list this short needs no search. */
const SHORT = 12;
/** @type {Record<string, string>} */
const SIGNS = { key: " !", try: " ?", refutation: " !", obligation: " ?!?" };
/** @type {Record<string, string>} */
const LEADS = { threat: "threat", refutation: "but" };

export class SolutionList {
  findings = new Findings();
  /** Where a row's play starts. @type {(row: Row) => Origin} */
  origin = () => ({});
  #page = 0;
  /** The rows that pass the search, and how many were tried. @type {Row[]} */
  #passed = [];
  #tried = 0;
  /** @type {Map<Row, { element: HTMLElement, flaw: HTMLElement, fold: HTMLElement, moves: HTMLElement[] }>} */
  #shown = new Map();
  /** @type {ReturnType<typeof lineThrough> | undefined} */
  #line;
  #list = h("div", { class: "solutions", role: "list" });
  #search = h("input", { type: "search", placeholder: "Find a move", "aria-label": "Find a move" });
  #flawed = h("input", { type: "checkbox" });
  #filters = row(this.#search, check("Only cooks and duals", this.#flawed));
  #place = h("span", { class: "hint" });
  #pager = row(
    iconButton("first", "First page", () => this.#turn(0)),
    iconButton("back", "Previous page", () => this.#turn(this.#page - 1)),
    this.#place,
    iconButton("next", "Next page", () => this.#turn(this.#page + 1)),
    iconButton("last", "Last page", () => this.#turn(Infinity)),
  );
  element = h("div", { class: "stack" }, this.#filters, this.#list, this.#pager);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#search.oninput = this.#flawed.onchange = () => this.refilter(0);
    this.update();
  }

  /** @param {Findings} findings */
  reset(findings) {
    [this.findings, this.#search.value, this.#flawed.checked] = [findings, "", false];
    this.refilter(0);
  }

  /** @param {number} [page] */
  refilter(page = this.#page) {
    [this.#passed, this.#tried, this.#page] = [[], 0, page];
    this.update();
  }

  /** Takes in the rows that have come. Those on the page keep their elements, and so the focus. */
  update() {
    const { rows } = this.findings;
    for (; this.#tried < rows.length; this.#tried++) {
      if (this.#passes(rows[this.#tried])) this.#passed.push(rows[this.#tried]);
    }
    const count = this.#passed.length;
    this.#page = Math.max(Math.min(this.#page, Math.ceil(count / PAGE) - 1), 0);
    const start = this.#page * PAGE;
    const page = this.#passed.slice(start, start + PAGE);
    for (const [row, { element }] of this.#shown) {
      if (!page.includes(row) && this.#shown.delete(row)) element.remove();
    }
    for (const [index, row] of page.entries()) {
      const { element, flaw, fold } = this.#shown.get(row) ?? this.#build(row);
      if (this.#list.children[index] !== element)
        this.#list.insertBefore(element, this.#list.children[index]);
      const name = this.findings.flaw(row) ?? "";
      if (element.dataset.flaw !== name) element.dataset.flaw = flaw.textContent = name;
      fold.style.visibility = row.children?.length ? "" : "hidden";
      fold.setAttribute("aria-expanded", String(!row.isFolded));
    }
    [this.#filters.hidden, this.#pager.hidden] = [rows.length <= SHORT, count <= PAGE];
    const [first, last, all] = [start + 1, start + page.length, count].map((it) => it.toLocaleString("en"));
    fill(this.#place, `Rows ${first} to ${last} of ${all}`);
  }

  /** Marks the move that the board shows. */
  follow() {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const { origin, moves, at } = this.table;
    const { row, index = 0 } = (origin && moves === this.#line?.moves && this.#line.plies[at - 1]) || {};
    const current = row && this.#shown.get(row)?.moves[index];
    current?.setAttribute("aria-current", "step");
    if (current) reveal(this.#list, current);
  }

  /** Shows the play of `row` on the board, up to one of its steps. @param {Row} row @param {number} index */
  choose(row, index) {
    this.#line = lineThrough(row);
    const { plies, moves } = this.#line;
    this.table.open(
      this.origin(row),
      moves,
      plies.findIndex((it) => it.row === row && it.index === index) + 1,
    );
  }

  /** @param {number} page */
  #turn(page) {
    this.#page = page;
    this.update();
    this.#list.scrollTop = 0;
  }

  /** @param {Row} row */
  #passes(row) {
    const query = this.#search.value.trim();
    if (row.kind === "heading") return true;
    if (this.#flawed.checked && !this.findings.flaw(row) && !row.children?.some((it) => it.isDual))
      return false;
    if (query && !row.steps.some((step) => step[3].includes(query))) return false;
    return !row.parent || !ancestry(row.parent).some((it) => it.isFolded);
  }

  /** @param {Row} row */
  #build(row) {
    const toggle = () => {
      row.isFolded = !row.isFolded;
      this.refilter();
    };
    const fold = button("", toggle, {
      class: "fold",
      "aria-label": "The play that follows",
      hidden: row.kind !== "node",
    });
    const [flaw, moves] = [h("span", { class: "flaw" }), row.steps.map((_, index) => this.#move(row, index))];
    const lead = LEADS[row.role ?? ""];
    const element = h(
      "div",
      { role: "listitem", class: `${row.kind} ${row.role ?? ""}` },
      fold,
      row.kind === "heading" ? button(row.text, () => this.choose(row, 0), { class: "link" }) : row.text,
      lead && h("i", {}, lead),
      ...moves,
      row.zugzwang && h("i", {}, "zugzwang"),
      flaw,
    );
    element.style.setProperty("--depth", String(ancestry(row).length - 1));
    const parts = { element, flaw, fold, moves };
    this.#shown.set(row, parts);
    return parts;
  }

  /** @param {Row} row @param {number} index */
  #move(row, index) {
    const [, , number, text] = row.steps[index];
    const dots = row.ply && row.ply % 2 === 0 ? "..." : ".";
    const lead = number ? `${number}${dots}` : index === 0 ? "1..." : "";
    const peek = () => {
      const { plies, moves } = lineThrough(row);
      const at = plies.findIndex((it) => it.row === row && it.index === index) + 1;
      this.table.peek({ ...this.origin(row), moves: moves.slice(0, at) });
    };
    const show = () => {
      this.choose(row, index);
      // On a phone, the board has just come to lie over the page.
      this.#shown.get(row)?.moves[index].scrollIntoView({ block: "nearest" });
    };
    return button(`${lead}${text}${SIGNS[row.role ?? ""] ?? ""}`, show, {
      class: index < (row.shared ?? 0) ? "move shared" : "move",
      onpointerenter: peek,
      onpointerleave: () => this.table.peek(),
    });
  }
}
