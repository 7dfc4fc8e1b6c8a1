// Elements are only ever built from nodes and strings, never parsed from markup, so outside text stays text.
export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const isAbsent = value === undefined || (value === false && !name.startsWith("aria-"));
    if (isAbsent) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

export function fill(element: Element, children: readonly Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  element.replaceChildren(fragment);
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  setAttributes(element, attributes);
  fill(element, children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return build(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Part of the page. `render` brings it up to date, and is cheap when nothing that it shows has changed. */
export interface View {
  element: Element;
  render(): void;
}

/** A function that calls `draw` if any of `inputs()` differs from the last time. */
export function whenChanged(inputs: () => unknown[], draw: () => void): () => void {
  let last: unknown[] | undefined;
  return () => {
    const now = inputs();
    if (last?.length === now.length && last.every((value, index) => value === now[index])) return;
    last = now;
    draw();
  };
}
