// Writes games in another format, and finds what that loses.
import { InputError, withPlace } from "../../base/errors.ts";
import { lostParts } from "../../records/losses.ts";
import { eachRecord } from "../../records/read-record.ts";
import { encodeRecord, type FileFormat } from "../../records/write/encode.ts";
import { formatPosition } from "../../records/write/usi.ts";
import { entriesOf, type Entry, type Source, titleOf } from "../kit/record-files.ts";

const CHARACTERS_SHOWN = 10;

export interface Converted {
  entry: Entry;
  text: string;
  bytes: Uint8Array;
}

export interface Conversion {
  format: FileFormat;
  /** For `sfen`: how many moves to play. By default all. */
  ply: number | undefined;
  /** An InputError that it throws fails that game only. */
  onGame(converted: Converted): void | Promise<void>;
  warn(message: string): void;
}

function convertGame(entry: Entry, { format, ply }: Conversion): Converted & { losses: string[] } {
  const { game } = entry;
  const { lost, ...file } = encodeRecord(game, format);
  const text = format === "sfen" ? formatPosition(game, ply) : file.text;
  const [copy] = eachRecord(text);
  if (copy instanceof InputError) throw new InputError(`${format} cannot hold this game: ${copy.message}`);
  const losses = lostParts(game, copy!);
  if (lost.length > 0) losses.push(`the characters ${lost.slice(0, CHARACTERS_SHOWN).join(" ")} (use ${format}u)`);
  return { entry, text, bytes: text === file.text ? file.bytes : Buffer.from(text), losses };
}

/** A bad game is reported, and the rest are converted. Each kind of loss is reported once, at the end. */
export async function convertAll(sources: Source[], conversion: Conversion): Promise<{ done: number; failed: number }> {
  const { format, warn } = conversion;
  const tally = { done: 0, failed: 0 };
  const losses = new Map<string, { first: string; count: number }>();
  for (const source of sources) {
    for (const entry of entriesOf(source)) {
      try {
        if (entry instanceof InputError) throw entry;
        for (const { message } of entry.game.warnings) warn(`warning: ${message}`);
        const converted = withPlace(titleOf(entry), () => convertGame(entry, conversion));
        await conversion.onGame(converted);
        tally.done++;
        for (const part of converted.losses) {
          const { first = titleOf(entry), count = 0 } = losses.get(part) ?? {};
          losses.set(part, { first, count: count + 1 });
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        warn(error.message);
        tally.failed++;
      }
    }
  }
  for (const [part, { first, count }] of losses)
    warn(`warning: ${format} cannot hold ${part}: ${first}${count > 1 ? ` and ${count - 1} more` : ""}`);
  return tally;
}
