// All that a run needs to go on exactly as if it had not stopped: see docs/training-formats.md.
import { crc32 } from "../../../base/crc32.ts";
import { InputError, withPlace } from "../../../base/errors.ts";
import { checkFormatVersion } from "../../../base/format-version.ts";
import { replaceFile } from "../../../node/safe-write.ts";
import { type OwnShape, TACTICAL_WEIGHTS } from "../../../wasm/network/own-shape.ts";
import type { Origin } from "../data/game-file.ts";
import { Layout } from "./layout.ts";
import type { Epoch } from "./schedule.ts";

const MAGIC = "TSUBCKPT";
/** One without a tactical term is written as the first version, which every release reads. */
const VERSIONS = { plain: 1, withTactics: 2 };
const AT = { version: 8, textLength: 12, textChecksum: 16, stateChecksum: 20 };
const HEADER_BYTES = 24;

/** Fingerprints. */
export interface RunInputs {
  data: string[];
  init: string | null;
}

export interface Checkpoint {
  shape: OwnShape;
  origin: Origin;
  /** Older checkpoints lack these two. */
  inputs?: RunInputs | undefined;
  /** The best network so far, and what was in its place before. It is written after the checkpoint. */
  network?: { fingerprint: string; replaces: string | null } | undefined;
  history: Epoch[];
  /** Weights and moments, as `Layout` places them. */
  state: Float32Array;
  tactics?: Int8Array | undefined;
}

export function isCheckpoint(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, MAGIC.length)).toString("latin1") === MAGIC;
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function writeCheckpoint(path: string, { state, tactics, ...description }: Checkpoint): void {
  const text = Buffer.from(JSON.stringify(description));
  const [floats, term] = [bytesOf(state), bytesOf(tactics ?? new Int8Array())];
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(MAGIC);
  header.writeUInt32LE(tactics ? VERSIONS.withTactics : VERSIONS.plain, AT.version);
  header.writeUInt32LE(text.length, AT.textLength);
  header.writeUInt32LE(crc32(text), AT.textChecksum);
  header.writeUInt32LE(crc32(term, crc32(floats)), AT.stateChecksum);
  replaceFile(path, [header, text, floats, term]);
}

export function decodeCheckpoint(path: string, contents: Uint8Array): Checkpoint {
  return withPlace(`cannot load the checkpoint ${path}`, () => {
    const bytes = Buffer.from(contents.buffer, contents.byteOffset, contents.length);
    if (!isCheckpoint(bytes) || bytes.length < HEADER_BYTES)
      throw new InputError("byte 0: it has no checkpoint's header");
    const version = bytes.readUInt32LE(AT.version);
    checkFormatVersion("it", version, VERSIONS.withTactics, 1);
    const checked = (start: number, end: number, checksumAt: number): Buffer => {
      if (end > bytes.length) throw new InputError(`it is cut off at byte ${bytes.length} of ${end}`);
      if (crc32(bytes.subarray(start, end)) === bytes.readUInt32LE(checksumAt)) return bytes.subarray(start, end);
      throw new InputError(`it is damaged: the checksum of bytes ${start} to ${end} is wrong`);
    };
    const stateAt = HEADER_BYTES + bytes.readUInt32LE(AT.textLength);
    const description = JSON.parse(checked(HEADER_BYTES, stateAt, AT.textChecksum).toString()) as Omit<
      Checkpoint,
      "state" | "tactics"
    >;
    const state = new Float32Array(new Layout(description.shape).stateFloats);
    const tactics = version === VERSIONS.withTactics ? new Int8Array(TACTICAL_WEIGHTS) : undefined;
    const weights = checked(stateAt, stateAt + state.byteLength + (tactics?.length ?? 0), AT.stateChecksum);
    bytesOf(state).set(weights.subarray(0, state.byteLength));
    tactics?.set(weights.subarray(state.byteLength));
    return { ...description, state, tactics };
  });
}
