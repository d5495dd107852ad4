// The jumps that a peg makes on its way from one hole to another.

import type { Game, Jump } from "../../generated/solver.js";
import { continued } from "../place.js";

/** The most jumps that are filled in between two holes. */
const MOST_IMPLIED = 4;

/** The jumps that the peg on `from` can make. */
export function jumpsFrom(game: Game, from: string | undefined): Jump[] {
  return game.legal.filter((jump) => jump.from === from);
}

/** The fewest jumps that take the peg on `from` to `to`, if there is just one such way. */
export function onlyRoute(game: Game, from: string | undefined, to: string): Jump[] | undefined {
  let routes = jumpsFrom(game, from).map((jump) => [jump]);
  for (let length = 1; ; length++) {
    const arrived = routes.filter((route) => route.at(-1)?.to === to);
    if (arrived.length > 1) return undefined;
    // With no lattice, a peg may have far too many routes to try.
    const most = game.board.lattice === "none" ? 1 : MOST_IMPLIED;
    if (arrived.length || length === most) return arrived[0];
    routes = routes.flatMap((route) =>
      jumpsFrom(continued(game, route), route.at(-1)?.to).map((jump) => [...route, jump]),
    );
  }
}

/** A peg that is being dragged. It jumps into each hole that it is carried over, if it can. */
export class Route {
  jumps: Jump[] = [];
  /** The game after those jumps. */
  game: Game;
  readonly #start: Game;
  readonly #from: string;

  constructor(game: Game, from: string) {
    this.game = this.#start = game;
    this.#from = from;
  }

  /** The hole that the peg has got to. */
  get hole(): string {
    return this.jumps.at(-1)?.to ?? this.#from;
  }

  /** Makes a jump to `hole`, or takes back the jump that came from there. */
  pass(hole: string): void {
    const jump = jumpsFrom(this.game, this.hole).find(({ to }) => to === hole);
    if (jump) this.jumps = [...this.jumps, jump];
    else if (hole === this.jumps.at(-1)?.from) this.jumps = this.jumps.slice(0, -1);
    else return;
    this.game = continued(this.#start, this.jumps);
  }

  /** The jumps that putting the peg down on `hole` makes: as many as fit of those that it has passed. */
  endingOn(hole: string): Jump[] | undefined {
    this.pass(hole);
    if (hole === this.hole) return this.jumps;
    if (hole === this.#from) return undefined;
    for (let count = this.jumps.length; count >= 0; count--) {
      const passed = this.jumps.slice(0, count);
      const from = passed.at(-1)?.to ?? this.#from;
      if (from === hole) return passed;
      const jump = jumpsFrom(continued(this.#start, passed), from).find(({ to }) => to === hole);
      if (jump) return [...passed, jump];
    }
    return onlyRoute(this.#start, this.#from, hole);
  }
}
