// The problems and games for which Mab was made.

/**
 * One of `file`, `order` and `moves` says what is opened.
 * @typedef {object} Exhibit
 * @property {string} title
 * @property {string} [text]
 * @property {string} [file] among the examples
 * @property {Partial<import("../construct.js").Order>} [order]
 * @property {boolean} [isQuick] whether the order is filled at once
 * @property {string} [variant]
 * @property {string} [moves] as coordinates
 * @property {string} [fen] the picture, where it is not the last position
 * @property {number} [level] at which Mab plays Black
 */

const NO_4 = "r3k2r/pp1p4/2p1p2b/6B1/8/6P1/4PP2/R3K2R";

/** @param {string} variant @param {string[][]} lines each a title and the moves @returns {Exhibit[]} */
const games = (variant, lines) => lines.map(([title, moves, text]) => ({ variant, title, moves, text }));

/** @type {{ title: string, text: string, exhibits: Exhibit[] }[]} */
export const ROOMS = [
  {
    title: "Alexandre Leroux: Pandemic",
    text: "From his article in Julia's Fairies, 2020. Black infects the white units next to where he lands, and White must keep his distance.",
    exhibits: [
      { title: "No. 1", text: "Proof game in 7.0 moves.", file: "leroux-1.inp" },
      { title: "No. 2", text: "Mate in 1. Orthodox chess has 12 mates here.", file: "leroux-2.inp" },
      { title: "No. 3", text: "Mate in 1. Orthodox chess has 58 mates here.", file: "leroux-3.inp" },
      {
        title: "No. 4",
        text: "Which castlings are possible? Opens the search for a game that keeps one right.",
        order: { variant: "pandemic", goal: `board=${NO_4},castling=K`, length: "any", limit: 1 },
        fen: NO_4,
      },
      {
        title: "No. 5",
        text: "All 32 units are black after 6.0 moves. Mab lacks his diagram, and constructs one.",
        isQuick: true,
        fen: "rnbqkbnr/pppp1ppp/8/4p3/6p1/1p2p2p/pbp2pqr/rn1kkbn1",
        order: {
          variant: "pandemic-non-royal",
          goal: "white=0,black=32",
          length: "exact",
          plies: 12,
          limit: 1,
        },
      },
      {
        title: "No. 6",
        text: "Black is mated in 13.5 moves, with 9 + 16 units. Opens the task, as Mab lacks the diagram.",
        order: { variant: "pandemic", goal: "white=9,black=16,mate", length: "exact", plies: 27, limit: 1 },
      },
      {
        title: "No. 7",
        text: "Proof game in 15.5 moves, by François Labelle. The diagram is Mab's reconstruction.",
        file: "leroux-7.inp",
      },
    ],
  },
  {
    title: "Ralph Betza: the games of his article",
    text: "“Tingles, Bumps, and Punches”, 2002. Each opens a new game against Mab.",
    exhibits: [
      ["racing-kings", "Racing Kings", "By V. R. Parton. No checks; the first king on rank 8 wins."],
      ["cylinder", "Cylinder", "The traditional board whose files wrap."],
      ["peace-bump", "Peace Bump", "The ranks wrap, but nothing captures backwards over its baseline."],
      ["torus-peace-bump", "Torus Peace Bump", "Both wrap, and baring the king wins."],
      ["punch", "Punch, flat", "Gryphons, Nightriders, Aancas and an Amazon."],
      ["torus-punch", "Punch", "That army on the torus."],
      ["incubus", "Incubus", "Eight such armies on 8x8x8, wrapped every way."],
    ].map(([variant, title, text]) => ({ variant, title, text, moves: "", level: 4 })),
  },
  {
    title: "Ralph Betza: his lines of play",
    text: "The sample games and openings of that article, to step through.",
    exhibits: [
      ...games("torus-punch", [
        [
          "The Punch game",
          "g1a5 f7f6 c2c3 g7g6 b1h5 g6h5 d1h5 f8f7 a5c4 e8f8 c4a8 h8g6 h5b4 f7b4",
          "2.c3 discovers a check round the edge.",
        ],
        ["The Punch game, 7.Ab3+", "g1a5 f7f6 c2c3 g7g6 b1h5 g6h5 d1h5 f8f7 a5c4 e8f8 c4a8 h8g6 c1b3"],
        ["The Punch game, 3...a6+", "g1a5 f7f6 c2c3 g7g6 b1h5 a7a6"],
        ["1.Ne5 f6", "g1e5 f7f6 e5f3 b7b5 c2c4"],
        ["1.Ne5 Ze6 2.Na3", "g1e5 d8e6 b1a3 e8d8"],
        ["1.Ne5 Ze6 2.Zc3", "g1e5 d8e6 d1c3 e8d8 b1h5 c7c6"],
        ["1.Ne5 Ze6 2.Ze3, with c6", "g1e5 d8e6 d1e3 e8d8 b1h5 c7c6 h5f4 c8e5 f4e6 e5e6"],
        ["1.Ne5 Ze6 2.Ze3, with g5", "g1e5 d8e6 d1e3 e8d8 b1h5 g7g5"],
        ["1.Na5 Ze6 2.Nc3, with Ng1", "g1a5 d8e6 b1c3 e6e5 a5g1 e5c6"],
        ["1.Na5 Ze6 2.Nc3, with h4", "g1a5 d8e6 b1c3 e6e5 h2h4 e5a1"],
        ["1.Na5 Ze6 2.Ze3, with fxe3", "g1a5 d8e6 d1e3 e6e3 f2e3 c7c6"],
        ["1.Na5 Ze6 2.Ze3, with dxe3", "g1a5 d8e6 d1e3 e6e3 d2e3 e7e6"],
        ["1.Nh5 Ze6 2.a4", "b1h5 d8e6 a2a4"],
        ["1.Nh5 Ze6 2.d3", "b1h5 d8e6 d2d3 e6h6"],
        ["1.Nh5 c6", "b1h5 c7c6 h2h4 b8a6"],
      ]),
      ...games("peace-bump", [
        ["Peace Bump, 6.Rh8+", "e2e4 e7e5 f1c4 f8c5 g1f3 g8f6 f3g5 e8g8 c4f7 f8f7 h1h8"],
        ["Peace Bump, 5...Kh8", "e2e4 e7e5 f1c4 f8c5 g1f3 g8f6 f3g5 e8g8 c4f7 g8h8"],
        ["Peace Bump, 4...d5", "e2e4 e7e5 f1c4 f8c5 g1f3 g8f6 f3g5 d7d5"],
      ]),
    ],
  },
  {
    title: "More examples",
    text: "",
    exhibits: [
      {
        title: "Nightriders on the torus",
        text: "Mate in 3, generated, with four keys.",
        file: "torus-punch.inp",
      },
      {
        title: "Pandemic",
        text: "A game against Mab, who infects.",
        variant: "pandemic",
        moves: "",
        level: 4,
      },
      { title: "Camel cylinder", text: "A variant file to change.", file: "camel-cylinder.toml" },
    ],
  },
];
