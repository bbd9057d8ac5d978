// The words of Popeye's language that the lists offer. Conditions and pieces come from the engine.

/** @import { Choice } from "../widgets/picker.js" */

/** Each play's prefix, name and definition, in which * stands for the goal. */
const PLAYS = [
  ["", "Direct", "White begins, and reaches * against any defence."],
  ["h", "Help", "Black begins, and helps White to reach *."],
  ["s", "Self", "White forces Black to reach *."],
  ["r", "Reflex", "White forces Black to reach *, which either side must do when it can."],
  ["semi-r", "Semi-reflex", "White forces Black to reach *, which Black must do when he can."],
  ["hs", "Help-self", "Black helps until White can force him to reach *."],
  ["hr", "Help-reflex", "The sides help until Black can reach *, which either must do when it can."],
  [
    "reci-h",
    "Reciprocal help",
    "Black helps White to reach *, but with his last move could reach it himself.",
  ],
  ["ser-", "Series", "White moves alone, and reaches *."],
  ["ser-h", "Series help", "Black moves alone, then White reaches *."],
  ["ser-s", "Series self", "White moves alone, then Black cannot avoid reaching *."],
  ["ser-r", "Series reflex", "White moves alone, then Black reaches *, which either must do when it can."],
  ["ser-hs", "Series help-self", "Black moves alone, then White forces him to reach * in one move."],
  ["pser-", "Parry series", "White moves alone and may check; he reaches * against every parry."],
  ["pser-h", "Parry series help", "Black moves alone and may check; White parries, and at last reaches *."],
];

const GOALS = [
  ["#", "mate"],
  ["=", "stalemate"],
  ["#=", "mate or stalemate"],
  ["==", "double stalemate"],
  ["##", "double mate"],
  ["##!", "countermate"],
  ["+", "check"],
  ["x", "capture"],
  ["ep", "capture en passant"],
  ["00", "castling"],
];

/** @param {string} current the stipulation whose length is kept @returns {Choice[]} */
export function stipulations(current) {
  const moves = /(\d+)(\.\d)?$/.exec(current.replace("00", ""))?.[1] ?? "2";
  const choice = (/** @type {string} */ sign, /** @type {string} */ definition) => ({
    name: `${sign}${moves}`,
    definition,
  });
  const [mates, ...others] = GOALS.map(([sign, goal]) =>
    PLAYS.map(([prefix, play, words]) =>
      choice(prefix + sign, `${play} ${goal}. ${words.replace("*", goal)}`),
    ),
  );
  return [
    ...mates,
    choice("dia", "Proof game. Both sides play from the game array to the diagram. Add .5 for half a move."),
    choice("a=>b", "Both sides play from a first position to the diagram. Black begins."),
    choice("ser-dia", "Series proof game. White alone plays from the game array to the diagram."),
    ...others.flat(),
  ];
}

/** @param {string[][]} rows @returns {Choice[]} */
const choices = (rows) => rows.map(([name, definition, example]) => ({ name, definition, example }));

export const OPTIONS = choices([
  ["Variations", "Show the play after the key."],
  ["SetPlay", "Also solve as if the first side could pass."],
  ["Try", "Show first moves that have one refutation."],
  ["Defence", "Show first moves that have up to so many refutations.", "2"],
  ["NoThreat", "Show every defence, and no threats."],
  ["NoShortVariations", "Hide defences that lose early."],
  ["MatesIn1", "In self play, show defences that reach the goal at once."],
  ["PostKeyPlay", "The key has been made: show the threats and all defences."],
  ["Threat", "An attack must check, or threaten to win in so many moves. It can miss a key.", "2"],
  ["MaxFlightsquares", "An attack may leave the king at most so many moves. It can miss a key.", "2"],
  ["WhiteToPlay", "Help play drops its first half-move."],
  ["Duplex", "Also solve with the colours' roles exchanged."],
  ["HalfDuplex", "Solve only with the colours' roles exchanged."],
  ["FirstToMove", "That side moves first, in as many moves.", "white"],
  ["EnPassant", "The last move was this double step.", "g7g6g5"],
  ["NoCastling", "The units on these squares have moved.", "a1e8"],
  ["NoWk", "White needs no king."],
  ["NoBk", "Black needs no king."],
  ["MaxSolutions", "Stop each phase after so many solutions.", "10"],
  ["MaxTime", "Stop after so many seconds.", "60"],
]);

const CHANGES = choices([
  ["move", "Moves a unit, and removes what stood there.", "a1 b2"],
  ["exchange", "Swaps two units.", "a1 b2"],
  ["remove", "Takes units off.", "a1b2"],
  ["add", "Puts units on.", "white Qa1"],
  ["substitute", "Turns every unit of one kind into another.", "R B"],
  ["shift", "Moves every unit by the step from one square to another.", "a1 b2"],
  ["rotate 90", "Turns the position a quarter anticlockwise."],
  ["rotate 180", "Turns the position upside down."],
  ["rotate 270", "Turns the position a quarter clockwise."],
  ["mirror a1<-->h1", "Reflects the position from left to right."],
  ["mirror a1<-->a8", "Reflects the position from top to bottom."],
  ["mirror a1<-->h8", "Reflects the position in the diagonal from a8 to h1."],
  ["mirror a8<-->h1", "Reflects the position in the diagonal from a1 to h8."],
  ["PolishType", "Changes the colour of every unit."],
  ["stipulation", "Replaces the stipulation.", "h#3"],
  ["condition", "Replaces the conditions.", "Circe"],
]);

/** @type {Choice[]} */
export const TWINS = [
  ...CHANGES,
  { name: "continued", definition: "Changes the twin before, not the diagram.", example: "move a1 b2" },
];

export const ATTRIBUTES = choices([
  ["Royal", "Must be kept out of check, in place of a king."],
  ["Chameleon", "Changes after each move: knight, bishop, rook, queen, knight."],
  ["HalfNeutral", "Takes the side that moves it when neutral, and turns neutral with its next move."],
  ["Volage", "Changes sides the first time that it changes square colour."],
  ["Uncapturable", "Cannot be taken."],
]);
