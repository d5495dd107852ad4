// Every way to read a pasted text.

import { type Game, type Problem, read, repeated } from "../generated/solver.js";
import { faultOf } from "./fault.js";
import { moveList } from "./words.js";

export interface Option {
  game: Game;
  /** What the text left open, and what that was taken to mean. It is empty if the text is clear. */
  answers: { question: string; meaning: string }[];
}

/** A text may leave several things open, such as its signs and then its lattice. */
const MOST_QUESTIONS = 3;

/** Reads `source` if it is a text. If it is a game, plays on from it, or gives it another goal. */
function readOnce(source: string | Game, keys: Problem): Game {
  if (typeof source === "string") return read(source, keys);
  const { problem, played } = source;
  const known = keys.after ? repeated(problem, keys.after, keys.notation) : 0;
  const after = moveList(played.slice(0, played.length - known)) || undefined;
  return read({ ...problem, after, notation: "cells" }, keys);
}

/** Returns the one reading of `source`, or each that would settle it if it is ambiguous. */
export function readings(
  source: string | Game,
  keys: Problem,
  answers: Option["answers"] = [],
): Option[] {
  try {
    return [{ game: readOnce(source, keys), answers }];
  } catch (error) {
    if (answers.length >= MOST_QUESTIONS) throw error;
    const { message, choices } = faultOf(error);
    // After its first clause, the message only lists the choices.
    const [question = ""] = message.split("; ");
    const options = choices.flatMap((choice) => {
      try {
        return readings(source, { ...keys, ...choice.keys }, [
          ...answers,
          { question, meaning: choice.meaning },
        ]);
      } catch {
        // This answer leads to no board, so it is not offered.
        return [];
      }
    });
    if (!options.length) throw error;
    return options;
  }
}
