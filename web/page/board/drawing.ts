// A scene as SVG. Holes stay the same elements while the shape does, and so keep the focus.

import type { Game, Jump } from "../../generated/solver.js";
import { button, html, svg } from "../dom.js";
import { distance, outline, PITCH, type Point, pointOf, RIM, scaled, span } from "./geometry.js";
import { type Scene, type Spot, sceneOfGame, type Verdict } from "./scene.js";

/** No label is drawn smaller than this many pixels. */
const LEAST_LETTERS = 9.5;
/** The width of a digit, as a part of its height. */
const DIGIT_WIDTH = 0.58;

export interface DrawnSpot extends Point {
  spot: Spot;
  element: SVGGElement;
}

export function peg(): SVGGElement {
  const shadow = svg("circle", { class: "shadow", cx: 2, cy: 5, r: 36 });
  return svg("g", { class: "piece" }, shadow, svg("circle", { class: "marble", r: 35 }));
}

type PlacedBadge = Point & { verdict: Verdict };

export class Drawing {
  readonly spots = new Map<string, DrawnSpot>();
  /** For pegs in the air. */
  readonly air = svg("g", { class: "overlay" });
  readonly #root: SVGSVGElement;
  readonly #wood = svg("g", { "aria-hidden": "true" });
  readonly #holes = svg("g");
  readonly #signs = svg("g", { class: "overlay", "aria-hidden": "true" });
  #shape = "";
  /** The characters of the longest label. */
  #longest = 0;

