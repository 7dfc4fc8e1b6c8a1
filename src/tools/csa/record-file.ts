import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RecordMetadataKey as Key } from "tsshogi";
import { printable } from "../../base/text.ts";
import { fileError } from "../../node/files.ts";
import { appendToFile } from "../../node/safe-write.ts";
import { playLine } from "../../records/game.ts";
import { formatCsa } from "../../records/write/csa.ts";
import { splitLines } from "../../records/write/text.ts";
import { BLACK, WHITE } from "../../shogi/pieces.ts";
import { isUntimed } from "./clock.ts";
import type { Summary } from "./summary.ts";

const LONGEST_STEM = 150;

/** One file name on every system, whatever the server calls the game. */
export function fileStem(gameId: string): string {
  const stem = gameId.replace(/[^A-Za-z0-9_+@-]/g, "_").slice(0, LONGEST_STEM);
  // Windows takes the first kind for devices, and commands the second for flags.
  return /^(con|prn|aux|nul|com\d|lpt\d|)$|^-/i.test(stem) ? `game${stem}` : stem;
}

function seconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}

function localTime(): string {
  const now = new Date();
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replaceAll("-", "/").replace("T", " ");
}

function headerLines({ id, names, times, rules, sfen }: Summary): string[] {
  const record = playLine({ sfen, moves: [] });
  const set = (key: Key, value: string | false): unknown => value && record.metadata.setStandardMetadata(key, value);
  const [black = "", white = ""] = times.map((time) =>
    [time.total, time.byoyomi, time.increment].map(seconds).join("+"),
  );
  set(Key.BLACK_NAME, names[BLACK]);
  set(Key.WHITE_NAME, names[WHITE]);
  set(Key.TOURNAMENT, id);
  set(Key.START_DATETIME, localTime());
  set(Key.TIME_LIMIT, black === white && !isUntimed(times[BLACK]) && black);
  set(Key.BLACK_TIME_LIMIT, black !== white && black);
  set(Key.WHITE_TIME_LIMIT, black !== white && white);
  set(Key.MAX_MOVES, rules.maxMoves > 0 && String(rules.maxMoves));
  set(Key.JISHOGI, rules.enteringKing === "CSARule27" && "27");
  return splitLines(formatCsa({ record, remarks: [] }));
}

/** A game's record in a new file, whole after every move. A failure to write is reported once, and the game goes on. */
export class RecordFile {
  path = "";
  hasFailed = false;
  private isOpen = false;

  constructor(
    folder: string,
    summary: Summary,
    private readonly warn: (message: string) => void,
  ) {
    for (let copy = 1; !this.isOpen && !this.hasFailed; copy++) {
      this.path = join(folder, `${fileStem(summary.id)}${copy > 1 ? `-${copy}` : ""}.csa`);
      try {
        // Exclusive creation neither replaces a file nor follows a link.
        writeFileSync(this.path, "", { flag: "wx" });
        this.isOpen = true;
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
    this.isOpen = false;
  }

  private write(lines: string[]): void {
    try {
      if (this.isOpen) appendToFile(this.path, lines.map((line) => `${printable(line)}\n`).join(""));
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
