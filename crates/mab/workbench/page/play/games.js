// The games that this browser keeps.

/** @import { Side } from "../../api.js" */
/** @import { Postal } from "./postal.js" */
import { ask } from "../lib/api.js";
import { designs } from "../lib/catalogue.js";
import * as store from "../lib/store.js";
import { counted } from "../lib/words.js";
import { notify } from "../widgets/notice.js";
import { fromFile, fromLink, LINK, RESULTS } from "./postal.js";

/** With Mab's level for each side, or 0 for a person, and when it was last played. @typedef {Postal & { levels: Record<Side, number>, touched: number }} Game */

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** @param {Partial<Game>} [fields] @returns {Game} */
export function newGame(fields) {
  const names = { white: "", black: "", event: "", result: "" };
  return {
    id: newId(),
    rules: { variant: "chess" },
    moves: [],
    ...names,
    levels: { white: 0, black: 0 },
    touched: 0,
    ...fields,
  };
}

/** The latest comes first. */
export function keptGames() {
  return store
    .names("game.")
    .map((id) => store.load(`game.${id}`, newGame({ id })))
    .sort((a, b) => b.touched - a.touched);
}

/** @param {Game} game */
export function keep(game) {
  store.save(`game.${game.id}`, Object.assign(game, { touched: Date.now() }));
  return game;
}

/** @param {Game} game */
export function forget({ id }) {
  store.save(`game.${id}`, undefined);
}

/** @param {Game} game @param {Side} side */
export function playerName(game, side) {
  return game.levels[side] ? `Mab, level ${game.levels[side]}` : game[side];
}

/** @param {Game} game */
export function title(game) {
  const { variant, design = "" } = game.rules;
  const rules = variant ?? /^name\s*=\s*["']([^"']*)/m.exec(design)?.[1] ?? "chess";
  const players = `${playerName(game, "white") || "White"} – ${playerName(game, "black") || "Black"}`;
  return `${game.event || players} (${rules}, ${counted(game.moves.length, "ply", "plies")})`;
}

/** @param {string[]} start @param {string[]} moves */
export function begins(start, moves) {
  return start.every((move, index) => move === moves[index]);
}

/** Keeps the games of a link, a game file or PGN, and gives the first. @param {string} text */
export async function receive(text) {
  if (/^\s*\{\s*"/.test(text)) return merge(fromFile(text));
  if (text.includes(LINK)) return merge(await fromLink(text));
  const design = designs.text(/\[Variant\s+"([^"]*)"/i.exec(text)?.[1]);
  const { games } = await ask("replay", { text, design });
  const warnings = games.flatMap((game) => game.warnings);
  if (warnings.length) notify(warnings.slice(0, 3).join(". "));
  const kept = games.map(({ variant, conditions, fen, moves, tags, result }) => {
    const [white, black, event] = [tags.White, tags.Black, tags.Event].map((it = "") =>
      it === "?" ? "" : it,
    );
    const rules = { ...(design ? { design } : { variant }), conditions, fen };
    return keep(
      newGame({ rules, moves, white, black, event, result: RESULTS.includes(result) ? result : "" }),
    );
  });
  return kept[0];
}

/** A reply takes the place of the game that it continues. Nothing else is ever overwritten. @param {Postal} sent */
async function merge(sent) {
  await ask("position", { game: sent.rules, moves: sent.moves });
  const own = keptGames().find(({ id }) => id === sent.id);
  const isSame = own && JSON.stringify(own.rules) === JSON.stringify(sent.rules);
  if (isSame && own.moves.length > sent.moves.length && begins(sent.moves, own.moves)) {
    notify("That is an earlier state of this game. Yours is shown.");
    return keep(own);
  }
  if (own && !(isSame && begins(own.moves, sent.moves) && [sent.result, ""].includes(own.result))) {
    keep({ ...own, id: newId(), event: `${own.event || "Your copy"}, before it was changed` });
    notify("This does not continue your copy: its moves, rules or result differ. Both are among your games.");
  } else if (own && sent.moves.length > own.moves.length + 1) {
    notify(`It has ${sent.moves.length - own.moves.length} more plies than your copy.`);
  }
  return keep(newGame(sent));
}
