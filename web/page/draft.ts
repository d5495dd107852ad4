// A problem that is being drawn on a grid. Unlike a game it may be incomplete, and its cells never shift.

import { type Cell, type Composed, compose, type Game, type Problem } from "../generated/solver.js";
import { type Cell as Site, span } from "./board/geometry.js";
import type { Mark, Scene, Spot } from "./board/scene.js";
import { messageOf } from "./words.js";

/** What a tap changes. */
export const TOOLS = ["peg", "target", "hole", "survivor"] as const;
export type Tool = (typeof TOOLS)[number];

/** The goals, and `one`: a pattern of one peg, which a tap moves. */
export type Finish = Game["goal"] | "one";
const FINISHES: readonly Finish[] = ["any", "one", "finish-on", "pattern", "reach", "clear"];

/** The places in each row and column of a new grid: as many as a finger can hit on a phone. */
const LEAST_SIDE = 9;
/** A link may hold no more than this, since a larger drawing would stall the page. */
const MOST_SIDE = 999;
const MOST_CELLS = 5000;
/** Of a grid with more places than this, only the corners and the places next to a hole are shown. */
const MOST_SITES = 700;
/** In an address: an empty hole, a peg and the survivor, and then the same three in a ring. */
const SIGNS = ".osrOS";

const idOf = ({ column, row }: Site) => `${column},${row}`;
const inReadingOrder = (a: Site, b: Site) => a.row - b.row || a.column - b.column;

/** The rows of a triangular grid begin ever further right, so that its sides stand upright. */
const indent = (row: number, lattice: string) =>
  lattice === "triangular" ? Math.ceil(row / 2) : 0;

interface Grid {
  lattice: string;
  width: number;
  height: number;
  /** If the lattice is `none`: the keys that state the board. Its holes cannot be changed. */
  network?: Problem | undefined;
}

function networkOf({ board, problem }: Game): Problem | undefined {
  const { board: name, edges, lines, points } = problem;
  return board.lattice === "none" ? { board: name, edges, lines, points } : undefined;
}

function siteAt(index: number, { lattice, width }: Grid): Site {
  const row = Math.floor(index / width);
  return { column: (index % width) + indent(row, lattice), row };
}

export class Draft {
  readonly grid: Grid;
  readonly finish: Finish;
  /** In reading order, as the solver's holes are. */
  readonly #cells: ReadonlyMap<string, Cell>;
  #composed: Partial<Composed> | undefined;

  private constructor(grid: Grid, finish: Finish, cells: readonly Cell[]) {
    this.grid = grid;
    this.finish = finish;
    this.#cells = new Map(cells.toSorted(inReadingOrder).map((cell) => [idOf(cell), cell]));
  }

