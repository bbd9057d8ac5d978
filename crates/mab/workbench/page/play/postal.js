// A whole game as a file or a link. docs/workbench.md describes the format.

/** @import { Rules } from "../../api.js" */
import { MAX_BYTES } from "../lib/files.js";

const FORMAT = 1;
export const LINK = "#game=";
export const RESULTS = ["1-0", "0-1", "1/2-1/2"];

/**
 * @typedef {object} Postal
 * @property {string} id tells a reply from another game
 * @property {Rules} rules
 * @property {string[]} moves
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} result by resignation or agreement, if any
 */

/** @param {Postal} game */
export function toFile({ id, rules, moves, white, black, event, result }) {
  return JSON.stringify({ format: FORMAT, id, rules, moves, white, black, event, result });
}

/** @param {string} text @returns {Postal} */
export function fromFile(text) {
  const { format, id, rules, moves, white = "", black = "", event = "", result = "" } = parse(text) ?? {};
  if (typeof format === "number" && format > FORMAT)
    throw new Error(`the game has format ${format}, and this Mab reads ${FORMAT}; use a newer Mab`);
  const areTexts = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.every((it) => typeof it === "string");
  const isSound =
    format === FORMAT &&
    areTexts([id, white, black, event]) &&
    /^[a-z\d]{1,32}$/.test(id) &&
    areTexts(moves) &&
    ["", ...RESULTS].includes(result) &&
    rules instanceof Object;
  if (!isSound) throw new Error("this is no game of Mab's, or it is damaged; ask for it again");
  return { id, rules, moves, white, black, event, result };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The game lies after the #, which a browser sends to no server. @param {Postal} game */
export async function toLink(game) {
  const packed = new Blob([toFile(game)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/${LINK}${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Mail may have broken the link into lines. @param {string} link */
export async function fromLink(link) {
  const digits = link.slice(link.indexOf(LINK) + LINK.length).replace(/[\s>]/g, "");
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  const unpack = async () => {
    const bytes = Uint8Array.from(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  };
  return fromFile(
    await unpack().catch(() =>
      Promise.reject(new Error("the link is cut off or damaged; ask for it again, or for the file")),
    ),
  );
}
