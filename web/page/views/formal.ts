// The formal proof that a game is lost, and its certificate.

import type { Answer, Figure, Game } from "../../generated/solver.js";
import { figure } from "../board/drawing.js";
import { sceneOf } from "../board/scene.js";
import { find, html, part } from "../dom.js";
import { faultOf } from "../fault.js";
import { type Action, limitInWords, StatusBox, thinkLonger } from "../status.js";
import { type Allowance, Thinker } from "../thinker.js";
import { capital, checkInWords } from "../words.js";

const FILE = "pegsolve-certificate.txt";

function drawn({ board }: Game, { caption, pegs, marked, gold, weights }: Figure): HTMLElement {
  const scene = sceneOf(board, pegs, { marked, gold });
  scene.spots.forEach((spot, index) => {
    spot.text = String(weights?.[index] ?? spot.text);
  });
  const weighed = weights ? scene.spots.map(({ id, text }) => `${id} weighs ${text}`) : [];
  const lists = Object.entries({ Pegs: pegs, Marked: marked, Gold: gold, Weights: weighed });
  const words = lists.flatMap(([name, list]) =>
    list.length ? `${name}: ${list.join(", ")}.` : [],
  );
  return figure(scene, words.join(" "), caption);
}

function save(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: FILE }).click();
  // Some browsers ask before they save, and read the text only then.
  setTimeout(() => URL.revokeObjectURL(href), 300_000);
}

export class Formal {
  readonly #details = find("formal", HTMLDetailsElement);
  readonly #certificate = new StatusBox("certificate");
  readonly #writer = new Thinker();
  #shown: Answer | undefined;

  /** Shows nothing unless `answer` has a proof. */
  show(game: Game, answer: Answer | undefined, allowance: Allowance): void {
    if (answer === this.#shown) return;
    this.#shown = answer;
    this.#writer.release();
    this.#details.hidden = !answer?.proof;
    if (!answer?.proof) return;
    const sentence = capital(answer.proof.sentence.replace(/^Impossible: /, ""));
    part("proof").textContent = `${sentence} ${checkInWords(answer.checked)}`;
    part("figures").replaceChildren(...answer.proof.figures.map((one) => drawn(game, one)));
    this.#offer(game, allowance);
    // Play opens it for someone who has asked for the proof there.
    if (this.#details.open) this.#details.scrollIntoView({ block: "nearest" });
  }

  hide(): void {
    this.#shown = undefined;
    this.#writer.release();
    [this.#details.hidden, this.#details.open] = [true, false];
  }

  #offer(game: Game, allowance: Allowance, headline = "You can check the proof yourself"): void {
    this.#certificate.show({
      tone: "plain",
      headline,
      detail: `Its certificate is a file for a separate checker: pegsolve verify --proof ${FILE}`,
      actions: [["Download the certificate", () => void this.#write(game, allowance)]],
    });
  }

  async #write(game: Game, allowance: Allowance): Promise<void> {
    const cancel = () => {
      this.#writer.cancel();
      this.#offer(game, allowance);
    };
    const actions: Action[] = [["Cancel", cancel]];
    this.#certificate.show({ tone: "thinking", headline: "Writing the certificate…", actions });
    try {
      save(await this.#writer.run("certify", game.problem, allowance));
      this.#offer(game, allowance, "The certificate is written");
    } catch (error) {
      const { kind, message: reason } = faultOf(error);
      const isLimit = kind === "limit";
      this.#certificate.show({
        tone: "unknown",
        headline: "The certificate was not finished",
        detail: isLimit
          ? `The proof stands, but writing it out reached ${limitInWords(allowance, reason)}.`
          : reason,
        actions: isLimit ? thinkLonger(allowance, reason, (more) => this.#write(game, more)) : [],
      });
    }
  }
}
