// The parts of the published declarations that the build writes from the engine's own tables.
import { BOOK_OPTIONS } from "../../engine/book/play/options.ts";
import type { Option } from "../../engine/option-set.ts";
import { OPTION_ALIASES, OPTIONS } from "../../engine/options.ts";
import { CASTLES } from "../../shogi/formations/castles.ts";
import { OPENINGS, RANGING_ROOKS } from "../../shogi/formations/openings.ts";
import { HASH_MEGABYTES } from "./settings.ts";

/** Stands for what `generatedDeclarations` writes. */
export type UsiOptions = object;

function union(names: readonly string[]): string {
  return names.map((name) => JSON.stringify(name)).join(" | ");
}

function declareOption(name: string, option: Option): string {
  const range = option.type === "spin" ? `From ${option.min} to ${option.max}. ` : "";
  const type = option.type === "combo" ? union(option.choices) : typeof option.default;
  const value = option === OPTIONS.hash ? HASH_MEGABYTES : option.default;
  return `  /** ${range}By default ${JSON.stringify(value)}. */\n  ${name}?: ${type};\n`;
}

export function generatedDeclarations(): string {
  const options = [...Object.values(OPTIONS), ...Object.values(BOOK_OPTIONS)];
  const named = [...options.map((option) => [option.name, option] as const), ...Object.entries(OPTION_ALIASES)];
  return [
    "/** Every USI option, with its type. docs/options.md says what each does. */",
    `export type UsiOptions = {\n${named.map(([name, option]) => declareOption(name, option)).join("")}};`,
    `export type Castle = ${union(Object.keys(CASTLES))};`,
    `export type Opening = ${union(Object.keys(OPENINGS))};`,
    `export type RookStyle = ${union([...Object.keys(RANGING_ROOKS), "static"])};`,
  ].join("\n");
}
