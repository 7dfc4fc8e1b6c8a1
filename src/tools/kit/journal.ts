// A file of JSON lines that only grows: a header with the run's settings, then one line for each result.
import { existsSync } from "node:fs";
import * as v from "valibot";
import { decodeText } from "../../base/encoding.ts";
import { InputError, quote } from "../../base/errors.ts";
import { checkFormatVersion } from "../../base/format-version.ts";
import { contentLines } from "../../base/text.ts";
import { readBytes } from "../../node/files.ts";
import { checkOutput } from "../../node/output.ts";
import { appendToFile, cutFile, replaceFile } from "../../node/safe-write.ts";
import { warnOnce } from "../../node/terminal.ts";
import { isObject } from "./shape.ts";

/** About 200,000 games. */
const MAX_JOURNAL_BYTES = 500 * 2 ** 20;

export interface JournalFormat<Settings, Entry> {
  name: string;
  version: number;
  /** These two check only what is read back, so that later releases can add fields. */
  settings: v.GenericSchema;
  entry(settings: Settings): v.GenericSchema;
  /** Of several entries with one number, as two runs at once leave them, the first counts. */
  numberOf(entry: Entry): number;
}

/** The fingerprint of each file that a run depends on, by its path. */
export type Contents = Record<string, string>;

export interface Journal<Settings, Entry> {
  settings: Settings;
  entries: Entry[];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Unless an editor has saved it anew, it is UTF-8, even if a torn line ends in half a character. */
function decodeJournal(bytes: Uint8Array): string {
  if (bytes[0] === "{".charCodeAt(0) && bytes[1] !== 0) return new TextDecoder().decode(bytes);
  // Hundreds of megabytes of something else are not worth decoding.
  return decodeText(bytes.subarray(0, 4096)).includes('"format"') ? decodeText(bytes) : "";
}

function parseJournal<Settings, Entry>(
  path: string,
  text: string,
  format: JournalFormat<Settings, Entry>,
): Journal<Settings, Entry> & { isTorn: boolean; contents: Record<string, unknown> } {
  const lines = contentLines(text);
  const first = lines.next().value;
  const header = parseJson(first?.text ?? "");
  if (!isObject(header) || header.format !== format.name) throw new InputError(`${path} is not a ${format.name} file`);
  const { version, settings } = header as { version: unknown; settings: Settings };
  checkFormatVersion(path, version, format.version);
  if (typeof version !== "number" || !v.is(format.settings, settings))
    throw new InputError(`${path}:${first!.number}: the header is damaged`);
  const shape = format.entry(settings);
  const entries: Entry[] = [];
  let isTorn = false;
  for (const line of lines) {
    const entry = parseJson(line.text);
    if (v.is(shape, entry)) entries.push(entry as Entry);
    // A run that is killed while it writes leaves half a line.
    else if (entry === undefined && !/[\r\n]$/.test(text) && lines.next().done) isTorn = true;
    else throw new InputError(`${path}:${line.number}: this line is damaged: mend or delete it`);
  }
  if (isTorn) warnOnce(`Warning: ${path} ends in a line that was cut off, which is left out`);
  const contents = isObject(header.contents) ? header.contents : {};
  const seen = new Set<number>();
  const isFirst = (number: number): boolean => !seen.has(number) && Boolean(seen.add(number));
  return { settings, entries: entries.filter((entry) => isFirst(format.numberOf(entry))), isTorn, contents };
}

export function readJournal<Settings, Entry>(
  path: string,
  format: JournalFormat<Settings, Entry>,
): Journal<Settings, Entry> {
  return parseJournal(path, decodeJournal(readBytes(path, MAX_JOURNAL_BYTES)), format);
}

/** Names the first place where two JSON values differ. */
export function firstDifference(old: unknown, now: unknown, place = ""): string | undefined {
  if (!isObject(old) || !isObject(now)) {
    const show = (value: unknown): string =>
      typeof value === "string" ? quote(value, 200) : (JSON.stringify(value) ?? "not set");
    return old === now ? undefined : `${place} was ${show(old)} and is now ${show(now)}`;
  }
  for (const key of new Set([...Object.keys(old), ...Object.keys(now)])) {
    const name = Array.isArray(old) ? `${place} ${Number(key) + 1}` : `${place} ${key}`.trim();
    const difference = firstDifference(old[key], now[key], name);
    if (difference) return difference;
  }
  return undefined;
}

export interface OpenJournal<Entry> {
  /** What earlier runs wrote. */
  entries: Entry[];
  append(entry: Entry): void;
}

export interface JournalOptions {
  /** What to do about a file that another run began. */
  advice?: string;
  contents?: Contents;
}

/** Creates the file, or goes on with it if it has the same settings and contents. The caller holds the lock. */
export function openJournal<Settings, Entry>(
  path: string,
  format: JournalFormat<Settings, Entry>,
  settings: Settings,
  { advice = "Name another file", contents = {} }: JournalOptions = {},
): OpenJournal<Entry> {
  const lineOf = (value: unknown): string => `${JSON.stringify(value)}\n`;
  const append = (entry: Entry): void => appendToFile(path, lineOf(entry));
  checkOutput(path);
  const bytes = existsSync(path) ? readBytes(path, MAX_JOURNAL_BYTES) : new Uint8Array();
  if (bytes.length === 0) {
    replaceFile(path, lineOf({ format: format.name, version: format.version, settings, contents }));
    return { entries: [], append };
  }
  const text = decodeJournal(bytes);
  const { settings: old, entries, isTorn, contents: oldContents } = parseJournal(path, text, format);
  const difference = firstDifference(old, JSON.parse(JSON.stringify(settings)));
  if (difference) throw new InputError(`${path} holds a run with other settings: ${difference}. ${advice}`);
  const changed = Object.keys(contents).find((file) => (oldContents[file] ?? contents[file]) !== contents[file]);
  if (changed) throw new InputError(`${changed} has changed since the run in ${path} began. ${advice}`);
  const whole = isTorn ? text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1) : text;
  const repaired = Buffer.from(whole.endsWith("\n") ? whole : `${whole}\n`);
  // An editor may have changed the encoding, and what is appended is UTF-8.
  if (!repaired.equals(bytes.subarray(0, repaired.length))) replaceFile(path, repaired);
  else if (isTorn) cutFile(path, repaired.length);
  return { entries, append };
}
