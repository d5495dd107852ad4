// The browser's history: an entry for each address, and one more while a dialog is open.

import type { Entry } from "./place.js";

/** The state of the entry that a dialog adds, so that Back closes it. */
const DIALOG = "dialog";
const RETRY_MS = 1000;

export class History {
  readonly #dialog: HTMLDialogElement;
  /** A change that the browser has not taken yet. */
  #pending: { address: string; entry: Entry; timer: number } | undefined;
  /** The address under the open dialog's entry, and the newest one, which work behind it may have changed. */
  #behind: { opened: string; newest: string } | undefined;
  #isClosing = false;

  /** `follow` is called whenever the user goes to another address. */
  constructor(dialog: HTMLDialogElement, follow: () => void) {
    this.#dialog = dialog;
    // A reload leaves the dialog closed, on an entry like any other.
    if (history.state === DIALOG) history.replaceState(null, "");
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.closeDialog();
    });
    dialog.addEventListener("close", () => dialog.open || this.closeDialog());
    addEventListener("popstate", () => {
      const behind = this.#behind;
      this.#drop();
      this.#shut();
      if (behind?.opened === location.hash) this.record(behind.newest, "same");
      else follow();
    });
  }

  record(address: string, entry: Entry): void {
    if (this.#pending?.entry === "new") entry = "new";
    this.#drop();
    if (this.#behind) this.#behind.newest = address;
    if (address === location.hash) return;
    this.#write(address, entry, this.#behind ? DIALOG : null);
    if (address === location.hash) return;
    const timer = window.setTimeout(() => this.record(address, entry), RETRY_MS);
    this.#pending = { address, entry, timer };
  }

  openDialog(): void {
    this.#dialog.showModal();
    this.#write(location.href, "new", DIALOG);
    if (history.state !== DIALOG) return;
    this.#behind = { opened: location.hash, newest: this.#pending?.address ?? location.hash };
  }

  /** Closes the dialog by going back. It stays open until the browser has done so. */
  closeDialog(): void {
    if (!this.#behind) this.#shut();
    else if (!this.#isClosing) history.back();
    this.#isClosing = Boolean(this.#behind);
  }

  /** Closes the dialog for what was chosen in it, and says which kind of entry that is to be. */
  leaveDialog(): Entry {
    const hasEntry = Boolean(this.#behind);
    this.#shut();
    if (hasEntry) this.#write(location.href, "same", null);
    return hasEntry ? "same" : "new";
  }

  #shut(): void {
    [this.#behind, this.#isClosing] = [undefined, false];
    this.#dialog.close();
  }

  #drop(): void {
    clearTimeout(this.#pending?.timer);
    this.#pending = undefined;
  }

  /** Browsers refuse a burst of changes, such as a key that is held down: Chromium in silence. */
  #write(address: string, entry: Entry, state: string | null): void {
    try {
      history[entry === "new" ? "pushState" : "replaceState"](state, "", address);
    } catch {
      // Safari and Firefox throw. The caller sees that nothing has changed.
    }
  }
}
