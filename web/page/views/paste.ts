// Reading a text as the command line does. The form holds only what has not been read yet.

import { type Game, notations, type Problem } from "../../generated/solver.js";
import { card } from "../board/drawing.js";
import { find, html, part, showBoard } from "../dom.js";
import { type Go, type Place, revised, startOf } from "../place.js";
import type { Option } from "../readings.js";
import { type Action, type Status, StatusBox } from "../status.js";
import { Thinker } from "../thinker.js";
import { capital, counted, messageOf } from "../words.js";

/** A text field slows down with more characters than this, so a longer text is not put in it. */
const MOST_SHOWN = 200_000;

export class Paste {
  readonly #go: Go;
  readonly #form = find("paste", HTMLFormElement);
  readonly #text = find("paste-text", HTMLTextAreaElement);
  readonly #status = new StatusBox("pasted");
  readonly #thinker = new Thinker();
  #place!: Place;

  constructor(go: Go) {
    this.#go = go;
    const names = notations().map((name, at) => html("option", { value: at ? name : "" }, name));
    find("paste-notation", HTMLSelectElement).append(...names);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#read(this.#text.value);
    });
    this.#text.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MOST_SHOWN) return;
      event.preventDefault();
      void this.#read(text);
    });
  }

  show(place: Place): void {
    this.#place = place;
    this.cancel();
  }

  /** Drops the text being read, and the word on the last one. */
  cancel(): void {
    this.#thinker.release();
    this.#status.hide();
    part("readings").replaceChildren();
  }

  async #read(text: string): Promise<void> {
    const filled = [...new FormData(this.#form)].filter(([, value]) => String(value).trim());
    const keys: Problem = Object.fromEntries(filled);
    const hasText = Boolean(text.trim());
    if (!hasText && !keys.after && !keys.target) {
      // After a second tap on the button, the word on the first one stays.
      if (part("pasted").hidden) this.#say({ tone: "plain", headline: "There is nothing to read" });
      return;
    }
    const fault = !hasText && this.#place.draft?.composed.fault;
    if (fault) {
      this.#say({ tone: "unknown", headline: `Finish setting up first: ${fault}` });
      return;
    }
    const options = filled.filter(([key]) => key !== "after").map((pair) => pair.join(" "));
    const how = options.length ? `With ${options.join(", ")}. ` : "";
    const take = (game: Game) => this.#take(game, hasText, how);
    this.#say({ tone: "thinking", headline: "Reading…" });
    try {
      const found = await this.#thinker.run("readings", hasText ? text : this.#place.game, keys);
      if (found[0] && !found[0].answers.length) take(found[0].game);
      else this.#offer(found, how, take);
    } catch (error) {
      if (how) find("paste-options", HTMLDetailsElement).open = true;
      const headline = "This cannot be read, so the board is as it was";
      this.#say({ tone: "losing", headline, detail: how + messageOf(error) });
    }
  }

  #take(game: Game, isNew: boolean, detail: string): void {
    this.#go(isNew ? startOf(game) : revised(this.#place, game));
    this.#form.reset();
    const headline = `Read: ${counted(game.pegs.length, "peg")} on the ${game.board.description}`;
    const actions: Action[] = [["Show the board", showBoard]];
    this.#say({ tone: "plain", headline, detail, actions });
  }

  #offer(options: Option[], how: string, take: (game: Game) => void): void {
    const cards = options.map(({ game, answers }) => {
      const meaning = answers.map(({ meaning }) => meaning.replaceAll("`", "")).join("; ");
      return card(game, meaning, counted(game.pegs.length, "peg"), () => take(game));
    });
    const headline = options.length > 1 ? "Which of these did you mean?" : "Did you mean this?";
    const detail = `${how}${capital(options[0]?.answers[0]?.question ?? "")}. Tap your board.`;
    this.#say({ tone: "unknown", headline, detail: detail.replaceAll("`", '"') }, cards);
  }

  #say(status: Status, cards: Element[] = []): void {
    this.#status.show(status);
    part("readings").replaceChildren(...cards);
    part("paste-result").scrollIntoView({ block: "nearest" });
  }
}
