import type { ComponentChildren, ComponentProps } from "preact";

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
  games: "M4 20V4h4v16ZM8 20V7h4v13ZM14 7l3.8-1L21 19l-3.8 1Z",
  close: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof ICONS;

/** For `class`: the names that are switched on. */
export function classes(names: Record<string, unknown>): string {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Button(props: ComponentProps<"button">) {
  return <button type="button" {...props} />;
}

export function IconButton({ icon, label, ...props }: { icon: IconName; label: string } & ComponentProps<"button">) {
  return (
    <Button class="icon-button" title={label} aria-label={label} {...props}>
      <Icon name={icon} />
    </Button>
  );
}

export type Choices<Value> = readonly (readonly [value: Value, label: string])[];

export function choicesOf<Value>(values: readonly Value[], nameOf: (value: Value) => string): Choices<Value> {
  return values.map((value) => [value, nameOf(value)]);
}

interface SelectProps<Value> {
  label: string;
  title?: string;
  choices: Choices<Value>;
  value: Value;
  onChange(value: Value): void;
}

export function Select<Value>({ label, title, choices, value, onChange }: SelectProps<Value>) {
  return (
    <select
      aria-label={label}
      title={title}
      value={choices.findIndex(([each]) => each === value)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]![0])}
    >
      {choices.map(([, name], index) => (
        <option value={index}>{name}</option>
      ))}
    </select>
  );
}

/** A select with its label in view. */
export function Field<Value>(props: SelectProps<Value>) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <Select {...props} />
    </label>
  );
}

export interface PanelPlace {
  /** On a small screen, another panel's tab is chosen. */
  isBehind?: boolean | undefined;
}

interface PanelProps extends PanelPlace {
  name: string;
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, title, tools, isBehind, children }: PanelProps) {
  return (
    <section class={classes({ panel: true, [name]: true, behind: isBehind })} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}
