// A path as arrows. A step over a joined edge is drawn twice: as it leaves, and as it comes in.

/** @import { Path } from "../../api.js" */
/** @import { Layout } from "./layout.js" */
import { svg } from "../lib/dom.js";
import { CELL } from "./layout.js";

/** How far a line sticks out of a board that has no ghosts. */
const OVERHANG = 30;
/** How far from the middle of its ends a path keeps, to leave the figurines in sight. */
const CLEARANCE = 24;
const HEAD = 30;

/** @param {Path} path @param {Layout} layout @param {string} kind */
export function drawPath({ squares, steps }, layout, kind) {
  const parts = steps.flatMap((step, index) => {
    const [from, to] = [squares[index], squares[index + 1]];
    const trim = [index === 0 ? CLEARANCE : 0, index === steps.length - 1 ? CLEARANCE : 0];
    const [start, end, level] = [layout.centre(from), layout.centre(to), layout.place(from)[2]];
    if (level !== layout.place(to)[2]) return arrow(start, end, trim, trim[1] > 0, "across");
    const [dx, dy] = layout.vector(step);
    if (start[0] + dx === end[0] && start[1] + dy === end[1]) return arrow(start, end, trim, trim[1] > 0);
    const leaving = within([start[0] + dx, start[1] + dy], start, layout, level);
    const entering = within([end[0] - dx, end[1] - dy], end, layout, level);
    return [...arrow(start, leaving, [trim[0], 0], true), ...arrow(entering, end, [0, trim[1]], trim[1] > 0)];
  });
  const stations = squares.slice(1, -1).map((square) => {
    const [cx, cy] = layout.centre(square);
    return svg("circle", { cx, cy, r: 12 });
  });
  return svg("g", { class: `path ${kind}`, "data-path": squares.join("-") }, ...parts, ...stations);
}

/** Draws `point` towards `anchor` until it is within a level's margins. @param {number[]} point @param {number[]} anchor @param {Layout} layout @param {number} level */
function within(point, anchor, layout, level) {
  const corner = layout.corner(level);
  const shares = [layout.files, layout.ranks].map((size, axis) => {
    const margin = layout.ghosts[axis] * CELL || OVERHANG;
    const bounded = Math.min(
      Math.max(point[axis], corner[axis] - margin),
      corner[axis] + size * CELL + margin,
    );
    return bounded === point[axis] ? 1 : (bounded - anchor[axis]) / (point[axis] - anchor[axis]);
  });
  return anchor.map((at, axis) => at + (point[axis] - at) * Math.min(...shares));
}

/** @param {number[]} from @param {number[]} to @param {number[]} trim @param {boolean} isPointed @param {string} [kind] */
function arrow(from, to, trim, isPointed, kind) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [ux, uy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const at = (/** @type {number} */ along, aside = 0) =>
    `${from[0] + ux * along - uy * aside} ${from[1] + uy * along + ux * aside}`;
  const tip = length - trim[1];
  const neck = isPointed ? tip - HEAD : tip;
  return [
    svg("path", { class: `shaft ${kind ?? ""}`, d: `M${at(Math.min(trim[0], neck))}L${at(neck)}` }),
    isPointed &&
      svg("path", { class: "head", d: `M${at(tip)}L${at(neck, HEAD * 0.65)}L${at(neck, -HEAD * 0.65)}Z` }),
  ];
}
