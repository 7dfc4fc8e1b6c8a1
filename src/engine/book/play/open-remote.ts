import { download } from "../../../base/download.ts";
import { InputError } from "../../../base/errors.ts";
import type { BookLookup } from "../entry.ts";
import { bookFromBytes } from "../format/book-file.ts";
import { RemoteFile } from "../format/remote-file.ts";
import { openBook, type OpenOptions, searchIn } from "./open.ts";

/** One download of this size is quicker than the requests that check the order. */
const SMALL_BYTES = 2 ** 17;
/** Each costs a request. */
const SAMPLE_PLACES = 8;

export function isWebUrl(name: string): boolean {
  return /^https?:/i.test(name);
}

/** Undefined if it has to be loaded. */
async function searchByRanges(file: RemoteFile, options: OpenOptions): Promise<BookLookup | undefined> {
  // A lookup is run again for each page that it lacks.
  const told = new Set<string>();
  const notify = (message: string): void => void (told.has(message) || (told.add(message), options.notify(message)));
  const search = await file.complete(() => searchIn(file, { ...options, notify }));
  const flaw = search ? await file.complete(() => search.findFlaw(SAMPLE_PLACES)) : "it is a .sbk book";
  if (!search || flaw !== undefined) {
    notify(`${file.name} is downloaded whole, because ${flaw}: \`tsubame book convert\` mends that`);
    return undefined;
  }
  return {
    find: (setup) => file.attempt(() => search.find(setup)) ?? [],
    fetch: (setup) => file.complete(() => search.find(setup)),
    close: () => file.close(),
  };
}

/** A sorted book is searched by range requests. Any other is downloaded, as it is from a server without ranges. */
export async function openRemoteBook(url: string, options: OpenOptions): Promise<BookLookup> {
  // Some servers refuse a request with a range, or its preflight, and answer a plain one.
  const file = await RemoteFile.open(url).catch((error: unknown) => {
    if (error instanceof InputError && !hasStalled(error)) return undefined;
    throw error;
  });
  const search = file && file.size > SMALL_BYTES ? await searchByRanges(file, options) : undefined;
  if (search) return search;
  const bytes =
    (file && file.size <= SMALL_BYTES && file.attempt(() => file.read(0, file.size))) ||
    (await download(url, () => undefined));
  return openBook(bookFromBytes(url, bytes), options);
}

function hasStalled({ values: [, cause] }: InputError): boolean {
  return typeof cause === "object" && cause.code === "stalled";
}
