// What the command prints and writes for each game.
import { basename } from "node:path";
import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { print } from "../../node/terminal.ts";
import type { Notation } from "../../records/notation.ts";
import { encodeRecord, OUTPUT_FORMATS, type OutputFormat } from "../../records/write/encode.ts";
import { annotate, isAnnotated } from "../../review/annotate.ts";
import { formatJson } from "../../review/report/json.ts";
import { isReviewPage } from "../../review/report/document.ts";
import { formatPage } from "../../review/report/page.ts";
import { formatTable } from "../../review/report/table.ts";
import type { GameAnalysis } from "../../review/types.ts";
import { type Language, WORDS } from "../../review/words/words.ts";
import { Destination } from "../kit/destination.ts";
import { type Entry, hasSeveralGames, identitiesOf, type Source, titleOf } from "../kit/record-files.ts";
import { warn } from "./run-batch.ts";

export interface OutputOptions {
  json: boolean;
  notation: Notation;
  lang: Language;
  out?: string | undefined;
  outFormat?: OutputFormat | undefined;
  html?: string | undefined;
  overwrite: boolean;
}

export class Outputs {
  private readonly records: Destination | undefined;
  private readonly pages: Destination | undefined;
  private readonly destinations: Destination[];
  private hasPrinted = false;

  constructor(private readonly options: OutputOptions) {
    const { out, outFormat, html, overwrite } = options;
    const kind = (extensions: readonly string[], matches: (text: string) => boolean) => ({
      extensions,
      infix: ".analysis",
      replaces: overwrite ? undefined : { name: "an analysis by Tsubame", matches },
    });
    this.records = out === undefined ? undefined : new Destination("--out", out, kind(OUTPUT_FORMATS, isAnnotated));
    this.pages = html === undefined ? undefined : new Destination("--html", html, kind(["html", "htm"], isReviewPage));
    this.destinations = [this.records, this.pages].filter((destination) => destination !== undefined);
    if (outFormat && (!this.records || (this.records.extension ?? outFormat) !== outFormat))
      throw new InputError(`--out-format ${outFormat} needs --out with a folder, or a file that ends in .${outFormat}`);
  }

  holds(path: string): boolean {
    return this.destinations.some((destination) => destination.holds(path));
  }

  async prepare(sources: Source[]): Promise<void> {
    const file = this.destinations.find(({ extension }) => extension);
    if (file && hasSeveralGames(sources))
      throw new InputError(`there are several games, so ${file.option} needs a folder rather than ${file.path}`);
    const protectedFiles = identitiesOf(this.options.overwrite ? [] : sources);
    for (const destination of this.destinations) await destination.prepare(protectedFiles);
  }

  add(entry: Entry, analysis: GameAnalysis): void {
    const { game } = entry;
    const { json, notation, outFormat } = this.options;
    const words = WORDS[this.options.lang];
    const report = { title: titleOf(entry), game, analysis, notation, words };
    const written: string[] = [];
    try {
      if (this.records) {
        const format =
          (this.records.extension as OutputFormat | undefined) ?? outFormat ?? (game.format === "csa" ? "csa" : "kifu");
        const { bytes, lost } = encodeRecord({ ...game, record: annotate(game.record, analysis) }, format);
        written.push(this.records.write(entry, format, bytes));
        if (lost.length > 0)
          warn(
            `warning: ${written[0]} has ? for ${lost.slice(0, 10).join(" ")}, which Shift_JIS lacks: write a .kifu to keep them`,
          );
      }
      // A page is for sharing, so it does not tell the folder.
      const title = titleOf({ ...entry, path: basename(entry.path) });
      if (this.pages) written.push(this.pages.write(entry, "html", formatPage({ ...report, title })));
    } finally {
      if (json) print(formatJson(entry.path, entry.index, game, analysis));
      else {
        const notes = written.map((path) => `${words.wrote(printable(path))}\n`).join("");
        print(`${this.hasPrinted ? "\n" : ""}${formatTable(report)}${notes && `\n${notes}`}`.replace(/\n$/, ""));
      }
      this.hasPrinted = true;
    }
  }
}
