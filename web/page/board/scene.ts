// What a board shows, apart from how it is drawn.

import type { Board, Game, Jump, Outlook } from "../../generated/solver.js";
import type { Cell } from "./geometry.js";

/** Each mark is a class of the style sheet, and has words for screen readers. */
export const MARKS = {
  target: "target",
  clear: "must be emptied",
  survivor: "must be the last peg",
  selected: "selected",
  lifted: "lifted",
  landing: "can be jumped to",
  choice: "can be jumped over",
  mover: "jumps next",
  block: "cleared in this stage",
  catalyst: "catalyst",
  marked: "marked",
  gold: "gold",
  ringed: "ringed in the reason",
  dotted: "in the second group of the reason",
  first: "first stripe",
  second: "second stripe",
  third: "third stripe",
} as const;

export type Mark = keyof typeof MARKS;

export interface Spot extends Cell {
  /** Its label, if it is a hole of a game. */
  id: string;
  /** What is written on it. */
  text: string;
  /** A `gap` is where a hole could be drawn. */
  holds: "peg" | "empty" | "gap";
  marks: Mark[];
  /** More for screen readers. */
  note?: string | undefined;
}

/** What a hint says of a jump. In a lost game, the `best` begins the best try. */
export type Verdict = Outlook | "best";

export interface Scene {
  lattice: string;
  spots: Spot[];
  /** The grooves, by the ids of their ends. */
  lines: readonly (readonly [string, string])[];
  /** With no lattice, these are the grooves: two ids, and the control point of a curve between them. */
  links?: Board["links"];
  /** Jumps with their verdicts. */
  badges?: readonly { jump: Jump; verdict: Verdict }[];
  /** The jump that comes next. */
  arrow?: Jump | undefined;
  isWon?: boolean;
}

/** The holes that have each mark. */
export type Marking = Partial<Record<Mark, readonly (string | undefined)[]>>;

export function sceneOf(board: Board, pegs: readonly string[], marking: Marking): Scene {
  const marks = Object.keys(marking) as Mark[];
  const spots = board.holes.map(
    ({ label, column, row, point }): Spot => ({
      id: label,
      text: label,
      column,
      row,
      point,
      holds: pegs.includes(label) ? "peg" : "empty",
      marks: marks.filter((mark) => marking[mark]?.includes(label)),
    }),
  );
  return { lattice: board.lattice, spots, lines: board.lines, links: board.links };
}

export function sceneOfGame(game: Game, marking: Marking = {}): Scene {
  const goal = {
    [game.goal === "clear" ? "clear" : "target"]: game.target,
    survivor: [game.survivor],
  };
  return { ...sceneOf(game.board, game.pegs, { ...goal, ...marking }), isWon: game.won };
}

/** `44, peg, target`. */
export function spotInWords(spot: Spot): string {
  const name = spot.text || `row ${spot.row + 1}, column ${spot.column + 1}`;
  const words = [name, spot.holds === "gap" ? "no hole" : spot.holds];
  return [...words, ...spot.marks.map((mark) => MARKS[mark]), spot.note].filter(Boolean).join(", ");
}
