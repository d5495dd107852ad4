// Two rules that hold for every control of the page.

/**
 * Makes a double click one action. Its second click would hit whatever the first has put under the
 * pointer, so it counts only in a field, or in the same element with `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  let first: Element | null = null;
  const filter = (event: MouseEvent) => {
    const target = event.target as Element;
    const control = target.closest("[data-repeats], label, input, select, textarea, summary");
    if (event.detail <= 1) first = control;
    else if (!control || control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", filter, { capture: true });
}

const canKeepFocus = (element: Element) =>
  element.getClientRects().length > 0 && !element.matches(":disabled");

/** When the focused element goes away, gives the focus to the nearest part of the page around it. */
export function keepFocus(): void {
  /** The element that was focused last, and then all that held it. */
  let path: Element[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof Element);
  });
  const check = () => {
    const [focused, heir] = [path[0], path.find(canKeepFocus)];
    if (heir === focused || !(heir instanceof HTMLElement || heir instanceof SVGElement)) return;
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(check).observe(document.body, changes);
}
