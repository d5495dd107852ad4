// Playing a game, with the light and the verdict on each jump.

import type { Game, Jump } from "../../generated/solver.js";
import { sceneOfGame, type Verdict } from "../board/scene.js";
import type { Hands, Table } from "../board/table.js";
import { button, find, html, icon, part, wire } from "../dom.js";
import { along, continued, type Go, type Place, type View } from "../place.js";
import { type Action, announce, notify, type Status, StatusBox } from "../status.js";
import { counted, moveList, written, writtenEnds } from "../words.js";
import { Adviser, CAN_BE_WON } from "./adviser.js";
import { aid } from "./aids.js";
import { Lost, ringsOf } from "./lost.js";
import { jumpsFrom, onlyRoute, Route } from "./route.js";

const VERDICTS: Record<Verdict, string> = {
  winning: "wins",
  losing: "loses",
  unknown: "unknown",
  best: "best try",
};

const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined);

export class Play implements View {
  readonly #table: Table;
  readonly #go: Go;
  readonly #adviser = new Adviser(() => this.#draw());
  readonly #status = new StatusBox("light");
  readonly #light = aid("aid-light", () => this.show(this.#place));
  readonly #colours = aid("aid-colours", () => this.show(this.#place));
  readonly #undo = wire("undo", () => this.#step(-1));
  readonly #redo = wire("redo", () => this.#step(1));
  readonly #restart = wire("restart", () => this.#goTo(0));
  readonly #lost: Lost;
  #place!: Place;
  /** Whether the place holds a line that wins, which is proof enough however hard the game is. */
  #hasKnownWin = false;
  #selected: string | undefined;
  #hasJustLanded = false;
  /** The jumps that lead to the hole that was picked, if there are several. The player has to tap a middle. */
  #twins: Jump[] = [];
  /** The peg that is being dragged. */
  #route: Route | undefined;
  #buttons: [Jump, HTMLButtonElement][] = [];

