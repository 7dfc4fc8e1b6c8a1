import { type Child, html, svg } from "./dom.ts";

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  open: "M3 19V5h6l2 3h10v11Z",
  export: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  edit: "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
  play: "M12 3l6 3 2 15H4L6 6Z",
  add: "M12 5v14M5 12h14",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  comment: "M4 5h16v11h-9l-4 4v-4H4Z",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

export function button(content: Child | Child[], onClick: () => void, className?: string): HTMLButtonElement {
  const element = html("button", { type: "button", class: className }, ...[content].flat());
  element.addEventListener("click", onClick);
  return element;
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  const element = button(icon(name), onClick, "icon-button");
  element.title = label;
  element.setAttribute("aria-label", label);
  return element;
}

export type Choices<Value> = readonly (readonly [value: Value, label: string])[];

export function select<Value>(label: string, choices: Choices<Value>, chosen: Value, onChange: (value: Value) => void) {
  const options = choices.map(([value, name]) => html("option", { selected: value === chosen }, name));
  const element = html("select", { "aria-label": label }, ...options);
  element.addEventListener("change", () => onChange(choices[element.selectedIndex]![0]));
  return element;
}

/** A select with its label in view. */
export function field<Value>(label: string, choices: Choices<Value>, chosen: Value, onChange: (value: Value) => void) {
  return html("label", { class: "field" }, html("span", {}, label), select(label, choices, chosen, onChange));
}

export function row(...children: Child[]): HTMLElement {
  return html("div", { class: "row" }, ...children);
}

export function panel(name: string, title: string, tools: Child[], ...body: Child[]): HTMLElement {
  const header = html("header", {}, html("h2", {}, title), ...tools);
  return html("section", { class: `panel ${name}`, "aria-label": title }, header, ...body);
}
