// Making and finding elements. Strings only ever become text, never markup.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(action: () => void, ...content: Child[]): HTMLButtonElement {
  const element = html("button", { type: "button" }, ...content);
  element.addEventListener("click", action);
  return element;
}

/** One of the symbols of `index.html`. */
export function icon(name: string): SVGSVGElement {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/** The element of `index.html` with this id, which must be of that kind. */
export function find<E extends Element>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export function part(id: string): HTMLElement {
  return find(id, HTMLElement);
}

/** The button of `index.html` with this id, which from now on does `action`. */
export function wire(id: string, action: () => void): HTMLButtonElement {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", action);
  return element;
}

/** The radio buttons of the form with this id, which have that name too. */
export function choice(id: string, changed: (value: string) => void): RadioNodeList {
  const form = find(id, HTMLFormElement);
  const radios = form.elements.namedItem(id) as RadioNodeList;
  form.addEventListener("change", () => changed(radios.value));
  return radios;
}

/** Brings the large board into sight, after a control far below it has changed it. */
export function showBoard(): void {
  scrollTo(0, 0);
}