  constructor(root: SVGSVGElement) {
    this.#root = root;
    root.append(this.#wood, this.#holes, this.#signs, this.air);
    new ResizeObserver(() => this.#sizeLetters()).observe(root);
  }

  show(scene: Scene): void {
    const shape =
      scene.lattice + scene.spots.map((s) => `${s.id} ${s.point ?? [s.column, s.row]}`).join();
    if (shape !== this.#shape) this.#layOut(scene);
    this.#shape = shape;
    for (const spot of scene.spots) {
      const drawn = this.at(spot.id);
      drawn.spot = spot;
      const size = spot.text.length > 3 ? ["long"] : [];
      drawn.element.setAttribute("class", ["spot", spot.holds, ...spot.marks, ...size].join(" "));
      drawn.element.querySelector("text")?.replaceChildren(spot.text);
    }
    this.#longest = Math.max(...scene.spots.map(({ text }) => text.length));
    this.#sizeLetters();
    this.#root.classList.toggle("won", Boolean(scene.isWon));
    this.#carve(scene);
    const placed: PlacedBadge[] = [];
    const badges = (scene.badges ?? []).map(({ jump, verdict }) =>
      this.#badge(jump, verdict, placed),
    );
    this.#signs.replaceChildren(...badges, ...(scene.arrow ? [this.#arrow(scene.arrow)] : []));
  }

  at(id: string): DrawnSpot {
    const drawn = this.spots.get(id);
    if (!drawn) throw new Error(`the board has no hole ${id}`);
    return drawn;
  }

  /** Keeps the labels large enough to read, and hides them where they would then run together. */
  #sizeLetters(): void {
    const scale = this.#root.isConnected && this.#root.getScreenCTM()?.a;
    if (!scale) return;
    const least = LEAST_LETTERS / scale;
    this.#root.style.setProperty("--least-letters", `${least}px`);
    this.#root.classList.toggle("crowded", least * DIGIT_WIDTH * this.#longest > PITCH);
  }

  #layOut({ spots, lattice }: Scene): void {
    this.spots.clear();
    for (const spot of spots) {
      const { x, y } = pointOf(spot, lattice);
      const element = svg(
        "g",
        { transform: `translate(${x} ${y})`, "data-id": spot.id },
        svg("circle", { class: "reach", r: 52 }),
        svg("circle", { class: "pit", r: 27 }),
        svg("circle", { class: "ring", r: 42 }),
        svg("circle", { class: "halo", r: 47 }),
        peg(),
        svg("text"),
      );
      this.spots.set(spot.id, { x, y, spot, element });
    }
    const all = [...this.spots.values()];
    this.#holes.replaceChildren(...all.map((drawn) => drawn.element));
    const [[left, right], [top, bottom]] = [span(all.map((p) => p.x)), span(all.map((p) => p.y))];
    // A tiny board is not blown up to fill the page.
    const margin = Math.max(RIM + 14, (440 - Math.max(right - left, bottom - top)) / 2);
    const box = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
    this.#root.setAttribute("viewBox", box.join(" "));
  }

  #carve({ lines, links }: Scene): void {
    const points = outline([...this.spots.values()].filter(({ spot }) => spot.holds !== "gap"));
    const xy = ({ x, y }: Point) => `${x} ${y}`;
    const grooves =
      links?.map(([a, b, bend]) => `M${xy(this.at(a))}Q${xy(scaled(bend))} ${xy(this.at(b))}`) ??
      lines.map(([a, b]) => `M${xy(this.at(a))}L${xy(this.at(b))}`);
    this.#wood.replaceChildren(
      svg("polygon", { class: "edge", points, transform: "translate(0 10)" }),
      svg("polygon", { class: "wood", points }),
      svg("path", { class: links ? "grooves links" : "grooves", d: grooves.join("") }),
    );
  }

  /**
   * A sign that points into the hole where the jump lands, from the side that it comes from. With no lattice
   * several jumps may come from one side, so it steps back from any `placed` sign with another verdict.
   */
  #badge(jump: Jump, verdict: Verdict, placed: PlacedBadge[]): SVGGElement {
    const [over, to] = [this.at(jump.over), this.at(jump.to)];
    const behind = (length: number): Point => {
      const part = length / distance(over, to);
      return { x: to.x + (over.x - to.x) * part, y: to.y + (over.y - to.y) * part };
    };
    const others = placed.filter((other) => other.verdict !== verdict);
    const isFree = (point: Point) => others.every((other) => distance(other, point) > 24);
    const { x, y } = [47, 81].map(behind).find(isFree) ?? behind(115);
    placed.push({ x, y, verdict });
    const degrees = (Math.atan2(to.y - over.y, to.x - over.x) * 180) / Math.PI;
    return svg(
      "g",
      { class: `badge ${verdict}`, transform: `translate(${x} ${y})` },
      svg("path", { d: "M29 0 13 14A19 19 0 1 1 13-14Z", transform: `rotate(${degrees})` }),
      svg("use", { href: `#s-${verdict}`, x: -17, y: -17, width: 34, height: 34 }),
    );
  }

  /** It bows, so as to hide no label. */
  #arrow(jump: Jump): SVGGElement {
    const [over, to] = [this.at(jump.over), this.at(jump.to)];
    const length = distance(over, to);
    const [dx, dy] = [(to.x - over.x) / length, (to.y - over.y) / length];
    const at = (along: number, aside: number) =>
      `${over.x + along * dx + aside * dy} ${over.y + along * dy - aside * dx}`;
    let shaft = `M${at(24 - length, 26)}Q${at(0, 76)} ${at(length - 20, 22)}`;
    if (jump.written) {
      // With no lattice, the three holes need not lie in a row, so the arrow turns beside the middle one.
      const from = this.at(jump.from);
      const part = 36 / distance(from, over);
      const start = `${from.x + (over.x - from.x) * part} ${from.y + (over.y - from.y) * part}`;
      shaft = `M${start}L${at(0, 44)}L${at(length - 20, 22)}`;
    }
    const d = `${shaft}M${at(length - 46, 20)}L${at(length - 20, 22)}L${at(length - 33, 45)}`;
    return svg("g", { class: "arrow" }, svg("path", { d }), svg("path", { d }));
  }
}

/** A picture of `scene` that does nothing. */
function picture(scene: Scene, label?: string): SVGSVGElement {
  const root = svg("svg", { class: "board", role: "img" });
  root.setAttribute(label ? "aria-label" : "aria-hidden", label ?? "true");
  new Drawing(root).show(scene);
  return root;
}

/** A picture with a `caption`, and with a `label` that says to screen readers what it shows. */
export function figure(scene: Scene, label: string, caption: string): HTMLElement {
  return html("figure", {}, picture(scene, label), html("figcaption", {}, caption));
}

/** An item for a list of `cards`: a small board to tap. */
export function card(game: Game, title: string, note: string, pick: () => void): HTMLLIElement {
  const words = [html("span", {}, title), " ", html("small", {}, note)];
  return html("li", {}, button(pick, picture(sceneOfGame(game)), ...words));
}
