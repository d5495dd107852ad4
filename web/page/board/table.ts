// The large board: it shows a scene, takes clicks, drags and keys, and lets pegs fly.

import type { Jump } from "../../generated/solver.js";
import { find } from "../dom.js";
import { Drawing, type DrawnSpot, peg } from "./drawing.js";
import { cheapest, distance, PITCH, type Point } from "./geometry.js";
import { type Scene, spotInWords } from "./scene.js";

/** What a view does with the board. Spots are given by their ids. */
export interface Hands {
  /** A click, a tap, Enter or Space. */
  tap(id: string): void;
  /** What dragging from this spot does, if anything. `pointer` is `mouse`, `pen` or `touch`. */
  grip(id: string, pointer: string): Drag | undefined;
}

export interface Drag {
  /** Whether a peg is drawn under the pointer. */
  carries?: boolean;
  /** Called for each spot on the way, beginning with the first. */
  pass(id: string): void;
  /** There is no `id` if the drag ends off the spots. */
  drop(id: string | undefined): void;
  cancel(): void;
}

interface Grip {
  drag: Drag;
  /** Where the pointer was last seen, and the last spot that it was over. */
  at: Point;
  id: string;
  hasMoved: boolean;
  carried?: SVGGElement;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A pointer that moves less than this has tapped. */
const SLACK = 0.3 * PITCH;
const FLIGHT_MS = 320;

const place = ({ x, y }: Point, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Table {
  readonly #root = find("board", SVGSVGElement);
  readonly #drawing = new Drawing(this.#root);
  #hands: Hands | undefined;
  /** The one spot that Tab stops at. */
  #cursor = "";
  #grip: Grip | undefined;
  /** A drag ends with a click, which is no tap. */
  #hasDragged = false;

  constructor() {
    const root = this.#root;
    // As an image, which it is by default, it would hide its holes from screen readers.
    root.setAttribute("role", "group");
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#press(event));
    root.addEventListener("pointerdown", (event) => this.#grab(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", (event) => this.#drop(event));
    // Safari heeds `touch-action` only on the board as a whole, which could then not be scrolled.
    const holdStill = (event: TouchEvent) => this.#grip && event.preventDefault();
    root.addEventListener("touchmove", holdStill, { passive: false });
  }

  /** With no `hands`, the board is only to be looked at. */
  show(scene: Scene, hands?: Hands): void {
    const hadFocus = this.#root.contains(document.activeElement);
    this.#hands = hands;
    this.#drawing.show(scene);
    if (!this.#drawing.spots.has(this.#cursor)) {
      this.#cursor = scene.spots[scene.spots.length >> 1]?.id ?? "";
    }
    this.#root.classList.toggle("live", Boolean(hands));
    for (const { element, spot } of this.#drawing.spots.values()) {
      element.setAttribute("role", hands ? "button" : "img");
      element.setAttribute("aria-label", spotInWords(spot));
      element.setAttribute("tabindex", hands && spot.id === this.#cursor ? "0" : "-1");
    }
    if (hadFocus && hands) this.#focus(this.#cursor);
  }

  /** Ends a drag with no effect, and says whether there was one. */
  letGo(): boolean {
    const drag = this.#release();
    drag?.cancel();
    return Boolean(drag);
  }

  /** Animates the `jumps` of one peg, or their taking back, once the board shows the result. */
  fly(jumps: readonly Jump[], way: "forwards" | "backwards"): void {
    for (const piece of this.#root.querySelectorAll(".piece")) {
      for (const animation of piece.getAnimations()) animation.finish();
    }
    if (!jumps[0] || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const at = (id: string) => this.#drawing.at(id);
    const timing = { duration: FLIGHT_MS * jumps.length, easing: "ease-in-out" };
    const inAir = (frames: PropertyIndexedKeyframes) => {
      const piece = this.#drawing.air.appendChild(peg());
      piece.animate(frames, timing).onfinish = () => piece.remove();
    };
    const fade = (id: string, opacity: number[]) =>
      at(id).element.querySelector(".piece")?.animate({ opacity }, timing);
    for (const { over } of jumps) {
      const transform = [1, 1, 0.4].map((scale) => place(at(over), scale));
      if (way === "backwards") fade(over, [0, 0, 1]);
      else inAir({ transform, opacity: [1, 1, 0] });
    }
    const path = [jumps[0].from, ...jumps.flatMap(({ over, to }) => [over, to])];
    if (way === "backwards") path.reverse();
    const aloft = ({ x, y }: Point) => place({ x, y: y - 22 }, 1.3);
    inAir({ transform: path.map((id, index) => (index % 2 ? aloft(at(id)) : place(at(id)))) });
    fade(path.at(-1) as string, [0, 0]);
  }

  #focus(id: string): void {
    this.#drawing.spots.get(this.#cursor)?.element.setAttribute("tabindex", "-1");
    this.#cursor = id;
    this.#drawing.at(id).element.setAttribute("tabindex", "0");
    this.#drawing.at(id).element.focus({ preventScroll: true });
  }

  #idOf({ target }: Event): string | undefined {
    return (target as Element).closest<SVGElement>(".spot")?.dataset.id;
  }

  #pointOf({ clientX, clientY }: PointerEvent): Point {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#root.getScreenCTM()?.inverse());
  }

  #under(at: Point): string | undefined {
    const nearest = cheapest(this.#drawing.spots.values(), (spot) => distance(spot, at));
    return nearest && distance(nearest, at) < 0.75 * PITCH ? nearest.spot.id : undefined;
  }

  #click(event: MouseEvent): void {
    const id = this.#idOf(event);
    if (!id || !this.#hands || this.#hasDragged) return;
    this.#focus(id);
    this.#hands.tap(id);
  }

  #press(event: KeyboardEvent): void {
    const [id, way] = [this.#idOf(event), ARROWS[event.key]];
    if (!id || !this.#hands || event.altKey || event.ctrlKey || event.metaKey) return;
    if (way) this.#focus(this.#next(this.#drawing.at(id), way));
    else if (event.key === "Enter" || event.key === " ") this.#hands.tap(id);
    else return;
    event.preventDefault();
  }

  /** The nearest spot that lies that `way`, the straighter the better. */
  #next(from: DrawnSpot, way: Point): string {
    const cost = ({ x, y }: Point) => {
      const [dx, dy] = [x - from.x, y - from.y];
      const [ahead, aside] = [dx * way.x + dy * way.y, Math.abs(dx * way.y - dy * way.x)];
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    };
    return (cheapest(this.#drawing.spots.values(), cost) ?? from).spot.id;
  }

  #grab(event: PointerEvent): void {
    const id = this.#idOf(event);
    if (!id || !event.isPrimary || event.button !== 0) return;
    const drag = this.#hands?.grip(id, event.pointerType);
    if (drag) this.#grip = { drag, id, at: this.#pointOf(event), hasMoved: false };
  }

  #move(event: PointerEvent): void {
    const grip = this.#grip;
    if (!grip || !event.isPrimary) return;
    const [from, to] = [grip.at, this.#pointOf(event)];
    if (!grip.hasMoved) {
      if (distance(from, to) < SLACK) return;
      grip.hasMoved = this.#hasDragged = true;
      this.#root.setPointerCapture(event.pointerId);
      if (grip.drag.carries) grip.carried = this.#drawing.air.appendChild(peg());
      grip.drag.pass(grip.id);
    }
    if (grip.carried) grip.carried.style.transform = place(to, 1.2);
    // A quick hand crosses several spots between two events.
    const steps = Math.ceil(distance(from, to) / SLACK);
    for (let step = 1; step <= steps; step++) {
      const between = (axis: "x" | "y") => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const id = this.#under({ x: between("x"), y: between("y") }) ?? grip.id;
      if (id !== grip.id) grip.drag.pass(id);
      grip.id = id;
    }
    grip.at = to;
  }

  #drop(event: PointerEvent): void {
    if (!event.isPrimary) return;
    if (event.type === "pointercancel") this.letGo();
    else this.#release()?.drop(this.#under(this.#pointOf(event)));
    setTimeout(() => {
      this.#hasDragged = false;
    });
  }

  /** Ends the grip, and returns its drag if one had begun. */
  #release(): Drag | undefined {
    const grip = this.#grip;
    this.#grip = undefined;
    grip?.carried?.remove();
    return grip?.hasMoved ? grip.drag : undefined;
  }
}
