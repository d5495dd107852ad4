// One question to the solver, and all that has been found out about it.

import {
  type Answer,
  type Game,
  type Line,
  type Objective,
  type Report,
  replay,
} from "../../generated/solver.js";
import { continued } from "../place.js";
import { type Action, limitInWords, type Status, thinkLonger } from "../status.js";
import { type Allowance, FIRST_ALLOWANCE, type Thinker } from "../thinker.js";
import { checkInWords, counted, lengthInWords, messageOf } from "../words.js";
import { gistOf } from "./lost.js";

export class Search {
  /** The best line that is known. Only a better one takes its place. */
  best: Line | undefined;
  /** A line to fall back on, if the search finds none. */
  spare: Line | undefined;
  answer: Answer | undefined;
  allowance = FIRST_ALLOWANCE;
  readonly #game: Game;
  readonly #objective: Objective;
  readonly #thinker: Thinker;
  readonly #changed: () => void;
  #bestCost = Infinity;
  /** The least that is proved of every line: its moves or its pegs. */
  #bound = 0;
  #isThinking = false;
  /** Why the search ended with no answer. */
  #stopped: string | undefined;

  constructor(game: Game, objective: Objective, thinker: Thinker, changed: () => void) {
    this.#game = game;
    this.#objective = objective;
    this.#thinker = thinker;
    this.#changed = changed;
  }

  /** The less the better. A line that does not answer the question costs `Infinity`. */
  cost(line: Line): number {
    const end = continued(this.#game, line.jumps);
    if (this.#objective === "fewest-pegs") return line.pegs_left;
    if (this.#objective === "most-pegs") return end.legal.length ? Infinity : -line.pegs_left;
    if (!end.won) return Infinity;
    return this.#objective === "shortest" ? line.moves.length : 0;
  }

  offer(line: Line): void {
    const cost = line === this.best ? Infinity : this.cost(line);
    if (cost < this.#bestCost) [this.best, this.#bestCost] = [line, cost];
  }

  /** Searches, unless the question is settled or the search has been ended. */
  resume(): void {
    if (!this.#isThinking && !this.answer && !this.#stopped && !this.#isSettled) void this.#think();
  }

  /** Stops for now, and keeps what was found. */
  pause(): void {
    this.#thinker.cancel();
    this.#isThinking = false;
  }

  /** Whether no better line can be found. Where any solution will do, it is its own proof. */
  get #isSettled(): boolean {
    const takesAny = this.#objective === "plain" || this.#objective === "lesson";
    return this.answer?.verdict === "solved" || (takesAny && Boolean(this.best));
  }

  async #think(): Promise<void> {
    const [{ problem }, objective] = [this.#game, this.#objective];
    [this.#isThinking, this.#stopped, this.answer] = [true, undefined, undefined];
    const note = ({ lower_bound = 0 }: Report, line?: Line) => {
      this.#bound = Math.max(this.#bound, lower_bound);
      if (line) this.offer(line);
    };
    this.#thinker.onProgress = (progress) => {
      // A lesson's first solution is not yet the one that it will teach.
      if (objective === "lesson") return;
      note(progress, progress.jumps && replay(problem, progress));
      this.#changed();
    };
    const known = objective === "shortest" ? this.best?.jumps : undefined;
    try {
      this.answer = await this.#thinker.run("solve", problem, {
        objective,
        known,
        why: true,
        ...this.allowance,
      });
      note(this.answer, this.answer.line ?? this.spare);
    } catch (error) {
      this.#stopped = `The solver failed: ${messageOf(error)}.`;
    }
    this.#isThinking = false;
    this.#changed();
  }

  #again(allowance: Allowance): void {
    this.allowance = allowance;
    void this.#think();
    this.#changed();
  }

  #cancel(): void {
    this.pause();
    this.#stopped = "The search was cancelled.";
    this.#changed();
  }

  get status(): Status {
    const { answer, allowance, best } = this;
    if (answer?.proof) {
      const detail = [gistOf(answer.why), answer.checked ? "" : checkInWords(false)].join("\n");
      return { tone: "losing", headline: "Impossible", detail };
    }
    if (best && this.#isSettled) return this.#solved(best);
    if (this.#isThinking) {
      const actions: Action[] = [["Cancel", () => this.#cancel()]];
      const detail = `For up to ${allowance.seconds} s. ${this.#soFar}`;
      return { tone: "thinking", headline: "Thinking…", detail, actions };
    }
    const why = this.#stopped ?? `The search reached ${limitInWords(allowance, answer?.reason)}.`;
    return {
      tone: "unknown",
      headline: best ? "Unknown whether this line is the best" : "Unknown whether it can be solved",
      detail: `${why} ${this.#soFar}`,
      actions: this.#stopped
        ? [["Try again", () => this.#again(allowance)]]
        : thinkLonger(allowance, answer?.reason, (more) => this.#again(more)),
    };
  }

  get #soFar(): string {
    if (!this.best) return "";
    const { moves, pegs_left } = this.best;
    const isByMoves = this.#objective === "shortest";
    const best = isByMoves
      ? `solution so far has ${counted(moves.length, "move")}`
      : `line so far leaves ${counted(pegs_left, "peg")}`;
    const none = `, and none ${isByMoves ? "has" : "leaves"} fewer than ${this.#bound}`;
    return `The best ${best}${this.#bound ? none : ""}.`;
  }

  #solved(line: Line): Status {
    const pegs = counted(line.pegs_left, "peg");
    if (this.#objective === "fewest-pegs") {
      const detail = `No line leaves fewer, whatever the target. ${checkInWords(this.answer?.checked)}`;
      return { tone: "plain", headline: `The fewest that can be left is ${pegs}`, detail };
    }
    if (this.#objective === "most-pegs") {
      const detail = "No game ends with more, whatever the target.";
      return { tone: "plain", headline: `The most that can be left is ${pegs}`, detail };
    }
    if (!line.jumps.length) return { tone: "winning", headline: "The game is already won" };
    const stages = line.stages ? `${counted(line.stages.length, "stage")}, ` : "";
    const isShortest = this.#objective === "shortest";
    const detail = isShortest ? "It is proved that no solution has fewer moves." : undefined;
    return { tone: "winning", headline: `Solved in ${stages}${lengthInWords(line)}`, detail };
  }
}
