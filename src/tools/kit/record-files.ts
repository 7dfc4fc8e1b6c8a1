// Finds the games that the command line names, and reads them one at a time.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { fileError, identityOf, readBytes } from "../../node/files.ts";
import {
  eachRecord,
  type Game,
  looksLikeRecord,
  MAX_RECORD_BYTES,
  RECORD_EXTENSIONS,
} from "../../records/read-record.ts";

export const STANDARD_INPUT = "-";

export interface Source {
  path: string;
  /** Found in a folder, with nothing in its name to say that it is a record. */
  isGuess: boolean;
  /** Standard input is read ahead, since it can be read only once. */
  bytes?: Uint8Array;
  error?: InputError;
}

export interface Entry {
  path: string;
  /** From 1, within the file. */
  index: number;
  isAlone: boolean;
  game: Game;
}

export function identitiesOf(sources: Source[]): Set<string | undefined> {
  const identities = sources.map(({ path }) => identityOf(path === STANDARD_INPUT ? 0 : path));
  return new Set(identities.filter(Boolean));
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > MAX_RECORD_BYTES) break;
  }
  return Buffer.concat(chunks);
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

function* walk(path: string, isNamed: boolean, seenFolders: Set<string>): Generator<Source> {
  const isGuess = !isNamed && !RECORD_EXTENSIONS.test(extname(path));
  try {
    const stats = statSync(path);
    if (stats.isFile()) {
      if (!isGuess || stats.size <= MAX_RECORD_BYTES) yield { path, isGuess };
    } else if (!stats.isDirectory()) {
      if (isNamed) yield { path, isGuess, bytes: readBytes(path, MAX_RECORD_BYTES) };
    } else if (!seenFolders.has(realpathSync(path))) {
      seenFolders.add(realpathSync(path));
      for (const name of readdirSync(path).sort(byName))
        if (!name.startsWith(".")) yield* walk(join(path, name), false, seenFolders);
    }
  } catch (error) {
    yield { path, isGuess, error: fileError("read", path, error) };
  }
}

/** The files under `paths`, in order. `isOutput` tells which of those in folders to leave out. */
export async function findSources(paths: string[], isOutput: (path: string) => boolean): Promise<Source[]> {
  const seenFolders = new Set<string>();
  const groups: Source[][] = [];
  for (const path of new Set(paths)) {
    if (path === STANDARD_INPUT) groups.push([{ path, isGuess: false, bytes: await readStandardInput() }]);
    else
      groups.push([...walk(path, true, seenFolders)].filter((found) => found.path === path || !isOutput(found.path)));
  }
  return groups.flat();
}

export function displayName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

export function titleOf({ path, index, isAlone }: Entry): string {
  return displayName(path) + (isAlone ? "" : `, game ${index}`);
}

/** Each game of a file, or the reason why it cannot be read. A guess that is no record gives nothing. */
export function* entriesOf({ path, isGuess, bytes, error }: Source): Generator<Entry | InputError> {
  if (error) return yield error;
  try {
    bytes ??= readBytes(path, MAX_RECORD_BYTES);
  } catch (failure) {
    return yield fileError("read", path, failure);
  }
  if (isGuess && !looksLikeRecord(bytes)) return;
  const games = eachRecord(bytes, displayName(path));
  let next = games.next();
  for (let index = 1; !next.done; index++) {
    const game = next.value;
    next = games.next();
    yield game instanceof InputError ? game : { path, index, isAlone: index === 1 && next.done === true, game };
  }
}

/** Counts bad games too, and stops at two. */
export function hasSeveralGames(sources: Source[]): boolean {
  let count = 0;
  for (const source of sources) for (const games = entriesOf(source); !games.next().done;) if (++count > 1) return true;
  return false;
}
