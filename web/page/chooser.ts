// The dialog for a new game: a board, a puzzle of the catalogue, or a new puzzle.

import { boards, catalogue, type Difficulty, type Game, read } from "../generated/solver.js";
import { card } from "./board/drawing.js";
import { button, find, html, part, wire } from "./dom.js";
import type { History } from "./history.js";
import { openingOf } from "./place.js";
import { StatusBox } from "./status.js";
import { FIRST_ALLOWANCE, Thinker } from "./thinker.js";
import { capital, counted, messageOf } from "./words.js";

const DIFFICULTIES: readonly Difficulty[] = ["easy", "medium", "hard", "expert"];

/** The usual hexagon and the cube, both of side 3, cannot be won from any vacancy. */
const INSTEAD: Record<string, string> = { hexagon3: "hexagon4", cuboid3x3x3: "cuboid4x3x3" };

export class Chooser {
  readonly #dialog = find("chooser", HTMLDialogElement);
  readonly #board = find("new-board", HTMLSelectElement);
  readonly #status = new StatusBox("making");
  readonly #thinker = new Thinker();
  readonly #current: () => Game;
  readonly #take: (game: Game) => void;

  constructor(current: () => Game, take: (game: Game) => void, history: History) {
    this.#current = current;
    this.#take = take;
    wire("choose", () => {
      if (!part("boards").childElementCount) this.#fill();
      history.openDialog();
    });
    wire("close-chooser", () => history.closeDialog());
    this.#dialog.addEventListener("close", () => this.#cancel());
    const name = find("board-name", HTMLInputElement);
    find("other-board", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#make("Setting up…", async () => read({ board: name.value }));
    });
    const links = find("links-text", HTMLInputElement);
    find("other-graph", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const key = event.submitter?.id === "as-lines" ? "lines" : "graph";
      void this.#make("Setting up…", async () => read({ [key]: links.value }));
    });
  }

  #fill(): void {
    for (const board of boards().map((name) => INSTEAD[name] ?? name)) {
      const game = read({ board });
      const holes = counted(game.board.holes.length, "hole");
      part("boards").append(card(game, capital(board), holes, () => this.#take(game)));
      this.#board.append(html("option", { value: board }, capital(board)));
    }
    for (const game of catalogue().map((problem) => read(problem))) {
      const pegs = counted(game.pegs.length, "peg");
      part("catalogue").append(card(game, game.title, pegs, () => this.#take(game)));
    }
    for (const difficulty of DIFFICULTIES) {
      const pick = () => void this.#make("Making a puzzle…", () => this.#generate(difficulty));
      part("difficulties").append(button(pick, capital(difficulty)));
    }
  }

  async #generate(difficulty: Difficulty): Promise<Game> {
    const chosen = this.#board.value;
    const like = chosen ? { board: chosen } : openingOf(this.#current().problem);
    const seed = Math.floor(Math.random() * 2 ** 32);
    const problem = await this.#thinker.run("newPuzzle", like, difficulty, seed, FIRST_ALLOWANCE);
    return read({ ...problem, name: `${capital(difficulty)} puzzle` });
  }

  async #make(headline: string, make: () => Promise<Game>): Promise<void> {
    this.#status.show({ tone: "thinking", headline, actions: [["Cancel", () => this.#cancel()]] });
    try {
      this.#take(await make());
    } catch (error) {
      this.#status.show({ tone: "unknown", headline: capital(messageOf(error)) });
    }
  }

  #cancel(): void {
    this.#thinker.release();
    this.#status.hide();
  }
}
