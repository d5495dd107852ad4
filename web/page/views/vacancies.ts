// For a start with one vacancy that cannot be won: the vacancies that can.

import type { Game } from "../../generated/solver.js";
import { showBoard } from "../dom.js";
import { type Go, startOf, withVacancy } from "../place.js";
import { type Action, StatusBox, thinkLonger } from "../status.js";
import { type Allowance, FIRST_ALLOWANCE, Thinker } from "../thinker.js";
import { messageOf } from "../words.js";

/** What each vacancy gets that the first look has left open. */
const EACH: Allowance = { ...FIRST_ALLOWANCE, seconds: 1 };

export class Vacancies {
  readonly #go: Go;
  readonly #status: StatusBox;
  readonly #thinker = new Thinker();
  #winning: string[] = [];
  #undecided: string[] = [];

  constructor(id: string, go: Go) {
    this.#go = go;
    this.#status = new StatusBox(id);
  }

  hide(): void {
    this.#thinker.release();
    this.#status.hide();
  }

  /** Shows nothing unless the game, which is `lost`, stands at a start with one vacancy. */
  show(lost: Game): void {
    if (lost.played.length || lost.pegs.length + 1 !== lost.board.holes.length) return;
    this.#status.show({ tone: "thinking", headline: "Trying the other vacancies…" });
    this.#guard(async () => {
      const found = await this.#thinker.run("vacancies", lost.problem);
      [this.#winning, this.#undecided] = [found.winning, found.undecided];
      await this.#decide(lost, EACH);
    });
  }

  #guard(work: () => Promise<void>): void {
    work().catch((error) => {
      const detail = messageOf(error);
      this.#status.show({ tone: "unknown", headline: "The solver failed", detail });
    });
  }

  async #decide(game: Game, allowance: Allowance): Promise<void> {
    for (const hole of this.#undecided) {
      this.#report(game);
      const { problem } = withVacancy(game, hole);
      const { verdict } = await this.#thinker.run("solve", problem, allowance);
      if (verdict === "solved") this.#winning.push(hole);
      if (verdict !== "unknown") this.#undecided = this.#undecided.filter((it) => it !== hole);
    }
    this.#thinker.release();
    this.#report(game, allowance);
  }

  /** `spent` is what each open vacancy has had, once the work is over. */
  #report(game: Game, spent?: Allowance): void {
    const start = (hole: string) => () => {
      this.#go(startOf(withVacancy(game, hole)));
      showBoard();
    };
    const holes = game.board.holes.map(({ label }) => label);
    const actions = holes
      .filter((hole) => this.#winning.includes(hole))
      .map((hole): Action => [hole, start(hole), `Start with ${hole} empty`]);
    const open = this.#undecided.join(", ");
    const none = open ? "No vacancy is known to win" : "No other vacancy can be won either";
    const headline = actions.length ? "It can be won with one of these holes empty" : none;
    if (!spent) {
      this.#status.show({
        tone: "thinking",
        headline,
        detail: `Still undecided: ${open}.`,
        actions,
      });
    } else if (open) {
      const again = (more: Allowance) => this.#guard(() => this.#decide(game, more));
      actions.push(...thinkLonger(spent, undefined, again));
      this.#status.show({ tone: "unknown", headline, detail: `Undecided: ${open}.`, actions });
    } else {
      const detail = actions.length ? "No other vacancy wins. Tap one to start there." : undefined;
      this.#status.show({ tone: "plain", headline, detail, actions });
    }
  }
}
