// Why an engine cannot run. They are gathered here, below every layer that raises one, so that a page can translate them.
import { defineNotices } from "./notice.ts";

export const START_WORDINGS = {
  noSimd: () =>
    "Tsubame needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
    "Chrome 91, Firefox 89 and Safari 16.4 were the first to have it.",
  workerRefused: (url?: string) =>
    `cannot start the engine's worker${url ? ` from ${url}, which must be Tsubame's worker script` : ""}. ` +
    "Under a Content-Security-Policy, allow worker-src blob: or point baseUrl at a copy of dist/browser/ on this origin.",
  workerDied: (cause: string) => `the engine's worker died: ${cause}`,
  cannotDownload: (url: string, cause: string) => `cannot download ${url}: ${cause}`,
  httpStatus: (status: number) => `the server answered ${status}`,
  unreachable: (cause: string) => `${cause} (the server cannot be reached, or does not allow this origin)`,
  stalled: (seconds: number) => `nothing arrived for ${seconds} seconds`,
  cannotLoad: (name: string, cause: string) => `cannot load ${name}: ${cause}`,
  outOfMemory: (megabytes: number) => `${megabytes} MB of memory could not be allocated`,
  noTable: () => "there is no memory for a hash table",
  noThread: (cause: string) => `no search thread could be started: ${cause}`,
};
export const START_ERRORS = defineNotices(START_WORDINGS);
