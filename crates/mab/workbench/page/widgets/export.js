/** @import { Origin } from "../../api.js" */
import { post } from "../lib/api.js";
import { button, check, h, row } from "../lib/dom.js";
import { copy, download } from "../lib/files.js";
import { Dialog } from "./dialog.js";

const FORMATS = [
  ["SVG", "svg", "svg"],
  ["PNG", "png", "png"],
  ["Text", "text", "txt"],
  ["LaTeX", "latex", "tex"],
];

/**
 * Offers the diagram of a position in each format.
 * @param {Origin & { moves?: string[], shift: number[] }} position
 * @param {string} [solution] as text
 */
export function offerDiagram(position, solution) {
  const box = h("input", { type: "checkbox" });
  const draw = (/** @type {string} */ format) =>
    post("diagram", { ...position, format, solution: box.checked ? solution : undefined });
  const saves = FORMATS.map(([label, format, ending]) =>
    button(label, () =>
      dialog.attempt(async () => download(`diagram.${ending}`, await (await draw(format)).blob())),
    ),
  );
  const dialog = new Dialog(
    "Export the diagram",
    row(
      ...saves,
      button("Copy as text", () => dialog.attempt(async () => copy(await (await draw("text")).text()))),
    ),
    solution && check("With the solution below it", box),
  );
}
