// Small pieces of sentences.

import type { Jump, Line } from "../generated/solver.js";

/** `1 peg`, `2 pegs`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `46→44` or, on a board with no lattice, `0→(1)→2`. */
export function written(jump: Jump): string {
  return jump.written ?? `${jump.from}→${jump.to}`;
}

/** The same, for a jump as a result has it. */
export function writtenEnds(ends: readonly string[], over: string | undefined): string {
  return ends.join(over === undefined ? "→" : `→(${over})→`);
}

/** A list of jumps that the solver reads, and that is safe in an address. */
export function moveList(jumps: readonly Jump[]): string {
  return jumps.map((jump) => written(jump).replaceAll("→", "-")).join(",");
}

/** `18 moves (31 jumps)`. */
export function lengthInWords({ moves, jumps }: Line): string {
  return `${counted(moves.length, "move")} (${counted(jumps.length, "jump")})`;
}

/** Says whether the independent checker has accepted a proof. */
export function checkInWords(checked: boolean | undefined): string {
  return checked
    ? "The proof was checked independently."
    : "A limit ended the independent check of the proof.";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
