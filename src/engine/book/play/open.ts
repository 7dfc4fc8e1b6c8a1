import { InputError } from "../../../base/errors.ts";
import { Book } from "../book.ts";
import type { BookLookup } from "../entry.ts";
import { AperyFile } from "../format/apery.ts";
import { type BookFile, bookFromBytes } from "../format/book-file.ts";
import { DbSearch } from "../format/db-search.ts";
import { identifyFormat } from "../format/identify.ts";
import { readBook, Warnings } from "../format/read.ts";
import { YbbFile } from "../format/ybb.ts";

/** A book up to this size loads in a few seconds. If it cannot be searched on the fly, it is loaded instead. */
export const MAX_QUICK_LOAD_BYTES = 32 * 2 ** 20;
/** Node reads no more at once. A larger binary book is searched where it lies, with the same results. */
const MAX_COPIED_BYTES = 2 ** 31 - 1;
/** So many bad lines without one good position mean that the file is something else. */
const MAX_FAULTS_BEFORE_A_POSITION = 100;

export interface OpenOptions {
  onTheFly: boolean;
  ignoresPly: boolean;
  notify(message: string): void;
}

/** A bad line costs only itself: a game should not lose the whole book to it. */
function load(file: BookFile, { ignoresPly, notify }: OpenOptions): Book {
  const book = new Book(ignoresPly);
  const warnings = new Warnings(notify);
  const onFault = (message: string): void => {
    if (book.size === 0 && warnings.count >= MAX_FAULTS_BEFORE_A_POSITION)
      throw new InputError(`${file.name} is not a book`);
    warnings.add(`${message}; it is skipped`);
  };
  readBook(file, book, { onFault, onWarning: warnings.add });
  warnings.finish(file.name);
  if (book.moveCount === 0) throw new InputError(`${file.name} holds no book moves`);
  return book;
}

/** Looks positions up where they lie, which holds only if it finds no flaw. Undefined for a format that has no order. */
export function searchIn(
  file: BookFile,
  { ignoresPly, notify }: Omit<OpenOptions, "onTheFly">,
): DbSearch | YbbFile | AperyFile | undefined {
  const format = identifyFormat(file);
  if (format === "db") return new DbSearch(file, ignoresPly, notify);
  return format === "ybb" ? new YbbFile(file, ignoresPly) : format === "apery" ? new AperyFile(file) : undefined;
}

/** Makes a file ready for lookups. It must stay open while they last. */
export function openBook(file: BookFile, options: OpenOptions): BookLookup {
  const { onTheFly, notify } = options;
  const format = identifyFormat(file);
  if (format === "sbk" || (format === "db" && !onTheFly)) return load(file, options);
  const staysOnDisk = onTheFly || file.size > MAX_COPIED_BYTES;
  const searched = staysOnDisk ? file : bookFromBytes(file.name, file.read(0, file.size));
  const search = searchIn(searched, options)!;
  if (search instanceof DbSearch && search.seemsCut)
    notify(`${file.name} ends in the middle of a line: it may be cut off`);
  const flaw = search.findFlaw();
  if (flaw === undefined) return search;
  if (format === "apery") throw new InputError(`${file.name} is damaged: ${flaw}`);
  if (!staysOnDisk) return load(searched, options);
  const message = `${file.name} cannot be searched on the fly, because ${flaw}: \`tsubame book convert\` mends that`;
  if (file.size > MAX_QUICK_LOAD_BYTES) throw new InputError(message);
  notify(`${message}. It is loaded into memory instead`);
  return load(file, options);
}
