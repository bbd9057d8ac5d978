// The engine's own figurines, each fetched once into a sheet that all boards share.

/** @import { Colour } from "../../api.js" */
import { svg } from "../lib/dom.js";
import { CELL } from "./layout.js";

const stripe = svg("path", { d: "M10 0v20", class: "hatch" });
const hatch = {
  id: "hatch",
  width: 20,
  height: 20,
  patternUnits: "userSpaceOnUse",
  patternTransform: "rotate(45)",
};
export const sheet = svg("svg", { class: "sheet", "aria-hidden": "true" }, svg("pattern", hatch, stripe));

/** @type {Set<string>} */
const wanted = new Set();

/** Those that the next request will bring. @type {string[]} */
const missing = [];

async function fetchMissing() {
  const names = missing.splice(0);
  try {
    const text = await (await fetch(`/figurines/${names.join(",")}.svg`)).text();
    const drawings = new DOMParser()
      .parseFromString(text, "image/svg+xml")
      .querySelectorAll(":root > g, :root > svg > g");
    sheet.append(svg("defs", {}, ...names.map((id, index) => svg("g", { id }, drawings[index]))));
  } catch {
    for (const name of names) wanted.delete(name);
  }
}

/** @param {Colour} side @param {string} figurine @param {number[]} [corner] */
export function use(side, figurine, [x, y] = [0, 0]) {
  const name = `${side}-${figurine}`;
  if (!wanted.has(name)) {
    wanted.add(name);
    if (missing.push(name) === 1) queueMicrotask(fetchMissing);
  }
  return svg("use", { href: `#${name}`, x, y });
}

/** A figurine on its own. @param {Colour} side @param {string} figurine */
export function icon(side, figurine) {
  return svg(
    "svg",
    { viewBox: `0 0 ${CELL} ${CELL}`, class: "figurine", "aria-hidden": "true" },
    use(side, figurine),
  );
}

/** Makes a figurine follow the pointer, until it is removed. @param {Colour} side @param {string} figurine @param {number} size */
export function carry(side, figurine, size) {
  const element = icon(side, figurine);
  element.classList.add("carried");
  element.style.width = element.style.height = `${size}px`;
  document.body.append(element);
  return {
    /** @param {PointerEvent} event */
    follow({ clientX, clientY }) {
      element.style.translate = `${clientX - size / 2}px ${clientY - size / 2}px`;
    },
    remove: () => element.remove(),
  };
}
