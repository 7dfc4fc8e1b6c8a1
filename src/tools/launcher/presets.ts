// A file of `name = value` lines that change the defaults of options.
import { decodeText } from "../../base/encoding.ts";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { checkFormatVersion } from "../../base/format-version.ts";
import { contentLines } from "../../base/text.ts";
import type { Option, OptionSet } from "../../engine/option-set.ts";
import { readBytes } from "../../node/files.ts";
import { JAPANESE_LABELS } from "./labels.ts";

const FORMAT_VERSION = 1;
const MAX_BYTES = 2 ** 20;
const MAX_PROBLEMS = 20;

function takesText({ type }: Option): boolean {
  return type === "string" || type === "filename";
}

/** Reads `name = value`, also as a Japanese keyboard types it. The value is not yet checked. */
export function parseAssignment(text: string, options: OptionSet): [name: string, value: string] {
  const separator = /[=＝]/.exec(text);
  if (!separator) throw new InputError(`${quote(text)} is not of the form name = value`);
  const option = options.require(text.slice(0, separator.index).normalize("NFKC").trim());
  const value = text.slice(separator.index + 1).trim();
  // A path may hold any character, so only the other kinds of value are tidied.
  if (takesText(option)) return [option.name, value.replace(/^(?:'(.*)'|[“”](.*)[“”])$/, "$1$2")];
  const bare = value
    .normalize("NFKC")
    .split(/#|\/\//)[0]!
    .trim();
  const unquoted = bare.replace(/^(["'])(.*)\1$/, "$2").replace(/^[−ー]/, "-");
  return [option.name, /^[+-]?\d{1,3}(,\d{3})+$/.test(unquoted) ? unquoted.replaceAll(",", "") : unquoted];
}

function readPresets(path: string): string {
  const text = decodeText(readBytes(path, MAX_BYTES));
  checkFormatVersion(path, Number(/#[ \t]*Tsubame presets, version (\d+)/i.exec(text)?.[1]), FORMAT_VERSION);
  return text;
}

/** Applies every good line, and returns what is wrong with the others or with the file. */
export function applyPresets(path: string, options: OptionSet): string[] {
  const problems: string[] = [];
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  };
  attempt(() => {
    for (const { number, text } of contentLines(readPresets(path))) {
      if (problems.length === MAX_PROBLEMS)
        throw new InputError(`${path}: too many bad lines; it is not read from line ${number} on`);
      if (text.startsWith("＃")) continue;
      attempt(() => withPlace(`${path}:${number}`, () => options.preset(...parseAssignment(text, options))));
    }
  });
  return problems;
}

/** Applies the presets for a GUI, and returns what its user should be told. */
export function applyGuiPresets(path: string, options: OptionSet): string[] {
  const errors = applyPresets(path, options).map((problem) => `error: ${problem}`);
  const warnings = options.all
    .filter((option) => String(options.defaultOf(option)).includes(" "))
    .map(
      ({ name }) =>
        `warning: ${path}: ShogiHome cuts a default at its first space. Give ${name} a path without one, or set it in the GUI`,
    );
  return [...errors, ...warnings];
}

function describeOption(option: Option): string {
  const range = option.type === "spin" ? `${option.min} .. ${option.max}` : "";
  const choices = option.type === "combo" ? option.choices.join(", ") : "";
  const allowed = option.type === "check" ? "true, false" : range || choices || "path";
  return `${JAPANESE_LABELS.get(option.name) ?? option.name} [${allowed}]`;
}

/** Every line is a comment, so that the defaults of later releases still take effect. */
export function presetsTemplate(options: readonly Option[]): string[] {
  return [
    `# Tsubame presets, version ${FORMAT_VERSION}`,
    "# To change a default, remove the # before its name and edit the value. Relative paths start from this folder.",
    "# 既定値を変えるには、名前の前の # を消して値を書き換えます。相対パスはこのフォルダが起点です。",
    ...options.flatMap((option) => ["", `## ${describeOption(option)}`, `# ${option.name} = ${option.default}`.trim()]),
  ];
}
