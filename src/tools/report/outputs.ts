// The files that a report writes.
import { dirname, join } from "node:path";
import { decodeText } from "../../base/encoding.ts";
import { InputError } from "../../base/errors.ts";
import { escapeMarkup } from "../../base/markup.ts";
import { makeFolder } from "../../node/files.ts";
import { fingerprintBytes } from "../../node/fingerprint.ts";
import { checkOutput, type FileKind, lockOutput } from "../../node/output.ts";
import { replaceFile } from "../../node/safe-write.ts";
import { gameOf } from "../../records/game.ts";
import { encodeRecord } from "../../records/write/encode.ts";
import { formatReportPage } from "../../review/player/page.ts";
import { isProblemRecord, problemRecord } from "../../review/player/problem-record.ts";
import type { PlayerReport } from "../../review/player/types.ts";
import type { Style } from "../../review/player/sections.ts";
import type { StudiedGame } from "../../review/player/study.ts";
import { isReviewPage } from "../../review/report/document.ts";

const PAGE: FileKind = { name: "a page by Tsubame", matches: (start) => isReviewPage(String(start)) };
const PROBLEM: FileKind = { name: "a problem by Tsubame", matches: (start) => isProblemRecord(decodeText(start)) };

export interface ReportFiles {
  html?: string | undefined;
  problems?: string | undefined;
  overwrite: boolean;
}

/** Finds what would fail before any time is spent on searching. */
export async function prepareFiles({ html, problems, overwrite }: ReportFiles): Promise<void> {
  if (html === "" || html === "-") throw new InputError("--html needs a file");
  if (problems === "" || problems === "-") throw new InputError("--problems needs a folder");
  if (html) {
    makeFolder(dirname(html));
    await lockOutput(html);
    checkOutput(html, overwrite ? undefined : PAGE);
  }
  if (problems) {
    makeFolder(problems);
    await lockOutput(problems);
    checkOutput(join(problems, "problem.kif"));
  }
}

export function writePage(path: string, report: PlayerReport, style: Style): void {
  // A page is for sharing, so it does not tell the folder.
  const sourceOf = ({ source }: { source: string }): string => escapeMarkup(source.replace(/^.*[\\/]/s, ""));
  replaceFile(path, formatReportPage(report, { ...style, sourceOf }));
}

/** A file is named after its position, so it keeps its name from run to run. Returns how many there are. */
export function writeProblems(folder: string, games: StudiedGame[], { words }: Style, overwrite: boolean): number {
  const names = new Set<string>();
  for (const { facts, problems } of games) {
    for (const problem of problems) {
      const kind = problem.kind === "mate" ? `mate${String(problem.solution.length).padStart(2, "0")}` : "move";
      const name = `${kind}-${fingerprintBytes(Buffer.from(problem.sfen)).slice(0, 10)}`;
      if (names.has(name)) continue;
      names.add(name);
      const game = gameOf(problemRecord(problem, facts, words));
      // Every app reads Shift_JIS, but it lacks the letters of some names.
      const format = encodeRecord(game, "kif").lost.length > 0 ? "kifu" : "kif";
      const path = join(folder, `${name}.${format}`);
      checkOutput(path, overwrite ? undefined : PROBLEM);
      replaceFile(path, encodeRecord(game, format).bytes);
    }
  }
  return names.size;
}