  /** Puts `cells` in the middle of a new grid, with at least `margin` places on every side. */
  static #centred(lattice: string, finish: Finish, cells: readonly Cell[], margin = 1): Draft {
    const frame = (values: number[]) => {
      const [least, most] = values.length ? span(values) : [0, 0];
      const room = Math.max(margin, Math.ceil((LEAST_SIDE - (most - least + 1)) / 2));
      return { first: least - room, size: most - least + 1 + 2 * room };
    };
    const rows = frame(cells.map(({ row }) => row));
    const columns = frame(cells.map((it) => it.column - indent(it.row - rows.first, lattice)));
    const moved = cells.map((cell) => ({
      ...cell,
      column: cell.column - columns.first,
      row: cell.row - rows.first,
    }));
    return new Draft({ lattice, width: columns.size, height: rows.size }, finish, moved);
  }

  static of(game: Game): Draft {
    const { board, pegs, goal, target, survivor } = game;
    const cells = board.holes.map(({ label, column, row }) => ({
      column,
      row,
      peg: pegs.includes(label),
      target: target.includes(label),
      survivor: label === survivor,
    }));
    const finish = goal === "pattern" && target.length === 1 ? "one" : goal;
    const draft = Draft.#centred(board.lattice, finish, cells);
    draft.grid.network = networkOf(game);
    return draft;
  }

  /** Reads what `toString` writes, and throws on anything else. With no lattice, the board is that of `game`. */
  static read(text: string, game: Game): Draft {
    const form = /^(square|triangular|diagonal|none),([a-z-]+),(\d+)x(\d+),((?:\d*[.osrOS])*)$/;
    const [, lattice = "", word, width, height, signs = ""] = form.exec(text) ?? [];
    const network = lattice === "none" ? networkOf(game) : undefined;
    const grid = { lattice, width: Number(width), height: Number(height), network };
    let index = -1;
    const cells = [...signs.matchAll(/(\d*)(\D)/g)].map(([, gaps, sign = ""]) => {
      index += Number(gaps) + 1;
      const kind = SIGNS.indexOf(sign);
      const holds = { peg: kind % 3 > 0, survivor: kind % 3 === 2, target: kind >= 3 };
      return { ...siteAt(index, grid), ...holds };
    });
    const finish = FINISHES.find((finish) => finish === word);
    const fits = [grid.width, grid.height].every((side) => side >= 1 && side <= MOST_SIDE);
    if (!finish || !fits || cells.length > MOST_CELLS || index >= grid.width * grid.height) {
      throw new Error("`draft` is not a drawing");
    }
    const draft = new Draft(grid, finish, cells);
    if (lattice === "none" && (!network || draft.#ids !== Draft.of(game).#ids)) {
      throw new Error("`draft` is not a drawing of this board");
    }
    return draft;
  }

  get #ids(): string {
    return [...this.#cells.keys()].join(" ");
  }

  /** `square,any,9x9,39oo.`: a sign for each hole, after the number of places that it skips. */
  toString(): string {
    const { lattice, width, height } = this.grid;
    let next = 0;
    const signs = this.#all.map(({ column, row, peg, survivor, target }) => {
      const index = row * width + column - indent(row, lattice);
      const gaps = index - next;
      next = index + 1;
      return `${gaps || ""}${SIGNS[Number(peg) + Number(survivor) + 3 * Number(target)]}`;
    });
    return [lattice, this.finish, `${width}x${height}`, signs.join("")].join();
  }

  get #all(): Cell[] {
    return [...this.#cells.values()];
  }

  /** What the solver makes of it. There is no board if the cells are too few or too many. */
  get composed(): Partial<Composed> {
    const goal = this.finish === "one" ? "pattern" : this.finish;
    try {
      this.#composed ??= compose({ ...this.grid, goal, cells: this.#all });
    } catch (error) {
      this.#composed = { fault: messageOf(error) };
    }
    return this.#composed;
  }

  has(tool: Tool, id: string): boolean {
    const cell = this.#cells.get(id);
    return cell !== undefined && (tool === "hole" || cell[tool]);
  }

  /** The draft after `tool` has turned the place `id` on or off. */
  with(tool: Tool, id: string, isOn: boolean): Draft {
    if (this.has(tool, id) === isOn) return this;
    const cell = this.#cells.get(id);
    let [finish, others] = [this.finish, this.#all.filter((other) => other !== cell)];
    if (tool === "hole") {
      if (this.grid.network) return this;
      const [column = 0, row = 0] = id.split(",").map(Number);
      const added = isOn ? [{ column, row, peg: true, target: false, survivor: false }] : [];
      return new Draft(this.grid, finish, [...others, ...added]);
    }
    if (!cell || (tool === "survivor" && !cell.peg)) return this;
    if (tool === "target" && finish === "any") finish = "one";
    if (tool === "survivor" || (tool === "target" && finish === "one")) {
      others = others.map((other) => ({ ...other, [tool]: false }));
    }
    const changed = { ...cell, [tool]: isOn };
    changed.survivor &&= changed.peg;
    return new Draft(this.grid, finish, [...others, changed]);
  }

  withPegs(isOn: (had: boolean) => boolean): Draft {
    const cells = this.#all.map((cell) => {
      const peg = isOn(cell.peg);
      return { ...cell, peg, survivor: peg && cell.survivor };
    });
    return new Draft(this.grid, this.finish, cells);
  }

  withFinish(finish: Finish): Draft {
    const rings = this.#all.filter((cell) => cell.target).length;
    const keepsRings = finish !== "any" && (finish !== "one" || rings <= 1);
    const cells = this.#all.map((cell) => ({ ...cell, target: keepsRings && cell.target }));
    return new Draft(this.grid, finish, cells);
  }

  withLattice(lattice: string): Draft {
    return Draft.#centred(lattice, this.finish, this.#all);
  }

  /** An empty grid. The rings go with the holes, so the goal is one peg anywhere. */
  erased(): Draft {
    return Draft.#centred(this.grid.network ? "square" : this.grid.lattice, "any", []);
  }

  /** The same drawing with one more place on every side. */
  enlarged(): Draft {
    const { lattice, width, height } = this.grid;
    if (Math.max(width, height) + 2 > MOST_SIDE) return this;
    const cells = this.#all.map((cell) => ({
      ...cell,
      column: cell.column + 1,
      row: cell.row + 1,
    }));
    return new Draft({ lattice, width: width + 2, height: height + 2 }, this.finish, cells);
  }

  scene(hasGrid: boolean): Scene {
    const { board } = this.composed;
    const ids = [...this.#cells.keys()];
    const labels = new Map(ids.map((id, index) => [id, board?.holes[index]?.label ?? ""]));
    const byLabel = new Map([...labels].map(([id, label]) => [label, id]));
    const spot = ({ column, row }: Site): Spot => {
      const [id, marks]: [string, Mark[]] = [idOf({ column, row }), []];
      if (this.has("target", id)) marks.push(this.finish === "clear" ? "clear" : "target");
      if (this.has("survivor", id)) marks.push("survivor");
      const holds = this.has("peg", id) ? "peg" : this.has("hole", id) ? "empty" : "gap";
      const text = labels.get(id) ?? "";
      return { column, row, point: board?.holes[ids.indexOf(id)]?.point, id, text, holds, marks };
    };
    const lines = (board?.lines ?? []).map(
      ([from, to]) => [byLabel.get(from) ?? "", byLabel.get(to) ?? ""] as const,
    );
    const links: Scene["links"] = board?.links?.map(([a, b, bend]) => [
      byLabel.get(a) ?? "",
      byLabel.get(b) ?? "",
      bend,
    ]);
    const sites = (hasGrid && !links) || !ids.length ? this.#sites() : this.#all;
    return { lattice: this.grid.lattice, spots: sites.map(spot), lines, links };
  }

  /** The places where a hole is, or can be drawn. */
  #sites(): Site[] {
    const { lattice, width, height } = this.grid;
    const count = width * height;
    if (count <= MOST_SITES) return Array.from({ length: count }, (_, at) => siteAt(at, this.grid));
    const steps = [-1, 0, 1];
    const near = this.#all.flatMap(({ column, row }) =>
      steps.flatMap((x) => steps.map((y) => ({ column: column + x, row: row + y }))),
    );
    const isInside = ({ column, row }: Site) => {
      const across = column - indent(row, lattice);
      return row >= 0 && row < height && across >= 0 && across < width;
    };
    const corners = [0, width - 1, count - width, count - 1].map((at) => siteAt(at, this.grid));
    const sites = [...corners, ...near.filter(isInside)].sort(inReadingOrder);
    return [...new Map(sites.map((site) => [idOf(site), site])).values()];
  }
}
