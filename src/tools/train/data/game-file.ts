// A game file: a header, then games, each in a frame with its length and checksum. See docs/training-formats.md.
import { statSync } from "node:fs";
import { crc32 } from "../../../base/crc32.ts";
import { InputError, withPlace } from "../../../base/errors.ts";
import { checkFormatVersion } from "../../../base/format-version.ts";
import { checkOutput } from "../../../node/output.ts";
import { appendToFile, cutFile, replaceFile } from "../../../node/safe-write.ts";
import { warnOnce } from "../../../node/terminal.ts";
import { decodeGame, encodeGame, GAME_HEAD_BYTES, MOVE_BYTES, type StoredGame } from "./game.ts";
import { InputFile } from "./input-file.ts";

const MAGIC = "TSUBGAME";
const VERSION = 1;
const HEADER_BYTES = 20;
const FRAME_BYTES = 8;

/** How a file's games were made. A run adds to a file only if it has the same origin. */
export type Origin = Record<string, string | number | boolean>;

export function gameFileHeader(origin: Origin): Buffer {
  const text = Buffer.from(JSON.stringify(origin));
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(MAGIC);
  header.writeUInt32LE(VERSION, 8);
  header.writeUInt32LE(text.length, 12);
  header.writeUInt32LE(crc32(text), 16);
  return Buffer.concat([header, text]);
}

export function frameGame(game: StoredGame): Buffer {
  const body = encodeGame(game);
  const frame = Buffer.alloc(FRAME_BYTES);
  // The count is there twice, so that a damaged one is not taken for a game that was cut off.
  frame.writeUInt16LE(game.moves.length);
  frame.writeUInt16LE(game.moves.length ^ 0xffff, 2);
  frame.writeUInt32LE(crc32(body), 4);
  return Buffer.concat([frame, body]);
}

export function isGameFile(file: InputFile): boolean {
  return file.read(0, MAGIC.length).toString("latin1") === MAGIC;
}

/** Whether these bytes begin a game file that a data tool derived from others, rather than one of games that were played. */
export function isDerivedGameFile(start: Buffer): boolean {
  return (
    start.toString("latin1", 0, MAGIC.length) === MAGIC && start.toString("latin1", HEADER_BYTES).startsWith('{"tool":')
  );
}

/** Where a game lies. */
export interface GamePlace {
  /** From 1. */
  number: number;
  offset: number;
  bytes: number;
}

export class GameFile {
  readonly origin: Origin;
  /** Where the whole games end, once `places` has run. Anything after it is a game that was cut off. */
  end: number;
  private readonly start: number;

  constructor(readonly file: InputFile) {
    const header = file.read(0, HEADER_BYTES);
    if (!isGameFile(file)) throw new InputError(`${file.path} is not a game file`);
    const version = header.length === HEADER_BYTES ? header.readUInt32LE(8) : 0;
    checkFormatVersion(file.path, version, VERSION);
    const text = version === 0 ? undefined : file.read(HEADER_BYTES, Math.min(header.readUInt32LE(12), 2 ** 20));
    if (!text || crc32(text) !== header.readUInt32LE(16)) throw new InputError(`${file.path}: the header is damaged`);
    this.origin = JSON.parse(text.toString()) as Origin;
    this.start = this.end = HEADER_BYTES + text.length;
  }

  describe({ number, offset }: Omit<GamePlace, "bytes">): string {
    return `${this.file.path}: game ${number} at byte ${offset}`;
  }

  *places(): Generator<GamePlace> {
    const { file } = this;
    for (let offset = this.start, number = 1; offset + FRAME_BYTES <= file.size; number++) {
      const frame = file.scan(offset, FRAME_BYTES);
      if ((frame.readUInt16LE(0) ^ frame.readUInt16LE(2)) !== 0xffff)
        throw new InputError(`${this.describe({ number, offset })}: its length is damaged`);
      const bytes = FRAME_BYTES + GAME_HEAD_BYTES + frame.readUInt16LE(0) * MOVE_BYTES;
      if (offset + bytes > file.size) break;
      yield { number, offset, bytes };
      this.end = offset += bytes;
    }
    if (this.end < file.size) warnOnce(`warning: ${file.path} ends in a game that was cut off, which is left out`);
  }

  gameAt(place: GamePlace, framed = this.file.read(place.offset, place.bytes)): StoredGame {
    return withPlace(this.describe(place), () => {
      const body = framed.subarray(FRAME_BYTES);
      if (crc32(body) !== framed.readUInt32LE(4)) throw new InputError("it is damaged: its checksum is wrong");
      return decodeGame(body);
    });
  }

  *games(): Generator<{ game: StoredGame; place: GamePlace }> {
    for (const place of this.places())
      yield { game: this.gameAt(place, this.file.scan(place.offset, place.bytes)), place };
  }
}

/** The whole games of a file, one at a time. */
export function* readGames(path: string): Generator<StoredGame> {
  const file = new InputFile(path);
  try {
    for (const { game } of new GameFile(file).games()) yield game;
  } finally {
    file.close();
  }
}

export function checkOrigin(path: string, found: Origin, wanted: Origin): void {
  const key = Object.keys({ ...found, ...wanted }).find((name) => found[name] !== wanted[name]);
  if (key === undefined) return;
  const difference = `${key} ${found[key] ?? "unset"}, not ${wanted[key] ?? "unset"}`;
  throw new InputError(`${path} was made with ${difference}: use the same settings to continue it, or another file`);
}

/** Adds games to a file, which it creates or continues. A game that was cut off is dropped. The caller holds the lock. */
export class GameWriter {
  /** The games in the file. */
  count = 0;

  constructor(
    readonly path: string,
    origin: Origin,
  ) {
    checkOutput(path);
    if (!statSync(path, { throwIfNoEntry: false })?.size) replaceFile(path, gameFileHeader(origin));
    cutFile(path, this.countGames(origin));
  }

  append(game: StoredGame): void {
    appendToFile(this.path, frameGame(game));
    this.count++;
  }

  private countGames(origin: Origin): number {
    const input = new InputFile(this.path);
    try {
      const file = new GameFile(input);
      checkOrigin(this.path, file.origin, origin);
      for (const { place } of file.games()) this.count = place.number;
      return file.end;
    } finally {
      input.close();
    }
  }
}
