import { h } from "../lib/dom.js";
import { Dialog } from "./dialog.js";

const KEYS = [
  ["Left, Right", "Step through the moves, unless the board or a field has the focus."],
  ["Tab", "Reaches the board, and every control."],
  ["Arrows", "On the board, move the cursor. With Shift, roll a wrapped board."],
  ["Page Up, Page Down", "Take the cursor through the levels."],
  ["Enter, Space", "Click the cursor's square."],
  ["K, q, …", "In Compose, put a white or a black piece there."],
  ["Delete, right click", "Remove a unit."],
  ["Ctrl+Enter", "Solve."],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo and redo."],
];

export function showKeys() {
  const list = KEYS.flatMap(([key, words]) => [h("dt", {}, key), h("dd", {}, words)]);
  new Dialog("Keys", h("dl", {}, ...list));
}
