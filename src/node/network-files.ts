// A network on disk, with the files beside it.
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../base/errors.ts";
import {
  type ByteSource,
  CHUNK_BYTES,
  COMPANION_NAMES,
  LITE,
  MAX_NETWORK_MEGABYTES,
  NETWORK_FILES,
  NETWORK_NAME,
  type NetworkFile,
} from "../wasm/network/files.ts";
import { companionsOf } from "../wasm/network/load.ts";
import { fileError, readBytes } from "./files.ts";
import { builtInNetworkPath } from "./paths.ts";
import { replaceFile } from "./safe-write.ts";

const MAX_NETWORK_BYTES = MAX_NETWORK_MEGABYTES * 2 ** 20;
const MAX_COMPANION_BYTES = 16 * 2 ** 20;
const READ_WHOLE_BYTES = 32 * 2 ** 20;

/** A user's own network of that name wins over the package's. */
function meansLite(location: string): boolean {
  if (location !== LITE) return false;
  return !statSync(LITE, { throwIfNoEntry: false })?.isFile() && !existsSync(join(LITE, NETWORK_NAME));
}

/** A folder with nothing but nn16.bin gives that, so that it is refused for what it is. */
function locate(location: string): string {
  if (meansLite(location)) return builtInNetworkPath(NETWORK_FILES.lite);
  try {
    if (!statSync(location).isDirectory()) return location;
  } catch (error) {
    throw fileError("find the network", location, error);
  }
  const paths = [NETWORK_NAME, "nn16.bin"].map((name) => join(location, name));
  return paths.find((path) => existsSync(path)) ?? paths[0]!;
}

/** The paths that `location` stands for, whether or not the companions exist. */
export function networkPaths(location: string): string[] {
  const path = locate(location);
  return [path, ...Object.values(COMPANION_NAMES).map((name) => join(dirname(path), name))];
}

function withCompanions<Bytes extends ByteSource>(name: string, bytes: Bytes): NetworkFile<Bytes> {
  const file: NetworkFile<Bytes> = { name, bytes };
  for (const companion of companionsOf(bytes)) {
    const path = join(dirname(name), COMPANION_NAMES[companion]);
    if (existsSync(path)) file[companion] = { name: path, bytes: readBytes(path, MAX_COMPANION_BYTES) };
  }
  return file;
}

/** It opens the file for each read, so that nothing needs closing. */
function readInParts(path: string, length: number): ByteSource {
  const buffer = new Uint8Array(CHUNK_BYTES);
  const subarray = (start: number, end: number): Uint8Array => {
    const part = buffer.subarray(0, Math.max(0, Math.min(end, length) - start));
    let file: number | undefined;
    try {
      file = openSync(path, "r");
      if (readSync(file, part, 0, part.length, start) === part.length) return part;
      throw new InputError(`cannot read ${path}: it changed while it was read`);
    } catch (error) {
      throw fileError("read", path, error);
    } finally {
      if (file !== undefined) closeSync(file);
    }
  };
  return { length, subarray };
}

/** `location` is a file, a folder that holds nn.bin, or `lite`. */
export function readNetworkFile(location: string): NetworkFile {
  const path = locate(location);
  return withCompanions(path, readBytes(path, MAX_NETWORK_BYTES));
}

/** As `readNetworkFile`, but a large file stays on disk, so that loading needs little more memory than the network. */
export function openNetworkFile(location: string): NetworkFile<ByteSource> {
  const path = locate(location);
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return size > READ_WHOLE_BYTES && size <= MAX_NETWORK_BYTES
    ? withCompanions(path, readInParts(path, size))
    : readNetworkFile(path);
}

/** The companions go first, so that the network is never there without them. */
export function saveNetworkFile(path: string, file: NetworkFile): void {
  for (const companion of companionsOf(file.bytes))
    if (file[companion]) replaceFile(join(dirname(path), COMPANION_NAMES[companion]), file[companion].bytes);
  replaceFile(path, file.bytes);
}
