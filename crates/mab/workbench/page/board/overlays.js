// What the engine says of a position or a move, as marks on the board and as words.

/** @import { BoardSpec, Explanation, Move, Scene, Unit } from "../../api.js" */
/** @import { Overlay } from "./board.js" */
import { h } from "../lib/dom.js";
import { capital, counted, opponent } from "../lib/words.js";

/** @typedef {Required<Overlay>["spots"]} Spots */

/** The side whose barred squares are shown. @param {Scene} scene */
function barredSide({ barred, turn }) {
  return barred[turn].length ? turn : opponent(turn);
}

/** Marks the squares of a move's effects. @param {Move} move @returns {Spots} */
function rings({ effects }) {
  const touched = effects.flatMap(({ square, squares = [], to }) => [square ?? [], squares, to ?? []].flat());
  return touched.map((square) => ({ square, kind: "effect", shape: "ring" }));
}

/** The barred squares, the checks and the last move. @param {Scene} scene @returns {Required<Overlay>} */
export function ofScene(scene) {
  const [side, last] = [barredSide(scene), scene.last?.played];
  const kings = scene.checks.flatMap(({ squares }) => squares.slice(-1));
  return {
    tints: [
      ...scene.barred[side].map((square) => ({ square, kind: "barred", label: `barred to ${side}` })),
      ...(last ? [last.from, last.to] : []).map((square) => ({ square, kind: "last" })),
      ...[...new Set(kings)].map((square) => ({ square, kind: "checked", label: "in check" })),
    ],
    spots: last ? rings(last) : [],
    previews: [],
    paths: [
      ...(scene.last ? [{ path: scene.last.path, kind: "last" }] : []),
      ...scene.checks.map((path) => ({ path, kind: "check" })),
    ],
  };
}

/** Where the unit on `from` may go. @param {Scene} scene @param {string} from @returns {Spots} */
export function targets(scene, from) {
  const moves = new Map(scene.moves.filter((move) => move.from === from).map((move) => [move.to, move]));
  return [...moves].map(([square, { capture, effects }]) => ({
    square,
    kind: effects.length ? "target effect" : "target",
    label: "legal move",
    shape: capture ? "ring" : "dot",
  }));
}

/** The units that a move would turn or bring, and the squares of all its effects. @param {Scene} scene @param {Move} move */
export function preview(scene, move) {
  /** @type {Unit[]} */
  const units = move.effects.flatMap(({ type, square, side, piece }) => {
    const named = scene.board.pieces.find(({ name }) => name === piece);
    const symbol = (named ?? scene.units.find((unit) => unit.square === square))?.symbol;
    return type !== "remove" && square && side && symbol ? [{ square, side, symbol, attributes: [] }] : [];
  });
  return { units, spots: rings(move) };
}

/** @param {Explanation} explanation @param {string} name what to call it if it is illegal */
export function inWords({ played, path, remarks }, name) {
  const way = path.squares.length > 2 ? [`by ${path.squares.join("-")}`] : [];
  if (!played) return [h("b", { class: "illegal" }, `${name} is illegal:`), ` ${remarks.join("; ")}`];
  return [h("b", {}, played.text), ` ${[...way, ...remarks].join("; ")}`];
}

/** What the unit on `from` is, and how many moves it has. @param {Scene} scene @param {string} from */
export function introduce({ units, board, moves }, from) {
  const unit = units.find(({ square }) => square === from);
  const piece = board.pieces.find(({ symbol }) => symbol === unit?.symbol);
  const count = counted(moves.filter((move) => move.from === from).length, "legal move");
  return [
    h("b", {}, capital(`${unit?.side} ${piece?.name}`)),
    ` on ${from}: ${count}. Click any square, to move there or to learn why not.`,
  ];
}

/** What the marks on the board mean. @param {BoardSpec} board @param {Scene} [scene] */
export function legend(board, scene) {
  const side = scene && barredSide(scene);
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: `key ${kind}` }, text);
  return [
    side && scene.barred[side].length > 0 && key("barred", `${capital(side)} may not enter`),
    board.peace_bump && key("bump", "Peace bump"),
    (board.wraps[0] || board.wraps[1]) && key("seam", "Joined edge: drag the board to roll it"),
    board.wraps[2] && board.size[2] > 1 && h("span", {}, `Level ${board.size[2]} adjoins level 1`),
    ...board.marks.map(({ name }) => key("named", name)),
  ];
}
