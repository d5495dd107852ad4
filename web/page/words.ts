// Small pieces of sentences.

import type { Jump, Line } from "../generated/solver.js";

/** `1 peg`, `2 pegs`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `46→44`. */
export function written(jump: Jump): string {
  return `${jump.from}→${jump.to}`;
}

/** A list of jumps that the solver reads, and that is safe in an address. */
export function moveList(jumps: readonly Jump[]): string {
  return jumps.map((jump) => `${jump.from}-${jump.to}`).join(",");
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
