import { CodedError, InputError, noticeOf } from "../../base/errors.ts";
import { START_ERRORS } from "../../base/start-errors.ts";

/** As for a network on disk. */
const MAX_MEGABYTES = 512;

async function readBody(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  if (!response.ok) throw new CodedError(START_ERRORS.httpStatus(response.status));
  const tooLarge = new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  if (Number(response.headers.get("Content-Length")) > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    length += chunk.length;
    if (length > MAX_MEGABYTES * 2 ** 20) throw tooLarge;
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/** Throws an InputError that names the URL. */
export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const controller = new AbortController();
  try {
    return await readBody(await fetch(url, { signal: controller.signal }));
  } catch (error) {
    controller.abort();
    // Browsers do not tell a script which of the two it was.
    const cause = error instanceof TypeError ? START_ERRORS.unreachable(error.message) : noticeOf(error);
    throw new InputError(START_ERRORS.cannotDownload(url.slice(0, 200), cause));
  }
}
