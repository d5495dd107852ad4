// Judging a game while it is played: first the game as a whole, then each of its jumps.

import {
  type Advice,
  type BestTryReport,
  type Game,
  type HintOptions,
  type Problem,
  read,
} from "../../generated/solver.js";
import { type Action, limitInWords, type Status, thinkLonger } from "../status.js";
import { type Allowance, FIRST_ALLOWANCE, Thinker } from "../thinker.js";
import { checkInWords, counted, messageOf } from "../words.js";
import { gistOf } from "./lost.js";

export const CAN_BE_WON = "The game can still be won";

export class Adviser {
  /** What is known so far. */
  advice: Advice | undefined;
  readonly #thinker = new Thinker();
  readonly #changed: () => void;
  #question: { game: Game; eachJump: boolean; allowance: Allowance } | undefined;
  /** The game after the first jump of the last best try, and the rest of that try. */
  #lastTry: { next: Problem; rest: BestTryReport } | undefined;
  #isThinking = false;
  /** Why the thinking ended early. */
  #stopped: string | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  ask(game: Game, eachJump: boolean, allowance = FIRST_ALLOWANCE): void {
    if (game !== this.#question?.game) this.advice = undefined;
    this.#question = { game, eachJump, allowance };
    [this.#isThinking, this.#stopped] = [true, undefined];
    this.#think(game, eachJump, allowance).then(
      () => this.#end(undefined),
      (error) => this.#end(`The solver failed: ${messageOf(error)}`),
    );
  }

  /** Drops the question. What was proved is kept, unless a search has to be cut off. */
  forget(): void {
    this.#thinker.cancel();
    this.#question = this.advice = undefined;
    this.#isThinking = false;
  }

  release(): void {
    this.forget();
    this.#thinker.release();
  }

  /** The light: whether the game can still be won. */
  get status(): Status {
    const { advice, actions } = this;
    const open = this.#stopped ?? (this.#isThinking ? undefined : this.#limit);
    switch (advice?.verdict) {
      case "winning": {
        const detail = this.#question?.eachJump ? [this.#share, open].join(" ") : undefined;
        return { tone: "winning", headline: CAN_BE_WON, detail, actions };
      }
      case "losing": {
        const why = this.#question?.game.legal.length ? gistOf(advice.why) : "";
        const where = advice.loss?.sentence ?? this.#stopped;
        const hasStar = this.#question?.eachJump && advice.best_try;
        const star = hasStar ? "A star marks the jump towards the fewest pegs." : "";
        const detail = [why, where, star, advice.checked ? "" : checkInWords(false)].join("\n");
        return { tone: "losing", headline: "The game cannot be won", detail, actions };
      }
      default:
        return this.#isThinking
          ? { tone: "thinking", headline: "Thinking…", actions }
          : { tone: "unknown", headline: "Unknown whether it can be won", detail: open, actions };
    }
  }

  /** The way to stop the thinking, or to go on with it. */
  get actions(): Action[] {
    if (!this.#question) return [];
    const { game, eachJump, allowance } = this.#question;
    const again = (more: Allowance) => {
      this.ask(game, eachJump, more);
      this.#changed();
    };
    if (this.#isThinking) return [["Stop", () => this.#end("The search was stopped.")]];
    if (this.#stopped) return [["Think again", () => again(allowance)]];
    return this.advice?.reason ? thinkLonger(allowance, this.advice.reason, again) : [];
  }

  get #limit(): string | undefined {
    const [reason, allowance] = [this.advice?.reason, this.#question?.allowance];
    return reason && allowance && `The search reached ${limitInWords(allowance, reason)}.`;
  }

  get #share(): string {
    const [hints, legal] = [this.advice?.hints ?? [], this.#question?.game.legal.length ?? 0];
    const count = (verdict: string) => hints.filter((hint) => hint.verdict === verdict).length;
    const bound = count("winning") + count("losing") < legal ? "at least " : "";
    return `By ${bound}${count("winning")} of ${counted(legal, "jump")}.`;
  }

  async #think(game: Game, eachJump: boolean, allowance: Allowance): Promise<void> {
    const hint = (options: HintOptions) =>
      this.#thinker.run("hint", game.problem, { ...options, ...allowance });
    if (!this.advice || this.advice.verdict === "unknown") {
      this.advice = await hint({ first: true });
      this.#changed();
    }
    if (this.advice.verdict === "losing" && !this.advice.why) {
      this.advice = await hint({ first: true, why: true });
      this.#keepBetterTry(game, this.advice);
      this.#changed();
    }
    const { verdict, why, best_try } = this.advice;
    if (verdict === "losing" || (verdict === "winning" && eachJump)) {
      this.advice = { ...(await hint({})), why, best_try };
    }
  }

  /** The search for a best try is brief, so the rest of the one that is being followed may be better. */
  #keepBetterTry(game: Game, advice: Advice): void {
    const [last, found] = [this.#lastTry, advice.best_try];
    const isFollowed = last && JSON.stringify(last.next) === JSON.stringify(game.problem);
    if (isFollowed && found && last.rest.pegs_left < found.pegs_left) advice.best_try = last.rest;
    if (!advice.best_try) return;
    const [first, ...jumps] = advice.best_try.jumps;
    const { over } = advice.best_try;
    const { problem } = read(game.problem, { after: first && { jumps: [first], over } });
    this.#lastTry = { next: problem, rest: { ...advice.best_try, jumps, over: over?.slice(1) } };
  }

  #end(stopped: string | undefined): void {
    this.#thinker.cancel();
    [this.#isThinking, this.#stopped] = [false, stopped];
    this.#changed();
  }
}
