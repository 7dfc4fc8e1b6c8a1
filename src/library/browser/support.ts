import { CodedError } from "../../base/errors.ts";
import { START_ERRORS } from "../../base/start-errors.ts";

/** A module whose one function returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

export function requireSimd(): void {
  if (typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return;
  throw new CodedError(START_ERRORS.noSimd());
}

export function canShareMemory(): boolean {
  return globalThis.crossOriginIsolated === true && typeof SharedArrayBuffer === "function";
}

/** What relative URLs are relative to, on a page or in a worker. */
export function pageUrl(): string {
  return globalThis.document?.baseURI ?? location.href;
}
