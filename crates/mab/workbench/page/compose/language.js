// The words of Popeye's language that the lists offer, made from the engine's terms.

/** @import { Term } from "../../api.js" */
/** @import { Choice } from "../widgets/picker.js" */

/** @param {Term[]} terms @param {Term["sort"]} sort */
export const ofSort = (terms, sort) => terms.filter((term) => term.sort === sort);

/** @param {Term[]} terms @param {string} current the stipulation whose length is kept @returns {Choice[]} */
export function stipulations(terms, current) {
  const moves = /(\d+)(\.\d)?$/.exec(current.replace(/00|c81|[zk][a-p]\d/, ""))?.[1] ?? "2";
  const choice = (/** @type {string} */ sign, /** @type {string} */ definition) => ({
    name: `${sign}${moves}`,
    definition,
  });
  const goals = ofSort(terms, "goal").filter((goal) => !goal.example);
  const [mates = [], ...others] = goals.map((goal) =>
    ofSort(terms, "play").map(({ name, title, definition }) =>
      choice(name + goal.name, `${title} ${goal.title}. ${definition.replace("the goal", goal.title)}`),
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
