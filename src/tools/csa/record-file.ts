import { accessSync, closeSync, constants, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COLORS } from "../../shogi/pieces.ts";
import { fileError } from "../../node/files.ts";
import { isUntimed } from "./clock.ts";
import { plainText } from "./errors.ts";
import { SIGNS } from "./notation.ts";
import type { Summary } from "./summary.ts";

const LONGEST_STEM = 150;

/** One file name on every system, whatever the server calls the game. */
export function fileStem(gameId: string): string {
  const stem = gameId.replace(/[^A-Za-z0-9_+@-]/g, "_").slice(0, LONGEST_STEM);
  // Windows takes the first kind for devices, and commands the second for flags.
  return /^(con|prn|aux|nul|com\d|lpt\d|)$|^-/i.test(stem) ? `game${stem}` : stem;
}

/** Fails now rather than once a game has begun. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw fileError("write records to", folder, error);
  }
}

function seconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}

function localTime(): string {
  const now = new Date();
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replaceAll("-", "/").replace("T", " ");
}

function headerLines({ id, names, times, rules, diagram }: Summary): string[] {
  const [black, white] = times.map((time) => [time.total, time.byoyomi, time.increment].map(seconds).join("+"));
  const timeLines = black === white ? [`$TIME:${black}`] : [`$TIME+:${black}`, `$TIME-:${white}`];
  return [
    "'CSA encoding=UTF-8",
    "V3.0",
    ...COLORS.map((color) => `N${SIGNS[color]}${names[color]}`),
    ...(id === "" ? [] : [`$EVENT:${id}`]),
    `$START_TIME:${localTime()}`,
    ...(times.every(isUntimed) ? [] : timeLines),
    ...(rules.maxMoves > 0 ? [`$MAX_MOVES:${rules.maxMoves}`] : []),
    ...(rules.enteringKing === "CSARule27" ? ["$JISHOGI:27"] : []),
    ...diagram,
  ];
}

/** A game's record in a new file, whole after every move. A failure to write is reported once, and the game goes on. */
export class RecordFile {
  path = "";
  hasFailed = false;
  private file: number | undefined;

  constructor(
    folder: string,
    summary: Summary,
    private readonly warn: (message: string) => void,
  ) {
    for (let copy = 1; this.file === undefined && !this.hasFailed; copy++) {
      this.path = join(folder, `${fileStem(summary.id)}${copy > 1 ? `-${copy}` : ""}.csa`);
      try {
        // Exclusive creation neither replaces a file nor follows a link.
        this.file = openSync(this.path, "wx");
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") this.fail(error);
      }
    }
    this.write(headerLines(summary));
  }

  /** `move` is a move or a special one such as %TORYO. */
  addMove(move: string, spentMs?: number, evaluation?: string): void {
    this.write([
      move,
      ...(spentMs === undefined ? [] : [`T${seconds(spentMs)}`]),
      ...(evaluation === undefined ? [] : [`'** ${evaluation}`]),
    ]);
  }

  addComment(text: string): void {
    this.write([`'${text}`]);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private write(lines: string[]): void {
    try {
      if (this.file !== undefined) writeFileSync(this.file, lines.map((line) => `${plainText(line)}\n`).join(""));
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.hasFailed = true;
    this.close();
    this.warn(`${fileError("write", this.path, error).message}; playing on without a record`);
  }
}
