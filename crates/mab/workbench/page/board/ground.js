// The empty board: squares, ghosts, labels, joined edges and the peace bump.

/** @import { BoardSpec } from "../../api.js" */
/** @import { Layout } from "./layout.js" */
import { svg } from "../lib/dom.js";
import { CELL } from "./layout.js";

/** @param {number} from @param {number} to */
export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** @param {number[]} corner @param {import("../lib/dom.js").Props} props */
export function cell([x, y], props) {
  return svg("rect", { x, y, width: CELL, height: CELL, ...props });
}

/** The rows of squares, which are also what a screen reader sees. @param {BoardSpec} board @param {Layout} layout @param {string} id */
export function squares(board, layout, id) {
  /** @type {Map<string, SVGElement>} */
  const cells = new Map();
  const ghosts = svg("g", { "aria-hidden": "true" });
  const rows = range(0, layout.levels).flatMap((level) =>
    range(0, layout.ranks).map((row) => {
      const members = range(0, layout.files).map((column) => {
        const square = layout.name(column, row, level);
        const shade = (layout.file(column) + layout.rank(row) + level) % 2 ? "light" : "dark";
        const kind = board.holes.includes(square) ? "hole" : shade;
        const [corner, ...copies] = layout.copies(square);
        ghosts.append(...copies.map((copy) => cell(copy, { class: kind })));
        const element = cell(corner, {
          class: kind,
          role: "gridcell",
          id: `${id}-${square}`,
          "data-square": square,
        });
        cells.set(square, element);
        return element;
      });
      return svg("g", { role: "row" }, ...members);
    }),
  );
  return { cells, elements: [ghosts, ...rows] };
}

/** What lies over the units. @param {BoardSpec} board @param {Layout} layout */
export function trimmings(board, layout) {
  return range(0, layout.levels).flatMap((level) => {
    const [x, y] = layout.corner(level);
    const [width, height] = [layout.files * CELL, layout.ranks * CELL];
    const [across, down] = layout.ghosts.map((count) => count * CELL);
    const [left, top, right, bottom] = [x - across, y - down, x + width + across, y + height + down];
    const columns = range(-layout.ghosts[0], layout.files + layout.ghosts[0]);
    const rows = range(-layout.ghosts[1], layout.ranks + layout.ghosts[1]);
    const isFileSeam = (/** @type {number} */ edge) => layout.file(layout.flipped ? edge - 1 : edge) === 0;
    const isRankSeam = (/** @type {number} */ edge) => layout.rank(layout.flipped ? edge : edge - 1) === 0;
    const fileSeams = range(0, layout.files + 1).filter((edge) => board.wraps[0] && isFileSeam(edge));
    const rankSeams = range(0, layout.ranks + 1).filter((edge) => board.wraps[1] && isRankSeam(edge));
    const wave = `q12.5 -16 25 0${"t25 0".repeat(columns.length * 4 - 1)}`;
    const sides = `${board.wraps[0] ? "" : `M${x} ${top}V${bottom}M${right} ${top}V${bottom}`}`;
    const ends = `${board.wraps[1] ? "" : `M${left} ${y}H${right}M${left} ${bottom}H${right}`}`;
    return [
      svg("path", {
        class: "veil",
        d: `M${left} ${top}H${right}V${bottom}H${left}ZM${x} ${y}h${width}v${height}H${x}Z`,
      }),
      svg("path", { class: "frame", d: sides + ends }),
      ...fileSeams.map((edge) => svg("path", { class: "seam", d: `M${x + edge * CELL} ${top}V${bottom}` })),
      ...rankSeams.map((edge) =>
        svg("path", {
          class: board.peace_bump ? "bump" : "seam",
          d: `M${left} ${y + edge * CELL}${board.peace_bump ? wave : `H${right}`}`,
        }),
      ),
      ...columns.map((it) =>
        svg("text", { x: x + (it + 0.5) * CELL, y: bottom + layout.margin / 2 + 2 }, layout.letter(it)),
      ),
      ...rows.map((it) =>
        svg("text", { x: left - layout.margin / 2, y: y + (it + 0.5) * CELL }, layout.rank(it) + 1),
      ),
      layout.levels > 1 && svg("text", { class: "level", x: x + width / 2, y: y - 48 }, `Level ${level + 1}`),
    ];
  });
}
