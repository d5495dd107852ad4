// What the page tells the user.

import type { Outlook } from "../generated/solver.js";
import { button, html, icon, part } from "./dom.js";
import { type Allowance, longer } from "./thinker.js";

/** Each has its own sign, so that none is told by colour alone. */
export type Tone = Outlook | "won" | "thinking" | "plain";

/** A button. `name` is for screen readers, if the label is too short to stand alone. */
export type Action = readonly [label: string, act: () => void, name?: string];

export interface Status {
  tone: Tone;
  headline: string;
  /** One paragraph to a line. */
  detail?: string | undefined;
  actions?: readonly Action[];
}

/** A box with a sign, a headline, a detail and buttons. Screen readers read out its changes. */
export class StatusBox {
  readonly #box: HTMLElement;
  readonly #words = html("div", { class: "words", role: "status" });
  readonly #actions = html("div", { class: "actions" });
  #offered: readonly Action[] = [];

  constructor(id: string) {
    this.#box = part(id);
    this.#box.tabIndex = -1;
    this.#box.append(this.#words, this.#actions);
  }

  show({ tone, headline, detail, actions = [] }: Status): void {
    const paragraphs = (detail ?? "").split("\n").map((text) => html("p", {}, text.trim()));
    const text = html("div", {}, html("strong", {}, headline), ...paragraphs);
    if (this.#box.dataset.tone !== tone || this.#words.textContent !== text.textContent) {
      this.#words.replaceChildren(icon(tone), text);
    }
    // Buttons that stay the same are left in place, so that news of progress cannot swallow a click.
    const buttons = actions.map(([label, , name], index) => {
      const element = button(() => this.#offered[index]?.[1](), label);
      element.ariaLabel = name ?? null;
      return element;
    });
    const firstChanged = buttons.findIndex(
      (it, at) => !it.isEqualNode(this.#actions.children.item(at)),
    );
    const kept = firstChanged < 0 ? buttons.length : firstChanged;
    while (this.#actions.children.length > kept) this.#actions.lastChild?.remove();
    this.#actions.append(...buttons.slice(kept));
    this.#offered = actions;
    this.#box.dataset.tone = tone;
    this.#box.hidden = false;
  }

  hide(): void {
    this.#box.hidden = true;
  }
}

/** The offer to try again with more than `had`, if there is more to give. */
export function thinkLonger(
  had: Allowance,
  reason: string | undefined,
  again: (more: Allowance) => void,
): Action[] {
  const more = longer(had, reason);
  return more ? [["Think longer", () => again(more)]] : [];
}

/** `the time limit of 10 s`. */
export function limitInWords({ seconds, megabytes }: Allowance, reason?: string): string {
  return `the ${reason} of ${reason === "memory limit" ? `${megabytes} MB` : `${seconds} s`}`;
}

/** Puts a message over the foot of the screen, or takes it away. */
export function notify(message?: string): void {
  part("notice-text").textContent = message ?? "";
  part("notice").hidden = !message;
}

/** Says something to screen readers alone. */
export function announce(text: string): void {
  part("announcer").textContent = text;
}
