// A solution as rows, in the order in which they were proved.

/** @import { Finding, Side, Step } from "../../api.js" */
import { PASS } from "../board/table.js";
import { capital, counted } from "../lib/words.js";

/**
 * The play of one twin that begins with one side.
 * @typedef {object} Phase
 * @property {string} label
 * @property {boolean} isSetPlay
 * @property {number} found solutions or keys
 * @property {bigint} total as many, or more if some were only counted
 * @property {number} duals defences that have more than one answer, after a key
 * @property {number} longest
 * @property {Set<string>} firstMoves
 * @property {string} noun
 * @property {Step[]} previous the last solution
 */

/**
 * @typedef {object} Row
 * @property {"heading" | "note" | "line" | "node"} kind
 * @property {number} twin
 * @property {Phase} [phase]
 * @property {string} [text] of a heading or a note
 * @property {Step[]} steps
 * @property {number} [ordinal] which solution of its phase it is, from 1
 * @property {number} [shared] how many of its steps are those of the solution before
 * @property {boolean} [isDual]
 * @property {string} [role]
 * @property {number} [ply]
 * @property {boolean} [zugzwang]
 * @property {Row} [parent]
 * @property {Row[]} [children]
 * @property {boolean} [isFolded]
 */

export class Findings {
  /** @type {Row[]} */
  rows = [];
  /** @type {Phase[]} */
  phases = [];
  /** The solution in Popeye's layout. @type {string[]} */
  print = [];
  /** How many solutions the composer wants. */
  intended = 1;
  #twin = -1;
  #label = "";
  /** @type {Row | undefined} */
  #node;

  /** @param {Finding} finding */
  add(finding) {
    if (finding.type === "end") return;
    this.print.push(finding.print);
    const phase = this.phases.at(-1);
    if (finding.type === "twin") {
      [this.#twin, this.#label] = [this.#twin + 1, finding.label];
      if (finding.label) this.#row({ kind: "heading", text: finding.label });
    } else if (finding.type === "phase") this.#begin(finding.set_play, finding.first);
    else if (finding.type === "line" && phase) this.#line(finding.steps, phase);
    else if (finding.type === "node" && phase) this.#grow(finding, phase);
    else this.#row({ kind: "note", text: finding.print.trim() });
    if (finding.type === "count" && phase) phase.total = BigInt(finding.games);
  }

  /** @param {Partial<Row> & Pick<Row, "kind">} fields */
  #row(fields) {
    const row = { twin: this.#twin, steps: [], ...fields };
    this.rows.push(row);
    return row;
  }

  /** @param {boolean} isSetPlay @param {Side} first */
  #begin(isSetPlay, first) {
    const twin = this.#label.split(" ")[0];
    const earlier = this.phases.filter(({ label }) => label.split(" ")[0] === twin);
    const begins = `${capital(first)} begins`;
    if (isSetPlay || earlier.length) this.#row({ kind: "heading", text: isSetPlay ? "Set play" : begins });
    const label = earlier.some((phase) => !phase.isSetPlay) ? `${twin} ${begins}:` : twin;
    const counts = { found: 0, total: 0n, duals: 0, longest: 0 };
    this.phases.push({ label, isSetPlay, ...counts, firstMoves: new Set(), noun: "solution", previous: [] });
    this.#node = undefined;
  }

  /** @param {Step[]} steps @param {Phase} phase */
  #line(steps, phase) {
    const [first, { previous }] = [steps[0]?.[1], phase];
    const shared = steps.findIndex((step, index) => step[1] !== previous[index]?.[1]);
    this.#row({
      kind: "line",
      phase,
      steps,
      shared,
      ordinal: ++phase.found,
      isDual: phase.firstMoves.has(first),
    });
    phase.firstMoves.add(first);
    phase.longest = Math.max(phase.longest, steps.length);
    phase.previous = steps;
  }

  /** @param {Extract<Finding, { type: "node" }>} node @param {Phase} phase */
  #grow({ ply, role, zugzwang, step }, phase) {
    let parent = this.#node;
    while (parent && (parent.ply ?? 0) >= ply) parent = parent.parent;
    const row = this.#row({ kind: "node", phase, steps: [step], ply, role, zugzwang, parent, children: [] });
    parent?.children?.push(row);
    if (role === "key") [row.ordinal, phase.noun] = [++phase.found, "key"];
    const answers = parent?.children ?? [];
    if (role === "continuation" && answers.length > 1) {
      answers[0].isDual = row.isDual = true;
      if (answers.length === 2 && ancestry(row)[0].role === "key") phase.duals++;
    }
    this.#node = row;
  }

  /** What is wrong with a row, if anything. @param {Row} row */
  flaw({ kind, phase, ordinal = 0, isDual, steps }) {
    if (kind === "node" && isDual) return "dual";
    if (!phase || phase.isSetPlay) return undefined;
    if (kind === "line" && steps.length < phase.longest) return "short";
    if (ordinal > this.intended) return isDual ? "dual" : "cook";
  }

  /** A sentence for each phase. @param {boolean} isComplete */
  verdicts(isComplete) {
    const phases = this.phases.filter((phase) => !phase.isSetPlay);
    return phases.map(({ label, found, total, duals, noun }) => {
      const count = total > found ? total : BigInt(found);
      const intended = this.intended > 1 || count > 1 ? `, ${this.intended} intended` : "";
      const amount = count ? counted(count, noun) : "no solution";
      const words = `${amount}${isComplete ? intended : " so far"}${duals ? `, ${counted(duals, "dual")}` : ""}`;
      const isUnsound = count > this.intended || (isComplete && count < this.intended);
      const grade = isUnsound ? "fault" : duals ? "warning" : isComplete ? "sound" : "";
      return {
        grade,
        text: `${label} ${capital(count > this.intended ? `cooked: ${words}` : words)}`.trim(),
      };
    });
  }
}

/** The rows from the root of its tree down to `row`. @param {Row} row @returns {Row[]} */
export function ancestry(row) {
  return row.parent ? [...ancestry(row.parent), row] : [row];
}

/** The line through a row, on to its first end, and which row and step each move is. @param {Row} row */
export function lineThrough(row) {
  const rows = ancestry(row);
  for (let next = row.children?.[0]; next; next = next.children?.[0]) rows.push(next);
  /** @type {{ move: string, row?: Row, index?: number }[]} */
  const plies = [];
  /** @type {Side | undefined} */
  let last;
  for (const row of rows) {
    for (const [index, [side, move]] of row.steps.entries()) {
      plies.push(...(side === last ? [{ move: PASS }] : []), { move, row, index });
      last = side;
    }
  }
  return { first: rows[0].steps[0]?.[0], plies, moves: plies.map(({ move }) => move) };
}
