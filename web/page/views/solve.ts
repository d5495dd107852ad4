// Solving the game from where it stands.

import { type Line, type Objective, replay } from "../../generated/solver.js";
import type { Table } from "../board/table.js";
import { choice, find, part } from "../dom.js";
import { type Go, OWN_GOALS, type Place, type View } from "../place.js";
import { type Action, type Status, StatusBox } from "../status.js";
import { Thinker } from "../thinker.js";
import { counted, lengthInWords } from "../words.js";
import { Formal } from "./formal.js";
import { Lost, ringsOf } from "./lost.js";
import { Search } from "./search.js";
import { Stepper } from "./stepper.js";

export class Solve implements View {
  readonly #go: Go;
  readonly #stepper: Stepper;
  readonly #lost: Lost;
  readonly #formal = new Formal();
  readonly #thinker = new Thinker();
  readonly #status = new StatusBox("answer");
  readonly #objectives = choice("objective", (value) =>
    this.#go({ objective: value as Objective, line: undefined, step: 0 }),
  );
  /** Each question of this visit, so that nothing found is lost by looking at something else. */
  readonly #searches = new Map<string, Search>();
  #search: Search | undefined;
  #place!: Place;

  constructor(table: Table, go: Go) {
    this.#go = go;
    this.#stepper = new Stepper(table, go);
    this.#lost = new Lost("solve", go);
    // After a click, Left and Right should step through the line, not pick the next objective.
    part("objective").addEventListener("pointerup", () =>
      setTimeout(() => part("answer").focus({ preventScroll: true })),
    );
  }

  show(place: Place): void {
    this.#place = place;
    const { game, objective, line, step } = place;
    // The packages of a lesson are shapes on a lattice.
    const lacksLattice = game.board.lattice === "none";
    find("lesson", HTMLInputElement).disabled = lacksLattice;
    if ((game.survivor && OWN_GOALS[objective]) || (lacksLattice && objective === "lesson")) {
      this.#go({ objective: "plain", line: undefined, step: 0 }, "same");
      return;
    }
    for (const id in OWN_GOALS) find(id, HTMLInputElement).disabled = Boolean(game.survivor);
    this.#objectives.value = objective;
    const search = this.#searchFor(place);
    if (search !== this.#search) this.#search?.pause();
    this.#search = search;
    if (line) search.offer(line);
    search.resume();
    const { best } = search;
    const isBeaten = best && best !== line && (!line || search.cost(best) < search.cost(line));
    // Someone who is part of the way through a line stays on it.
    if (isBeaten && !step) {
      this.#go({ line: best }, "same");
      return;
    }
    this.#stepper.show(place, step ? {} : ringsOf(search.answer?.why));
    const isOther = line && (isBeaten || !best);
    this.#status.show(isOther ? this.#beside(search.status, line, best) : search.status);
    this.#lost.show(game, search.answer);
    this.#formal.show(game, search.answer, search.allowance);
  }

  leave(): void {
    this.#search?.pause();
    this.#thinker.release();
    this.#stepper.pause();
    this.#lost.hide();
    this.#formal.hide();
  }

  press(event: KeyboardEvent): boolean {
    return this.#stepper.press(event);
  }

  #searchFor({ game, objective, line, redo }: Place): Search {
    const question = (objective: Objective) => JSON.stringify([game.problem, objective]);
    let search = this.#searches.get(question(objective));
    if (search) return search;
    search = new Search(game, objective, this.#thinker, () => this.show(this.#place));
    this.#searches.set(question(objective), search);
    // It begins from the lines that are at hand. A lesson looks for one that is easier to learn.
    const others = (["shortest", "plain"] as const).map((it) => this.#searches.get(question(it)));
    for (const known of [line, replay(game.problem, redo), ...others.map((it) => it?.best)]) {
      if (!known?.jumps.length || search.cost(known) === Infinity) continue;
      if (objective === "lesson") search.spare = replay(game.problem, known.jumps, true);
      else search.offer(known);
    }
    return search;
  }

  /** Adds to `status` that the `line` on the board is not the `best` one, of which it speaks. */
  #beside(status: Status, line: Line, best: Line | undefined): Status {
    const other = `The line shown ${best ? "is another: it " : ""}has ${lengthInWords(line)} and leaves ${counted(line.pegs_left, "peg")}.`;
    const swap: Action = ["Show the line found", () => this.#go({ line: best, step: 0 })];
    const actions = [...(status.actions ?? []), ...(best ? [swap] : [])];
    return { ...status, detail: `${status.detail ?? ""}\n${other}`, actions };
  }
}
