// Finds a network and its companions among bytes, URLs and paths.
import { noticeOf } from "../../base/errors.ts";
import {
  type Companion,
  COMPANION_NAMES,
  type NamedFile,
  NETWORK_NAME,
  type NetworkFile,
} from "../../wasm/network/files.ts";
import { companionsOf } from "../../wasm/network/load.ts";
import type { MemoryFiles } from "./settings.ts";

/** Reads a URL, or in Node also a path. */
type Read = (location: string) => Promise<Uint8Array>;

/** Servers answer 403 as well as 404 for a missing file, and to another origin often nothing that can be read. */
function meansAbsent(error: unknown): boolean {
  const [, cause] = noticeOf(error).values;
  return typeof cause === "object" && (cause.code === "unreachable" || /^4\d\d$/.test(String(cause.values[0])));
}

async function readIfThere(name: string, read: Read): Promise<NamedFile | undefined> {
  try {
    const bytes = await read(name);
    // Some sites answer every path with their page.
    return /^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64))) ? undefined : { name, bytes };
  } catch (error) {
    if (meansAbsent(error)) return undefined;
    throw error;
  }
}

/** Whether `readNetworkSource` finds `location` in memory. */
export function isInMemory(location: string, files: MemoryFiles): boolean {
  return files.has(location) || files.has(inFolder(location));
}

function inFolder(location: string): string {
  return `${location.replace(/\/$/, "")}/${NETWORK_NAME}`;
}

/** `location` is a file, a folder among `files`, or the URL of a folder with a slash at its end. */
export async function readNetworkSource(location: string, files: MemoryFiles, read: Read): Promise<NetworkFile> {
  const open = async (name: string): Promise<NamedFile> => {
    const source = files.get(name) ?? name;
    return typeof source === "string" ? { name: source, bytes: await read(source) } : { name, bytes: source };
  };
  const isData = /^(data|blob):/i.test(location);
  const path = files.has(inFolder(location)) || (location.endsWith("/") && !isData) ? inFolder(location) : location;
  const file: NetworkFile = await open(path);

  const find = async (companion: Companion): Promise<void> => {
    const beside = (files.has(path) ? path : path.replace(/[?#].*/, "")).replace(/[^/]*$/, COMPANION_NAMES[companion]);
    if (files.has(beside)) file[companion] = await open(beside);
    else if (!files.has(path) && !isData) file[companion] = await readIfThere(beside, read);
  };
  await Promise.all(companionsOf(file.bytes).map(find));
  return file;
}
