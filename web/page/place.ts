// Where the user is. It is all the state that the page has to keep, and the address holds all of it.

import {
  type Game,
  type Jump,
  type Line,
  type Objective,
  type Problem,
  read,
} from "../generated/solver.js";
import type { Draft, Tool } from "./draft.js";

export const VIEWS = ["play", "setup", "solve"] as const;
export type ViewName = (typeof VIEWS)[number];

export const OBJECTIVES: readonly Objective[] = [
  "plain",
  "shortest",
  "lesson",
  "fewest-pegs",
  "most-pegs",
];

/** The objectives that ignore the target and cannot keep a survivor, each with its goal in words. */
export const OWN_GOALS: Partial<Record<Objective, string>> = {
  "fewest-pegs": "as few pegs as possible",
  "most-pegs": "as many pegs as possible with no jump left",
};

export interface Place {
  readonly view: ViewName;
  readonly game: Game;
  /** The jumps that were taken back, the next one first. */
  readonly redo: readonly Jump[];
  readonly objective: Objective;
  /** The line that is being stepped through, from where the game stands, and how far. */
  readonly line?: Line | undefined;
  readonly step: number;
  /** In Set up: what has been drawn. While that is no problem, `game` is the last one that it was. */
  readonly draft?: Draft | undefined;
  readonly tool: Tool;
}

/** A change is a new entry of the browser's history, or takes the place of the last. */
export type Entry = "new" | "same";
export type Go = (changes: Partial<Place>, entry?: Entry) => void;

/** One of the three tabs. */
export interface View {
  show(place: Place): void;
  /** Stops all work: another view is about to be shown. */
  leave(): void;
  /** A key that was pressed outside any field. Says whether it had a use for it. */
  press?(key: KeyboardEvent): boolean;
}

/** The changes that bring in another game. Nothing that was asked about the last one carries over. */
export function startOf(game: Game) {
  const nothingAsked = { objective: "plain", line: undefined, step: 0 } as const;
  return { game, redo: [], draft: undefined, ...nothingAsked } satisfies Partial<Place>;
}

export function centralGame(): Place {
  const game = read({ name: "The central game", board: "english", vacant: "44", target: "44" });
  return { view: "play", tool: "peg", ...startOf(game) };
}

/** The problem of `game`, with `jumps` played from its very start. */
export function replayed(game: Game, jumps: readonly Jump[]): Game {
  return read({ ...game.problem, after: jumps.length ? jumps : undefined });
}

/** The game after these further `jumps`. */
export function continued(game: Game, jumps: readonly Jump[]): Game {
  return jumps.length ? replayed(game, [...game.played, ...jumps]) : game;
}

/** The changes that leave the first `count` of `jumps` played, and the rest to be redone. */
export function along(game: Game, jumps: readonly Jump[], count: number): Partial<Place> {
  return { ...startOf(replayed(game, jumps.slice(0, count))), redo: jumps.slice(count) };
}

function goalOf({ target, finish_on, reach, clear, survivor }: Problem): Problem {
  return { target, finish_on, reach, clear, survivor };
}

/** The keys that state the board and the pegs before any jump. */
export function openingOf(problem: Problem): Problem {
  const { board, edges, lines, points, start, vacant, pegs, lattice, symbols } = problem;
  return { board, edges, lines, points, start, vacant, pegs, lattice, symbols };
}

/** The same goal on the same board, full but for `hole`. */
export function withVacancy({ problem }: Game, hole: string): Game {
  const { board, start, pegs: _, ...rest } = openingOf(problem);
  return read({ ...rest, board: board ?? start, vacant: hole, ...goalOf(problem) });
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The changes that bring in `next`. If its pegs stand as they do now, the jumps so far stay. */
export function revised({ game, redo }: Place, next: Game): Partial<Place> {
  const isInPlace = isSame([game.board, game.pegs], [next.board, next.pegs]);
  if (!isInPlace || (next.played.length && !isSame(game.played, next.played))) return startOf(next);
  const goal = ({ goal, target, survivor }: Game) => [goal, target, survivor];
  if (isSame(goal(game), goal(next))) return { draft: undefined };
  // A problem names the hole where its survivor stood before any jump.
  const back = (hole: string | undefined, jump: Jump) => (hole === jump.to ? jump.from : hole);
  const survivor = game.played.reduceRight(back, next.survivor);
  const opening = read({ ...openingOf(game.problem), ...goalOf(next.problem), survivor });
  const changes = startOf(replayed(opening, game.played));
  let kept = changes.game;
  // A jump that was taken back may take the new survivor, and then cannot be redone.
  for (const jump of redo) {
    if (!kept.legal.some((legal) => isSame(legal, jump))) break;
    kept = continued(kept, [jump]);
  }
  return { ...changes, redo: kept.played.slice(game.played.length) };
}

/** The changes that show `draft`, and that make it the game if it is a problem. */
export function drawn(place: Place, draft: Draft): Partial<Place> {
  const { problem } = draft.composed;
  return { ...(problem && revised(place, read(problem))), draft };
}
