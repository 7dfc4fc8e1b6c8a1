// What the subcommands of `tsubame book` share.
import { loadCore } from "../../node/platform.ts";
import { ProgressLine } from "../../node/progress-line.ts";
import type { ToolContext } from "../../tools/book/store.ts";
import { Board } from "../../wasm/board.ts";
import { print, warn } from "../command.ts";
import { toggle } from "../flags/values.ts";

export function pathArgument(describe: string) {
  return { describe, type: "string", demandOption: true } as const;
}

export const INPUT = pathArgument("A book: YaneuraOu's .db or .ybb, Apery's .bin or ShogiGUI's .sbk");
export const OUTPUT = pathArgument("The book to write, which may be the input: .ybb for binary, otherwise text");

export const SKIP_OPTION = {
  "skip-bad-lines": toggle("Name and skip the lines that cannot be read"),
} as const;

/** Runs `work` with progress and warnings on standard error, and prints the lines that it returns. */
export async function runTool(
  work: (context: ToolContext) => string | string[] | Promise<string | string[]>,
  { skipBadLines, overwrite }: { skipBadLines?: boolean; overwrite?: boolean } = {},
): Promise<void> {
  const progress = new ProgressLine();
  const onWarning = (message: string): void => {
    progress.clear();
    warn(`warning: ${message}`);
  };
  const context = {
    board: new Board(loadCore()),
    warn: onWarning,
    report: (text: string) => progress.update(text),
    skipsBadLines: skipBadLines,
    overwrites: overwrite,
  };
  let lines: string[];
  try {
    lines = [await work(context)].flat();
  } finally {
    progress.clear();
  }
  if (lines.length > 0) print(lines.join("\n"));
}
