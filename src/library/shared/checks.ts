// Callers in plain JavaScript have no compiler to check their arguments.
import { InputError, quote } from "../../base/errors.ts";
import { COMPANION_NAMES, NETWORK_NAME } from "../../wasm/network/files.ts";
import type { Folder, Source, Start } from "./messages.ts";
import type { Build, EngineOptions, FileSource, NetworkFiles, NetworkSource } from "./types.ts";

/** Enough for the built-in network, one thread and a small hash table. */
const LEAST_MEMORY_MEGABYTES = 64;

function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new InputError(`${name} must be ${expected}, not ${describe(value)}`);
}

export function checkObject(name: string, value: unknown): void {
  if (Object.prototype.toString.call(value) !== "[object Object]") refuse(name, "an object", value);
}

/** A misspelt limit would otherwise start a search that never ends. */
export function checkFields(name: string, value: object, fields: readonly string[]): void {
  checkObject(name, value);
  const unknown = Object.keys(value).find((field) => !fields.includes(field));
  if (unknown !== undefined)
    throw new InputError(`${name} has no field ${quote(unknown)}: it takes ${fields.join(", ")}`);
}

export function checkCount(name: string, value: number | undefined, least = 1): number | undefined {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return value;
  return refuse(name, `a whole number of at least ${least}`, value);
}

export function checkTime(name: string, value: number | undefined, mayBeNegative = false): number | undefined {
  if (value === undefined || (Number.isFinite(value) && (mayBeNegative || value >= 0))) return value;
  return refuse(name, `a number of milliseconds${mayBeNegative ? "" : ", 0 or more"}`, value);
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value !== undefined && !choices.includes(value)) refuse(name, `one of ${choices.join(", ")}`, value);
}

export function checkFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") refuse(name, "a function", value);
}

export function checkTexts(name: string, value: readonly string[]): string[] {
  if (!Array.isArray(value)) refuse(name, "an array of strings", value);
  return Array.from(value, (item) => (typeof item === "string" ? item : refuse(`each of ${name}`, "a string", item)));
}

export function toSource(name: string, file: FileSource): Source {
  if (file instanceof URL) return file.href;
  if (typeof file === "string" && file.trim() !== "") return file;
  // Posting a view would clone the whole of its buffer.
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength).slice();
  if (Object.prototype.toString.call(file) === "[object ArrayBuffer]")
    return new Uint8Array(file as ArrayBuffer).slice();
  return refuse(name, "a URL, a path or bytes", file);
}

export function toNetworkSource(name: string, source: NetworkSource): Source | Folder {
  if (Object.prototype.toString.call(source) !== "[object Object]") return toSource(name, source as FileSource);
  const files = source as NetworkFiles;
  checkFields(name, files, ["network", ...Object.keys(COMPANION_NAMES)]);
  const folder: Folder = new Map([[NETWORK_NAME, toSource("network", files.network)]]);
  for (const field of ["progress", "evalOptions"] as const)
    if (files[field] !== undefined) folder.set(COMPANION_NAMES[field], toSource(field, files[field]));
  return folder;
}

const URL_FIELDS = ["baseUrl", "workerUrl", "wasmUrl", "singleWasmUrl"] as const;
const ENGINE_FIELDS = [
  "options",
  "network",
  "book",
  "build",
  "maxMemoryMegabytes",
  "onNotice",
  "onDownload",
  ...URL_FIELDS,
];

export function toStart(given: EngineOptions, defaultBuild: Build): Start {
  checkFields("the argument of createEngine", given, ENGINE_FIELDS);
  const { options, network, book, build = defaultBuild } = given;
  if (build !== "threaded" && build !== "single") refuse("build", '"threaded" or "single"', build);
  checkFunction("onNotice", given.onNotice);
  checkFunction("onDownload", given.onDownload);
  for (const field of URL_FIELDS) {
    const url = given[field];
    if (url !== undefined && typeof url !== "string" && !(url instanceof URL)) refuse(field, "a URL", url);
  }
  return {
    build,
    options,
    network: network === undefined ? undefined : toNetworkSource("network", network),
    book: book === undefined ? undefined : toSource("book", book),
    maxMemoryMegabytes: checkCount("maxMemoryMegabytes", given.maxMemoryMegabytes, LEAST_MEMORY_MEGABYTES),
  };
}
