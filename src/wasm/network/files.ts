// The files of one network, wherever they come from.

/** The part of a Uint8Array that a large file can offer without being held whole. */
export interface ByteSource {
  readonly length: number;
  /** The result may be overwritten by the next call. */
  subarray(start: number, end: number): Uint8Array;
}

/** How much of a source is asked for at once. */
export const CHUNK_BYTES = 2 ** 20;

export const MAX_NETWORK_MEGABYTES = 512;

/** In place of a location, the small network that the package carries beside the built-in one. */
export const LITE = "lite";
export const NETWORK_FILES = { builtIn: "tsubame.nnue", lite: "tsubame-lite.nnue" } as const;

export const NETWORK_NAME = "nn.bin";
/** The files that may lie beside one of YaneuraOu's networks. */
export const COMPANION_NAMES = { progress: "progress.bin", evalOptions: "eval_options.txt" } as const;
export type Companion = keyof typeof COMPANION_NAMES;

export interface NamedFile<Bytes = Uint8Array> {
  /** For messages. */
  name: string;
  bytes: Bytes;
}

export type NetworkFile<Bytes = Uint8Array> = NamedFile<Bytes> & { [Name in Companion]?: NamedFile | undefined };

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Undefined if the file ends before it does. */
export function wordAt(source: ByteSource, offset: number): number | undefined {
  return offset + 4 > source.length ? undefined : viewOf(source.subarray(offset, offset + 4)).getUint32(0, true);
}

export function textAt(source: ByteSource, start: number, end: number): string {
  const toCharacter = (byte: number): string => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "?");
  return Array.from(source.subarray(start, end), toCharacter).join("");
}

/** Fills `target` from `offset` on, and returns the offset that follows. */
export function copyInto(target: ArrayBufferView, source: ByteSource, offset: number): number {
  const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    bytes.set(source.subarray(offset + at, offset + Math.min(at + CHUNK_BYTES, bytes.length)), at);
  return offset + bytes.length;
}