  readonly #hands: Hands = {
    tap: (hole) => {
      const { game } = this.#place;
      const isPeg = game.pegs.includes(hole);
      const twins = jumpsFrom(game, this.#selected).filter(({ to }) => to === hole);
      if (twins.length > 1) return this.#askForMiddle(twins);
      const picked = this.#twins.find(({ over }) => over === hole);
      const jumps = picked ? [picked] : !isPeg && onlyRoute(game, this.#selected, hole);
      const putsDown = hole === this.#selected && !this.#hasJustLanded;
      if (!jumps) return this.#select(isPeg && !putsDown ? hole : undefined);
      this.#play(jumps, "flying");
      // The peg stays in hand, so that one more tap makes its next jump.
      const landing = picked?.to ?? hole;
      if (jumpsFrom(this.#game, landing).length) this.#select(landing, true);
    },
    grip: (hole) => {
      if (!jumpsFrom(this.#game, hole).length) return undefined;
      const route = new Route(this.#game, hole);
      return {
        carries: true,
        pass: (hole) => {
          // With no lattice, the way to a hole may lead across others by chance.
          if (this.#game.board.lattice !== "none") route.pass(hole);
          this.#route = route;
          this.#draw();
        },
        drop: (hole) => {
          const twins = jumpsFrom(this.#game, route.hole).filter(({ to }) => to === hole);
          if (twins.length > 1) return this.#askForMiddle(twins);
          const jumps = hole && route.endingOn(hole);
          if (jumps && jumps.length > 0) this.#play(jumps, "put down");
          else this.#select(route.jumps.length ? undefined : route.hole);
        },
        cancel: () => this.#select(undefined),
      };
    },
  };

  constructor(table: Table, go: Go) {
    this.#table = table;
    this.#go = go;
    this.#lost = new Lost("play", go);
  }

  show(place: Place): void {
    [this.#place, this.#selected, this.#route] = [place, undefined, undefined];
    this.#twins = [];
    const { game, redo, line } = place;
    this.#hasKnownWin = [redo, line?.jumps ?? []].some((jumps) => continued(game, jumps).won);
    const isWanted = this.#light.checked || this.#colours.checked || !game.played.length;
    if (isWanted && !game.won) this.#adviser.ask(game, this.#colours.checked);
    else this.#adviser.forget();
    // A disabled button would drop the focus of someone who steps to an end.
    this.#undo.ariaDisabled = this.#restart.ariaDisabled = String(!game.played.length);
    this.#redo.ariaDisabled = String(!redo.length);
    part("played").textContent = game.played.map(written).join(", ") || "None yet.";
    const list = part("legal");
    const hadFocus = list.contains(document.activeElement);
    this.#buttons = game.legal.map((jump) => [jump, button(() => this.#play([jump], "flying"))]);
    list.replaceChildren(...this.#buttons.map(([, element]) => html("li", {}, element)));
    part("legal-section").hidden = !game.legal.length;
    part("cheer").hidden = !game.won;
    this.#draw();
    if (hadFocus) (this.#buttons[0]?.[1] ?? this.#undo).focus({ preventScroll: true });
  }

  leave(): void {
    this.#adviser.release();
    this.#lost.hide();
    part("cheer").hidden = true;
  }

  press(event: KeyboardEvent): boolean {
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
    if (key === "escape") this.#select(undefined);
    else if (key === "Ctrl+z") this.#step(event.shiftKey ? 1 : -1);
    else if (key === "Ctrl+y") this.#step(1);
    else return false;
    return true;
  }

  get #game(): Game {
    return this.#place.game;
  }

  /** A start that cannot be won is pointed out even with the light off. */
  get #tellsOfLoss(): boolean {
    const isLost = this.#adviser.advice?.verdict === "losing";
    return isLost && (this.#light.checked || !this.#game.played.length);
  }

  /** The jumps that were played, and then those that were taken back. */
  get #line(): Jump[] {
    return [...this.#game.played, ...this.#place.redo];
  }

  #select(hole: string | undefined, hasJustLanded = false): void {
    [this.#selected, this.#hasJustLanded, this.#route] = [hole, hasJustLanded, undefined];
    this.#twins = [];
    this.#draw();
    if (!hole || hasJustLanded) return;
    const landings = jumpsFrom(this.#game, hole).map((jump) => jump.to);
    announce(
      `${hole} ${landings.length ? `can jump to ${landings.join(" or ")}` : "cannot jump"}.`,
    );
  }

  /** Has the player pick one of several jumps that have the same ends. */
  #askForMiddle(twins: Jump[]): void {
    [this.#selected, this.#twins, this.#route] = [twins[0]?.from, twins, undefined];
    this.#draw();
    notify(`Tap the peg to jump over: ${twins.map(({ over }) => over).join(" or ")}.`);
  }

  /** Makes the `jumps` of one peg. */
  #play(jumps: Jump[], peg: "flying" | "put down"): void {
    const { game, redo } = this.#place;
    const isRedo = moveList(redo.slice(0, jumps.length)) === moveList(jumps);
    const count = game.played.length + jumps.length;
    this.#go(along(game, isRedo ? this.#line : [...game.played, ...jumps], count));
    if (peg === "flying") this.#table.fly(jumps, "forwards");
    const holes = [jumps[0]?.from, ...jumps.map(({ to }) => to)];
    announce(`${holes.join(" to ")}. ${counted(this.#game.pegs.length, "peg")} left.`);
  }

  #step(way: 1 | -1): void {
    const jump = way > 0 ? this.#place.redo[0] : this.#game.played.at(-1);
    if (!jump) return;
    if (way > 0) {
      this.#play([jump], "flying");
    } else {
      this.#goTo(this.#game.played.length - 1);
      this.#table.fly([jump], "backwards");
      announce(`${jump.from} to ${jump.to} is taken back.`);
    }
  }

  #goTo(count: number): void {
    if (count !== this.#game.played.length) this.#go(along(this.#game, this.#line, count));
  }

  #draw(): void {
    const route = this.#route;
    const [game, selected] = route ? [route.game, route.hole] : [this.#game, this.#selected];
    const { advice } = this.#adviser;
    const { hints = [], best_try } = (this.#colours.checked && advice) || {};
    const verdicts = new Map<string, Verdict>(
      hints.map(({ jump, over, verdict }) => [writtenEnds(jump, over), verdict]),
    );
    if (best_try?.jumps[0])
      verdicts.set(writtenEnds(best_try.jumps[0], best_try.over?.[0]), "best");
    for (const [jump, element] of this.#buttons) {
      const verdict = verdicts.get(written(jump));
      // Writing the same words again could swallow a click.
      if (element.dataset.tone === (verdict ?? "plain")) continue;
      const words = verdict ? [html("small", {}, ` ${VERDICTS[verdict]}`)] : [];
      element.replaceChildren(...(verdict ? [icon(verdict)] : []), written(jump), ...words);
      element.dataset.tone = verdict ?? "plain";
    }
    // The advice is about the position before any jump of a drag.
    if (route?.jumps.length) verdicts.clear();
    const loss = this.#tellsOfLoss ? advice : undefined;
    const rings = route?.jumps.length ? {} : ringsOf(loss?.why);
    const open = this.#twins.length ? this.#twins : jumpsFrom(game, selected);
    const landing = open.map((jump) => jump.to);
    const scene = sceneOfGame(game, {
      ...rings,
      selected: [selected],
      lifted: [route?.hole],
      landing,
      choice: this.#twins.map(({ over }) => over),
    });
    for (const spot of scene.spots) {
      const jump = only(
        open.filter(({ over, to }) => spot.id === (this.#twins.length ? over : to)),
      );
      const verdict = jump && verdicts.get(written(jump));
      spot.note = verdict && VERDICTS[verdict];
    }
    scene.badges = (open.length && !this.#hasJustLanded ? open : game.legal).flatMap((jump) => {
      const verdict = verdicts.get(written(jump));
      // In a lost game, a cross on each jump would only hide the best try.
      const isNews = verdict && !(best_try && verdict === "losing");
      return isNews ? [{ jump, verdict }] : [];
    });
    this.#table.show(scene, this.#hands);
    this.#status.show(this.#report());
    this.#lost.show(this.#game, loss);
  }

  #report(): Status {
    const game = this.#game;
    const left = `${counted(game.pegs.length, "peg")} left`;
    if (game.won) {
      const detail = `You reached ${game.task} in ${counted(game.played.length, "jump")}.`;
      const actions: Action[] = [["Another game", () => part("choose").click()]];
      return { tone: "won", headline: "The game is won", detail, actions };
    }
    const status = this.#adviser.status;
    if (!this.#light.checked && !this.#tellsOfLoss) {
      const headline = game.legal.length ? left : `No jump is possible: ${left}`;
      return { tone: "plain", headline, actions: this.#adviser.actions };
    }
    if (this.#hasKnownWin && status.tone !== "winning") {
      return { tone: "winning", headline: CAN_BE_WON, actions: this.#adviser.actions };
    }
    if (status.tone !== "losing") return status;
    const headline = game.legal.length ? status.headline : `No jump is possible: ${left}`;
    return { ...status, headline, actions: [...this.#waysOn(), ...(status.actions ?? [])] };
  }

  /** What can be done about a lost game. */
  #waysOn(): Action[] {
    const ways: Action[] = [];
    const count = this.#adviser.advice?.loss?.winnable_after;
    if (count !== undefined)
      ways.push([`Go back to before jump ${count + 1}`, () => this.#goTo(count)]);
    const showProof = () => {
      find("formal", HTMLDetailsElement).open = true;
      this.#go({ view: "solve", objective: "plain", line: undefined, step: 0 });
    };
    return [...ways, ["Formal proof", showProof]];
  }
}
