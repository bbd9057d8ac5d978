// The objects of the JSON API, which docs/api.md describes. Only the type checker reads this file.

export type Side = "white" | "black";
export type Colour = Side | "neutral";
export type Triple = [number, number, number];

export interface Fault {
  type: "error";
  message: string;
  help: string | null;
  file?: string | null;
  line?: number | null;
  column?: number | null;
  width?: number | null;
}

export interface Piece {
  symbol: string;
  name: string;
  betza: string;
  figurine: string;
}

export interface BoardSpec {
  variant: string;
  description: string;
  conditions: string[];
  size: Triple;
  wraps: [boolean, boolean, boolean];
  resizable: boolean;
  peace_bump: boolean;
  holes: string[];
  marks: { name: string; squares: string[] }[];
  pieces: Piece[];
}

export interface Unit {
  square: string;
  symbol: string;
  side: Colour;
  attributes: string[];
}

export interface Path {
  squares: string[];
  steps: Triple[];
}

export interface Effect {
  type: string;
  square?: string;
  squares?: string[];
  to?: string;
  side?: Colour;
  piece?: string;
}

export interface Move {
  move: string;
  text: string;
  from: string;
  to: string;
  capture: boolean;
  promotion: string | null;
  choices: string[];
  effects: Effect[];
}

export interface Explanation {
  played: Move | null;
  path: Path;
  remarks: string[];
}

export interface Rules {
  variant?: string;
  design?: string;
  conditions?: string[];
  fen?: string;
}

export interface Problem {
  text: string;
  number?: number;
  design?: string;
}

/** Where a line of moves starts. */
export interface Origin {
  game?: Rules;
  problem?: Problem;
  twin?: number;
  first?: Side;
}

export interface Ply {
  move: string;
  text: string;
  side: Side;
  number: number;
}

export interface Scene {
  board: BoardSpec;
  units: Unit[];
  turn: Side;
  fen: string;
  plies: Ply[];
  last: Explanation | null;
  checks: Path[];
  barred: Record<Side, string[]>;
  moves: Move[];
  outcome: { result: string; reason: string } | null;
  warnings: string[];
}

export interface Sketch {
  entries: { command: string; text: string }[];
  board: BoardSpec;
  fairies: { symbol: string; name: string }[];
  first: Unit[] | null;
  diagram: Unit[];
  fen: string;
}

export interface Revision {
  text: string;
  count: number;
  sketch: Sketch | null;
  error: Fault | null;
  warnings: Fault[];
}

export type Edit =
  | { type: "entry"; command: string; index?: number; text: string }
  | { type: "diagram" | "first"; units: Unit[] }
  | { type: "fen"; text: string }
  | { type: "array" };

export interface Reach {
  square: string;
  pieces: { symbol: string; moves: string[]; captures: string[]; hops: string[]; hop_captures: string[] }[];
}

export interface Replayed {
  variant: string;
  conditions: string[];
  fen: string;
  moves: string[];
  tags: Record<string, string>;
  result: string;
  warnings: string[];
}

export interface Answers {
  explain: Explanation;
  position: Scene;
  problem: Revision;
  reach: Reach;
  replay: { games: Replayed[] };
}

/** A move of a solution: its side, coordinates, number and text. */
export type Step = [Side, string, number | null, string];

export type Finding =
  | { type: "twin"; label: string; print: string }
  | { type: "phase"; set_play: boolean; first: Side; print: string }
  | { type: "line"; steps: Step[]; print: string }
  | { type: "node"; ply: number; role: string; zugzwang: boolean; step: Step; print: string }
  | { type: "count"; games: string; print: string }
  | { type: "remark"; print: string }
  | { type: "end"; complete: boolean; nodes: number; seconds: number };

export interface Verdict {
  type: "verdict";
  complete: boolean;
  printed: number;
  none: boolean;
  shortest: boolean;
  games: string | null;
  diagrams: number | null;
  sound: number | null;
}

export interface Probe {
  type: "probe";
  material: string;
  result: "win" | "draw" | "loss";
  plies: number | null;
  moves: { move: string; text: string; result: "win" | "draw" | "loss"; plies: number | null }[];
}

export interface Thought {
  type: "thought";
  final: boolean;
  depth: number;
  nodes: number;
  lines: { score: string; expectation: number; moves: string[]; text: string }[];
}

export interface Condition {
  type: "condition";
  name: string;
  definition: string;
  arguments: string | null;
  modifiers: { name: string; definition: string }[];
  aliases: { name: string; modifiers: string[] }[];
}

export interface Term {
  type: "term";
  sort: "play" | "goal" | "option" | "idle_option" | "change" | "attribute";
  name: string;
  title: string;
  definition: string;
  example: string;
}

export type Listed =
  | Condition
  | Term
  | { type: "variant"; name: string; description: string; toml?: string }
  | { type: "fairy_piece"; name: string; betza: string; definition: string }
  | { type: "piece" };

/** What any job may send between its results. */
export type Aside = { type: "progress"; done: number } | { type: "message"; text: string };

export interface Streams {
  construct: { type: "game"; moves: string[]; text: string; fen: string } | Verdict;
  endgame: Probe | { type: "endgame" };
  list: Listed;
  solve: Finding;
  think: Thought;
}
