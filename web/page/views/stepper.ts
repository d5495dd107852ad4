// Stepping through a line, by hand or by itself.

import type { Line, Stage } from "../../generated/solver.js";
import { type Marking, sceneOfGame } from "../board/scene.js";
import type { Table } from "../board/table.js";
import { button, html, icon, part, showBoard, wire } from "../dom.js";
import { along, continued, type Go, type Place } from "../place.js";
import { counted, written } from "../words.js";

/** The time for each jump when the line plays by itself: enough to follow it. */
const PACE_MS = 900;

/** A move as a button, with the jumps that come before its start and before its end. */
interface Move {
  element: HTMLButtonElement;
  from: number;
  to: number;
  stage: Stage | undefined;
}

export class Stepper {
  readonly #table: Table;
  readonly #go: Go;
  readonly #first = wire("first", () => this.#seek(0));
  readonly #back = wire("back", () => this.#seek(this.#place.step - 1));
  readonly #run = wire("run", () => this.#toggle());
  readonly #forward = wire("forward", () => this.#seek(this.#place.step + 1));
  readonly #last = wire("last", () => this.#seek(Infinity));
  readonly #stageBack = wire("stage-back", () => this.#seekStage(-1));
  readonly #stageOn = wire("stage-on", () => this.#seekStage(1));
  #place!: Place;
  #listed: Line | undefined;
  #moves: Move[] = [];
  #timer: number | undefined;

  constructor(table: Table, go: Go) {
    this.#table = table;
    this.#go = go;
    wire("take-over", () => {
      const { game, line, step } = this.#place;
      const jumps = [...game.played, ...(line?.jumps ?? [])];
      go({ view: "play", ...along(game, jumps, game.played.length + step) });
    });
  }

  /** Draws the board with any further `marking`, and shows or hides the controls. */
  show(place: Place, marking: Marking): void {
    this.#place = place;
    const { game, line, step } = place;
    const jumps = line?.jumps ?? [];
    if (line !== this.#listed) this.#list(line);
    const [next, move] = [jumps[step], this.#moves.find(({ to }) => step < to)];
    const { block = [], catalyst = [] } = move?.stage ?? {};
    const now = continued(game, jumps.slice(0, step));
    this.#table.show({
      ...sceneOfGame(now, { ...marking, mover: [next?.from], block, catalyst }),
      arrow: next,
    });
    part("stepper").hidden = part("line").hidden = !jumps.length;
    part("next-jump").textContent = next
      ? written(next)
      : `${counted(now.pegs.length, "peg")} left`;
    const progress = next ? `Jump ${step + 1} of ${jumps.length}` : "The end of the line";
    part("progress").textContent = progress;
    this.#showStage(line?.stages, move?.stage);
    // A disabled button would drop the focus of someone who steps to an end.
    for (const it of [this.#first, this.#stageBack, this.#back]) it.ariaDisabled = String(!step);
    for (const it of [this.#last, this.#stageOn, this.#forward]) it.ariaDisabled = String(!next);
    for (const other of this.#moves) {
      other.element.ariaCurrent = other === move ? "step" : null;
      other.element.classList.toggle("done", other.to <= step);
    }
    if (!next) this.pause();
  }

  press({ key, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!way || altKey || ctrlKey || metaKey || !this.#place.line) return false;
    if (shiftKey && this.#place.line.stages) this.#seekStage(way);
    else this.#seek(this.#place.step + way);
    return true;
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#label("play", "Play the line");
  }

  #showStage(stages: readonly Stage[] | undefined, stage: Stage | undefined): void {
    this.#stageBack.hidden = this.#stageOn.hidden = !stages;
    this.#stageOn.classList.toggle("primary", Boolean(stages));
    this.#forward.classList.toggle("primary", !stages);
    part("stage").hidden = !stage;
    if (!stages || !stage) return;
    const heading = `Stage ${stages.indexOf(stage) + 1} of ${stages.length}: ${stage.heading}`;
    // Screen readers would read out the same words again at each jump.
    if (part("stage").textContent === heading + stage.changes) return;
    part("stage").replaceChildren(html("h3", {}, heading), html("p", {}, stage.changes));
  }

  /** Goes to the nearest start of a stage that lies that `way`, or else to the end. */
  #seekStage(way: number): void {
    const { step } = this.#place;
    const firsts = this.#moves.filter((move, at) => move.stage !== this.#moves[at - 1]?.stage);
    const starts = firsts.map(({ from }) => from);
    if (way < 0) this.#seek(starts.findLast((start) => start < step) ?? 0);
    else this.#seek(starts.find((start) => start > step) ?? Infinity);
  }

  #label(sign: string, words: string): void {
    this.#run.replaceChildren(icon(sign));
    this.#run.ariaLabel = this.#run.title = words;
  }

  #toggle(): void {
    if (this.#timer !== undefined) {
      this.pause();
      return;
    }
    const { step, line } = this.#place;
    this.#timer = window.setInterval(() => this.#stepTo(this.#place.step + 1), PACE_MS);
    this.#label("pause", "Pause");
    this.#stepTo(step === line?.jumps.length ? 0 : step + 1);
  }

  #seek(step: number): void {
    this.pause();
    this.#stepTo(step);
  }

  #stepTo(wanted: number): void {
    const [jumps, from] = [this.#place.line?.jumps ?? [], this.#place.step];
    const step = Math.max(0, Math.min(wanted, jumps.length));
    this.#go({ step }, "same");
    const jump = Math.abs(step - from) === 1 && jumps[Math.min(step, from)];
    if (jump) this.#table.fly([jump], step > from ? "forwards" : "backwards");
  }

  #list(line: Line | undefined): void {
    this.pause();
    [this.#listed, this.#moves] = [line, []];
    const list = (moves: readonly string[], stage?: Stage) => {
      const item = (text: string) => {
        const from = this.#moves.at(-1)?.to ?? 0;
        const element = button(() => {
          this.#seek(from);
          showBoard();
        }, text);
        const landings = text.split("→").filter((hole) => !hole.startsWith("(")).length - 1;
        this.#moves.push({ element, from, to: from + landings, stage });
        return html("li", {}, element);
      };
      return html("ol", { class: "chips" }, ...moves.map(item));
    };
    const stage = (stage: Stage, index: number) => {
      const heading = html("h3", {}, `Stage ${index + 1}: ${stage.heading}`);
      return html("section", {}, heading, html("p", {}, stage.changes), list(stage.moves, stage));
    };
    part("moves").replaceChildren(...(line?.stages?.map(stage) ?? [list(line?.moves ?? [])]));
    part("lesson-key").hidden = !line?.stages;
  }
}
