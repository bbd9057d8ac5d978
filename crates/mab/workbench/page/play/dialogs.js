// Starting a game, and passing it to and fro.

/** @import { Game } from "./games.js" */
import { ask, post } from "../lib/api.js";
import { button, field, h, offer, row } from "../lib/dom.js";
import { chooseFile, copy, download } from "../lib/files.js";
import { Dialog } from "../widgets/dialog.js";
import { RulesFields } from "../widgets/rules.js";
import { keep, newGame, playerName, receive } from "./games.js";
import { toFile, toLink } from "./postal.js";

/** @type {Record<number, string>} */
const STRENGTHS = { 1: " (weakest)", 10: " (full strength)" };
/** @type {[string, string][]} */
const PLAYERS = Array.from({ length: 11 }, (_, level) => [
  String(level),
  level ? `Mab, level ${level}${STRENGTHS[level] ?? ""}` : "A person",
]);

/** The fields that say who plays. @param {Pick<Game, "levels" | "white" | "black">} game */
function seats({ levels, white, black }) {
  const selects = [levels.white, levels.black].map((level) => offer(h("select"), PLAYERS, String(level)));
  const names = [white, black].map((value) => h("input", { value }));
  const seat = (/** @type {string} */ side, /** @type {number} */ index) => {
    selects[index].onchange = () => names[index].toggleAttribute("disabled", selects[index].value !== "0");
    selects[index].dispatchEvent(new Event("change"));
    return h("div", { class: "fields" }, field(side, selects[index]), field(`${side}'s name`, names[index]));
  };
  const read = () => ({
    levels: { white: Number(selects[0].value), black: Number(selects[1].value) },
    white: names[0].value.trim(),
    black: names[1].value.trim(),
  });
  return { elements: ["White", "Black"].map(seat), read };
}

/** @param {string} variant @param {(game: Game) => void} start */
export function offerNewGame(variant, start) {
  const [fields, players] = [
    new RulesFields(),
    seats({ levels: { white: 0, black: 4 }, white: "", black: "" }),
  ];
  fields.chosen = { variant, conditions: [], fen: "" };
  const begin = async () => {
    await ask("position", { game: fields.rules });
    start(keep(newGame({ rules: fields.rules, ...players.read() })));
  };
  const hint = h(
    "p",
    { class: "hint" },
    "For a postal game choose two people, make your move, and press Send.",
  );
  new Dialog("New game").form("Start", begin, fields.element, ...players.elements, hint);
}

/** @param {Game} game @param {(fields: Partial<Game>) => void} change */
export function offerPlayers(game, change) {
  const [players, event] = [seats(game), h("input", { value: game.event })];
  const results = /** @type {[string, string][]} */ ([
    ["", "As the board decides"],
    ["1-0", "Black resigns"],
    ["0-1", "White resigns"],
    ["1/2-1/2", "Draw agreed"],
  ]);
  const result = offer(h("select"), results, game.result);
  const apply = () => change({ ...players.read(), event: event.value.trim(), result: result.value });
  new Dialog("Players and result").form(
    "Change",
    apply,
    ...players.elements,
    field("Event", event),
    field("Result", result),
  );
}

/** @param {(game: Game) => void} open */
export function offerOpen(open) {
  const text = h("textarea", { rows: 6, class: "code", spellcheck: "false" });
  const dialog = new Dialog("Open a game");
  const take = async (/** @type {string} */ text) => open(await receive(text));
  const file = button("Choose a file…", () => chooseFile((text) => dialog.attempt(() => take(text))));
  dialog.form(
    "Open",
    () => take(text.value),
    field("A link, a game file, PGN or bare moves", text),
    row(file),
  );
}

/** @param {Game} game */
export async function offerSend(game) {
  const link = h(
    "textarea",
    { rows: 4, readonly: true, class: "code", onfocus: () => link.select() },
    await toLink(game),
  );
  new Dialog(
    "Send the game",
    h(
      "p",
      {},
      "The link and the file each hold the whole game, with its rules. Your opponent runs mab serve, opens either, moves, and sends the game back.",
    ),
    field("Link", link),
    row(
      button("Copy the link", () => copy(link.value), { class: "primary" }),
      button("Save the file", () => download(`game-${game.id}.mab.json`, toFile(game))),
    ),
  );
}

/** @param {Game} game */
export async function offerPgn(game) {
  const tags = {
    Event: game.event,
    White: playerName(game, "white"),
    Black: playerName(game, "black"),
    Result: game.result,
  };
  const given = Object.fromEntries(Object.entries(tags).filter(([, value]) => value));
  const text = await (await post("pgn", { game: game.rules, moves: game.moves, tags: given })).text();
  new Dialog(
    "PGN",
    field("The game", h("textarea", { rows: 14, readonly: true, class: "code" }, text)),
    game.rules.design &&
      h("p", { class: "hint" }, "PGN only names your variant. To pass on its rules too, use Send."),
    row(
      button("Copy", () => copy(text)),
      button("Save", () => download("game.pgn", text)),
    ),
  );
}
