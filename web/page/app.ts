// The one place that the page is at: it is shown by a view, and kept in the browser's history.

import { readAddress, writeAddress } from "./address.js";
import { Table } from "./board/table.js";
import { Chooser } from "./chooser.js";
import { find, part, showBoard, wire } from "./dom.js";
import { History } from "./history.js";
import {
  centralGame,
  type Go,
  OWN_GOALS,
  type Place,
  startOf,
  VIEWS,
  type View,
  type ViewName,
} from "./place.js";
import { notify } from "./status.js";
import { Play } from "./views/play.js";
import { Setup } from "./views/setup.js";
import { Solve } from "./views/solve.js";
import { capital, counted, messageOf } from "./words.js";

/** The title, and the line under it. */
function heading({ view, game, objective, draft }: Place): [string, string] {
  const fault = draft?.composed.fault;
  if (fault) return ["A set-up that is not ready", capital(fault)];
  const after = game.played.length ? ` after ${counted(game.played.length, "jump")}` : "";
  const goal = (view === "solve" && OWN_GOALS[objective]) || game.task;
  // That lattice is plain to see, and the words would not fit a phone.
  const title = game.title.replace(/, triangular lattice$/, "");
  return [title, `From ${counted(game.pegs.length, "peg")}${after} to ${goal}`];
}

export class App {
  readonly #table = new Table();
  readonly #history = new History(find("chooser", HTMLDialogElement), () => this.#follow());
  readonly #views: Record<ViewName, View>;
  #place = centralGame();

  readonly #go: Go = (changes, entry = "new") => {
    const place = { ...this.#place, ...changes };
    if (place.view !== "setup") [place.draft, place.tool] = [undefined, "peg"];
    if (entry === "new") notify();
    if (place.view !== this.#place.view) showBoard();
    this.#history.record(writeAddress(place), entry);
    this.#show(place);
  };

  constructor() {
    const [table, go] = [this.#table, this.#go];
    this.#views = {
      play: new Play(table, go),
      setup: new Setup(table, go),
      solve: new Solve(table, go),
    };
    new Chooser(
      () => this.#place.game,
      (game) => {
        notify();
        go({ ...startOf(game), view: "play" }, this.#history.leaveDialog());
      },
      this.#history,
    );
    for (const view of VIEWS) wire(`tab-${view}`, () => this.#switchTo(view));
    wire("share", () => void this.#share());
    addEventListener("keydown", (event) => this.#press(event));
    this.#follow();
  }

  /** Goes where the address says. A damaged one is left in the bar, to be looked at. */
  #follow(): void {
    let place = this.#place;
    try {
      place = location.hash ? readAddress(location.hash) : centralGame();
      notify();
    } catch (error) {
      notify(`${messageOf(error)} The board below is not from that link.`);
    }
    this.#show(place);
  }

  #show(place: Place): void {
    this.#table.letGo();
    if (place.view !== this.#place.view) this.#views[this.#place.view].leave();
    this.#place = place;
    for (const view of VIEWS) {
      part(view).hidden = view !== place.view;
      part(`tab-${view}`).ariaCurrent = view === place.view ? "page" : null;
    }
    const [title, task] = heading(place);
    document.title = `${title} · pegsolve`;
    part("title").textContent = title;
    part("task").textContent = task;
    this.#views[place.view].show(place);
  }

  #switchTo(view: ViewName): void {
    const fault = this.#place.draft?.composed.fault;
    if (view === this.#place.view) return;
    if (fault) notify(`Finish setting up first: ${fault}.`);
    else this.#go({ view });
  }

  #press(event: KeyboardEvent): void {
    const isTaken = (event.target as Element).closest("dialog, form, select");
    const isUsed =
      (event.key === "Escape" && this.#table.letGo()) ||
      (!isTaken && this.#views[this.#place.view].press?.(event));
    if (isUsed) event.preventDefault();
  }

  /** The address bar may lag behind the page, so the link is written afresh. */
  async #share(): Promise<void> {
    const link = new URL(writeAddress(this.#place), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      notify("The link is copied. It holds all that the board shows.");
    } catch {
      notify(`The browser did not let the page copy. The link is ${link}`);
    }
  }
}
