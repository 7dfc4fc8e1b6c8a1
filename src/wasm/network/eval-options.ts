// eval_options.txt, in which a network's author sets options. Only those that concern the evaluation are taken.
import { quote } from "../../base/errors.ts";
import { defineNotices, type Notice } from "../../base/notice.ts";
import { linesOf } from "../../base/text.ts";
import type { NamedFile } from "./files.ts";

export const MAX_FV_SCALE = 128;
const LISTED_NAMES = 20;

export interface EvalOptions {
  fvScale?: number | undefined;
  evalShape?: string | undefined;
}

const NOTICES = defineNotices({
  evalOptionsLeftOut: (file: string, names: string) =>
    `${file}: only FV_SCALE and EvalShape are taken from it, not ${names}`,
  evalOptionRefused: (file: string, line: number, text: string, allowed: string) =>
    `${file}: line ${line}, ${text}, is left out: the value must be ${allowed}`,
});

/** A line is `NAME VALUE`, `NAME=VALUE`, or the USI command that declares or sets the option. */
function split(line: string): [name: string, value: string] {
  const words = line.normalize("NFKC").split(/[\s=]+/);
  if (!/^(set)?option$/.test(words[0]!) || words[1] !== "name") return [words[0]!, words[1] ?? ""];
  return [words[2] ?? "", words.find((_, index) => /^(default|value)$/.test(words[index - 1] ?? "")) ?? ""];
}

/** The first good line for an option counts. */
export function readEvalOptions(file: NamedFile | undefined, notify?: (notice: Notice) => void): EvalOptions {
  const options: EvalOptions = {};
  if (!file) return options;
  const others = new Set<string>();
  // Only ASCII counts, which is the same in every other encoding that people save.
  const decoder = new TextDecoder(file.bytes[0] === 0xff ? "utf-16le" : "utf-8");
  for (const { number, text } of linesOf(decoder.decode(file.bytes))) {
    const [name, value] = split(text);
    const refuse = (allowed: string) => notify?.(NOTICES.evalOptionRefused(file.name, number, quote(text), allowed));
    if (/^FV_SCALE$/i.test(name)) {
      if (/^\+?\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MAX_FV_SCALE)
        options.fvScale ??= Number(value);
      else refuse(`a whole number from 1 to ${MAX_FV_SCALE}`);
    } else if (/^EvalShape$/i.test(name)) {
      if (/^SFNN\w+$/i.test(value)) options.evalShape ??= value;
      else refuse("a name such as SFNN_ka2_2048_8_64_progress8");
    } else if (others.size < LISTED_NAMES) others.add(quote(name));
  }
  if (others.size > 0) notify?.(NOTICES.evalOptionsLeftOut(file.name, [...others].join(", ")));
  return options;
}

export function formatEvalOptions({ fvScale, evalShape }: EvalOptions): string {
  return (fvScale ? `FV_SCALE ${fvScale}\n` : "") + (evalShape ? `EvalShape ${evalShape}\n` : "");
}
