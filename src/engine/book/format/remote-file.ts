// A file at a URL, read by HTTP range requests. Readers stay synchronous: one that lacks a page is run again once it is there.
import { downloadError, readBody } from "../../../base/download.ts";
import { CodedError } from "../../../base/errors.ts";
import { START_ERRORS } from "../../../base/start-errors.ts";
import type { BookFile } from "./book-file.ts";

const PAGE_BYTES = 2 ** 14;
/** 16 MB, in which the pages near the top of a binary search stay. */
const MAX_PAGES = 1024;
const REQUEST_SECONDS = 10;
const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

class MissingPage extends Error {
  constructor(readonly page: number) {
    super("a page of the book has not arrived");
  }
}

interface Page {
  bytes: Uint8Array;
  /** Undefined where the server does not show another origin its headers. */
  fileSize: number | undefined;
  /** Changes when the file does. */
  modified: string | null;
}

/** The time limit covers `read` too. */
async function request<T>(url: string, init: RequestInit, read: (response: Response) => T | Promise<T>): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), REQUEST_SECONDS * 1000);
  try {
    return await read(await fetch(url, { ...init, signal: controller.signal }));
  } catch (error) {
    throw downloadError(url, controller.signal.aborted ? new CodedError(START_ERRORS.stalled(REQUEST_SECONDS)) : error);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** Undefined if the server serves no ranges. */
function fetchPage(url: string, page: number): Promise<Page | undefined> {
  const start = page * PAGE_BYTES;
  return request(url, { headers: { Range: `bytes=${start}-${start + PAGE_BYTES - 1}` } }, async (response) => {
    const { ok, status, headers } = response;
    if ((ok && status !== PARTIAL_CONTENT) || status === RANGE_NOT_SATISFIABLE) return undefined;
    const [, from = start, size] = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get("Content-Range") ?? "") ?? [];
    const bytes = await readBody(response, (length) => {
      if (length > PAGE_BYTES || Number(from) !== start) throw new Error("the server sent another range");
    });
    return { bytes, fileSize: size === undefined ? undefined : Number(size), modified: headers.get("Last-Modified") };
  });
}

export class RemoteFile implements BookFile {
  /** The most recently used is last. */
  private readonly pages = new Map<number, Uint8Array>();
  private readonly requests = new Map<number, Promise<void>>();
  private isClosed = false;

  private constructor(
    readonly name: string,
    readonly size: number,
    private readonly first: Page,
  ) {
    this.pages.set(0, first.bytes);
  }

  /** Undefined if it can only be downloaded whole. */
  static async open(url: string): Promise<RemoteFile | undefined> {
    const first = await fetchPage(url, 0);
    if (!first) return undefined;
    // Browsers let another origin read this header, but only of a whole answer does it give the size.
    const askSize = ({ ok, headers }: Response): number => (ok ? Number(headers.get("Content-Length")) : 0);
    const size = first.fileSize ?? (await request(url, { method: "HEAD", headers: { Range: "bytes=0-" } }, askSize));
    return first.bytes.length === Math.min(size, PAGE_BYTES) ? new RemoteFile(url, size, first) : undefined;
  }

  /** Call it only within `complete` or `attempt`. */
  read(offset: number, length: number): Uint8Array {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
    for (let filled = 0; filled < bytes.length;) {
      const page = Math.floor((offset + filled) / PAGE_BYTES);
      const contents = this.pages.get(page);
      if (!contents) throw new MissingPage(page);
      this.pages.delete(page);
      this.pages.set(page, contents);
      const part = contents.subarray((offset + filled) % PAGE_BYTES).subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  /** Runs `work` until all that it reads has arrived. */
  async complete<T>(work: () => T): Promise<T> {
    for (let fetched = 0; ; fetched++) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof MissingPage)) throw error;
        // It would push out of the cache what it read first.
        if (fetched > MAX_PAGES / 4) throw downloadError(this.name, "too much of it is not positions");
        if (this.isClosed) throw downloadError(this.name, "it was closed");
        await this.load(error.page);
      }
    }
  }

  /** Undefined if `work` reads what has not arrived. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof MissingPage) return undefined;
      throw error;
    }
  }

  close(): void {
    this.isClosed = true;
  }

  private load(page: number): Promise<void> {
    const loading = this.requests.get(page) ?? this.store(page).finally(() => this.requests.delete(page));
    this.requests.set(page, loading);
    return loading;
  }

  private async store(page: number): Promise<void> {
    const { name, size, first, pages } = this;
    const found = await fetchPage(name, page);
    const isWhole = found?.bytes.length === Math.min(PAGE_BYTES, size - page * PAGE_BYTES);
    if (!isWhole || (found.fileSize ?? size) !== size || found.modified !== first.modified)
      throw downloadError(name, "it has changed since it was opened");
    pages.set(page, found.bytes);
    if (pages.size > MAX_PAGES) pages.delete(pages.keys().next().value!);
  }
}
