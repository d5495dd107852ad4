// Where holes are drawn. Neighbours in a row lie one `PITCH` apart.

export const PITCH = 100;
/** How far the wood reaches beyond the middle of an outer hole. */
export const RIM = 68;

export interface Point {
  x: number;
  y: number;
}

export interface Cell {
  column: number;
  row: number;
  /** On a board with no lattice, this takes the place of the column and the row. */
  point?: readonly [number, number] | undefined;
}

/** Brings a point of the solver to the scale of the drawing. */
export function scaled([x, y]: readonly [number, number]): Point {
  return { x: Math.round(x * PITCH), y: Math.round(y * PITCH) };
}

export function pointOf({ column, row, point }: Cell, lattice: string): Point {
  if (point) return scaled(point);
  return lattice === "triangular"
    ? { x: (column - row / 2) * PITCH, y: Math.round(row * Math.sqrt(0.75) * PITCH) }
    : { x: column * PITCH, y: row * PITCH };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function span(values: readonly number[]): [least: number, most: number] {
  return [Math.min(...values), Math.max(...values)];
}

/** The one of `items` with the least `cost`, unless all cost `Infinity`. */
export function cheapest<T>(items: Iterable<T>, cost: (item: T) => number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    if (cost(item) < least) [best, least] = [item, cost(item)];
  }
  return best;
}

/** The corners of a smooth plate under `points`: in each direction, the furthest one and the rim. */
export function outline(points: readonly Point[]): string {
  const DIRECTIONS = 120;
  const corner = (turn: number) => {
    const angle = (2 * Math.PI * (turn + 0.5)) / DIRECTIONS;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const furthest = cheapest(points, ({ x, y }) => -(x * dx + y * dy));
    return furthest
      ? `${(furthest.x + RIM * dx).toFixed(1)},${(furthest.y + RIM * dy).toFixed(1)}`
      : "";
  };
  return Array.from({ length: DIRECTIONS }, (_, turn) => corner(turn)).join(" ");
}
