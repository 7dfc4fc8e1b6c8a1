import { CodedError, InputError, noticeOf } from "./errors.ts";
import { START_ERRORS } from "./start-errors.ts";

/** As for a network on disk. */
const MAX_MEGABYTES = 512;
const STALL_SECONDS = 20;

export async function readBody(
  response: Response,
  onBytes: (bytes: number, total: number | undefined) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  if (!response.ok) throw new CodedError(START_ERRORS.httpStatus(response.status));
  const tooLarge = new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  const stated = Number(response.headers.get("Content-Length"));
  if (stated > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    length += chunk.length;
    if (length > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
    chunks.push(chunk);
    // The stated length of a compressed answer is not that of its contents.
    onBytes(length, stated >= length && !response.headers.has("Content-Encoding") ? stated : undefined);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/** For what `fetch` or reading its answer threw. */
export function downloadError(url: string, error: unknown): InputError {
  // Browsers do not tell a script which of the two it was.
  const cause = error instanceof TypeError ? START_ERRORS.unreachable(error.message) : noticeOf(error);
  return new InputError(START_ERRORS.cannotDownload(url.slice(0, 200), cause));
}

/** Throws an InputError that names the URL. With `onProgress`, also when it stalls. */
export async function download(
  url: string,
  onProgress?: (progress: { url: string; bytes: number; totalBytes: number | undefined }) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const controller = new AbortController();
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  function onBytes(bytes: number, totalBytes: number | undefined): void {
    if (!onProgress) return;
    clearTimeout(watchdog);
    watchdog = setTimeout(() => controller.abort(), STALL_SECONDS * 1000);
    onProgress({ url, bytes, totalBytes });
  }
  try {
    onBytes(0, undefined);
    return await readBody(await fetch(url, { signal: controller.signal }), onBytes);
  } catch (error) {
    const cause = controller.signal.aborted ? new CodedError(START_ERRORS.stalled(STALL_SECONDS)) : error;
    controller.abort();
    throw downloadError(url, cause);
  } finally {
    clearTimeout(watchdog);
  }
}
