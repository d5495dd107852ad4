// What both Play and Solve show of a lost game: the plain reason, other vacancies and the best try.

import { type Answer, type Game, replay, type WhyReport } from "../../generated/solver.js";
import { figure } from "../board/drawing.js";
import { type Marking, sceneOf } from "../board/scene.js";
import { html, part, showBoard } from "../dom.js";
import type { Go } from "../place.js";
import { StatusBox } from "../status.js";
import { counted } from "../words.js";
import { Vacancies } from "./vacancies.js";

/** The part of an answer or a hint that is about a lost game. */
export type Loss = Pick<Answer, "why" | "best_try">;

/** The kinds of reason whose holes are ringed on the board. */
const RINGED: readonly WhyReport["kind"][] = [
  "cannot-clear",
  "cannot-fill",
  "cannot-end",
  "keeps-two",
  "stuck-peg",
  "survivor-cannot-end",
];
const LETTERS = ["ABC", "DEF"];

export function ringsOf(why: WhyReport | undefined): Marking {
  if (why?.groups) return { ringed: why.groups[0], dotted: why.groups[1] };
  return why && RINGED.includes(why.kind) ? { ringed: why.holes } : {};
}

/** Whether a paragraph brings in the set of stripes with this `index`. */
function introduces(text: string | null, index: number): boolean {
  const [a, b, c] = LETTERS[index] ?? "";
  return Boolean(text?.includes(`${a}, ${b} and ${c}`));
}

/** The paragraphs of a reason that go beside the verdict, and those that count pegs by stripes. */
function split({ text, stripes }: WhyReport): [gist: string[], count: string[]] {
  const all = text.split("\n");
  const first = stripes
    ? Math.max(
        1,
        all.findIndex((it) => introduces(it, 0)),
      )
    : all.length;
  return [all.slice(0, first), all.slice(first)];
}

export function gistOf(why: WhyReport | undefined): string {
  if (!why) return "";
  return split(why)[0].join("\n") + (why.stripes ? " A count below shows why." : "");
}

/** A board with the letter of its stripe in each hole. */
function lettered(game: Game, pegs: string[], why: WhyReport, index: number, caption: string) {
  const [first = [], second = [], third = []] = why.stripes?.[index] ?? [];
  const scene = sceneOf(game.board, pegs, {
    ...ringsOf(why),
    target: game.target,
    first,
    second,
    third,
  });
  const letters = [first, second, third].map((holes, at) => ({
    holes,
    letter: LETTERS[index]?.[at],
  }));
  for (const spot of scene.spots) {
    spot.text = letters.find(({ holes }) => holes.includes(spot.id))?.letter ?? "";
  }
  const words = letters.map(({ holes, letter }) => `${letter} is on ${holes.join(", ")}.`);
  return figure(scene, words.join(" "), caption);
}

/** The rest of a reason that counts pegs by stripes, with each picture after the words that bring it in. */
function counting(game: Game, why: WhyReport): HTMLElement[] {
  const parts: HTMLElement[] = split(why)[1].map((text) => html("p", {}, text));
  const hasPattern = game.goal === "pattern" && game.target.length > 1;
  why.stripes?.forEach((_, index) => {
    const pictures = [lettered(game, game.pegs, why, index, "The pegs now")];
    if (hasPattern) pictures.push(lettered(game, game.target, why, index, "The pattern"));
    const at = parts.findIndex(({ textContent }) => introduces(textContent, index));
    parts.splice(at < 0 ? parts.length : at + 1, 0, html("div", { class: "figures" }, ...pictures));
  });
  return [html("h2", {}, "The count"), ...parts];
}

export class Lost {
  readonly #go: Go;
  readonly #vacancies: Vacancies;
  readonly #counting: HTMLElement;
  readonly #best: StatusBox;
  #shown: WhyReport | undefined;

  /** Its elements in `index.html` have ids that begin with the name of the `view`. */
  constructor(view: string, go: Go) {
    this.#go = go;
    this.#vacancies = new Vacancies(`${view}-vacancies`, go);
    this.#counting = part(`${view}-counting`);
    this.#best = new StatusBox(`${view}-best`);
  }

  /** Shows nothing unless `loss` has a reason. */
  show(game: Game, { why, best_try }: Loss = {}): void {
    if (why === this.#shown) return;
    this.hide();
    if (!why) return;
    this.#shown = why;
    this.#vacancies.show(game);
    this.#counting.hidden = !why.stripes;
    if (why.stripes) this.#counting.replaceChildren(...counting(game, why));
    if (!best_try) return;
    const line = replay(game.problem, best_try);
    const showHow = () => {
      // A search for the fewest pegs goes on from this line, but it cannot keep a survivor.
      this.#go({
        view: "solve",
        objective: game.survivor ? "plain" : "fewest-pegs",
        line,
        step: 0,
      });
      showBoard();
    };
    this.#best.show({
      tone: "plain",
      headline: best_try.text,
      detail: `It takes ${counted(line.jumps.length, "more jump")}.`,
      actions: [["Show how", showHow]],
    });
  }

  hide(): void {
    this.#shown = undefined;
    this.#vacancies.hide();
    this.#counting.hidden = true;
    this.#best.hide();
  }
}
