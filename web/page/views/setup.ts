// Setting up a position, a target and a shape. Each edit goes into the address.

import type { Hands, Table } from "../board/table.js";
import { choice, find, part, wire } from "../dom.js";
import { Draft, type Finish, type Tool } from "../draft.js";
import { drawn, type Go, type Place, type View } from "../place.js";
import { type Action, notify, StatusBox } from "../status.js";
import { capital, counted } from "../words.js";
import { Paste } from "./paste.js";

export class Setup implements View {
  readonly #table: Table;
  readonly #go: Go;
  readonly #paste: Paste;
  readonly #status = new StatusBox("draft");
  readonly #tools = choice("tool", (tool) => this.#go({ tool: tool as Tool }, "same"));
  readonly #finish = find("finish", HTMLSelectElement);
  readonly #lattice = find("lattice", HTMLSelectElement);
  #place!: Place;
  #draft!: Draft;

  readonly #hands: Hands = {
    tap: (id) => {
      const [draft, { tool }] = [this.#draft, this.#place];
      const next = draft.with(tool, id, !draft.has(tool, id));
      if (next === draft && tool === "survivor") notify("Tap a peg: that hole is empty.");
      if (next === draft && tool === "hole") notify("A graph or a list of lines keeps its holes.");
      this.#edit(next);
    },
    // A mouse paints what a tap on its first place would. Fingers scroll instead.
    grip: (first, pointer) => {
      if (pointer !== "mouse") return undefined;
      let draft = this.#draft;
      const { tool } = this.#place;
      const isOn = !draft.has(tool, first);
      return {
        pass: (id) => {
          draft = draft.with(tool, id, isOn);
          this.#draw(draft);
        },
        drop: () => this.#edit(draft),
        cancel: () => this.#draw(this.#draft),
      };
    },
  };

  constructor(table: Table, go: Go) {
    this.#table = table;
    this.#go = go;
    this.#paste = new Paste(go);
    wire("fill", () => this.#edit(this.#draft.withPegs(() => true)));
    wire("empty", () => this.#edit(this.#draft.withPegs(() => false)));
    wire("swap", () => this.#edit(this.#draft.withPegs((had) => !had)));
    wire("erase", () => this.#edit(this.#draft.erased()));
    wire("enlarge", () => this.#edit(this.#draft.enlarged()));
    this.#finish.addEventListener("change", () =>
      this.#edit(this.#draft.withFinish(this.#finish.value as Finish)),
    );
    this.#lattice.addEventListener("change", () =>
      this.#edit(this.#draft.withLattice(this.#lattice.value)),
    );
  }

  show(place: Place): void {
    const { game, tool, draft = Draft.of(game) } = place;
    [this.#place, this.#draft] = [place, draft];
    this.#paste.show(place);
    this.#draw(draft);
    this.#tools.value = tool;
    [this.#finish.value, this.#lattice.value] = [draft.finish, draft.grid.lattice];
    this.#lattice.disabled = part("enlarge").hidden = Boolean(draft.grid.network);
    for (const panel of part("setup").querySelectorAll<HTMLElement>("[data-tool]")) {
      panel.hidden = panel.dataset.tool !== tool;
    }
    const { fault } = draft.composed;
    if (fault) {
      this.#status.show({
        tone: "unknown",
        headline: "Not ready yet",
        detail: `${capital(fault)}.`,
      });
      return;
    }
    const actions: Action[] = [
      ["Play it", () => this.#go({ view: "play" })],
      ["Solve it", () => this.#go({ view: "solve" })],
    ];
    const headline = `${counted(game.pegs.length, "peg")} in ${counted(game.board.holes.length, "hole")}`;
    this.#status.show({ tone: "plain", headline, actions });
  }

  leave(): void {
    this.#paste.cancel();
  }

  #edit(draft: Draft): void {
    if (String(draft) !== String(this.#draft)) this.#go(drawn(this.#place, draft));
  }

  #draw(draft: Draft): void {
    this.#table.show(draft.scene(this.#place.tool === "hole"), this.#hands);
  }
}
