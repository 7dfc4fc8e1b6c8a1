// The compressed blocks of an SFNN: a marker, a length, and that many bytes of signed LEB128 values.
import { InputError } from "../../base/errors.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { type ByteSource, CHUNK_BYTES, textAt, viewOf, wordAt } from "./files.ts";

const MARKER = "COMPRESSED_LEB128";
const LONGEST_VALUE_BYTES = 5;

export interface Block {
  start: number;
  end: number;
  count: number;
}

export function hasBlockAt(source: ByteSource, offset: number): boolean {
  return textAt(source, offset, offset + MARKER.length) === MARKER;
}

/** Each value ends in its only byte below 0x80. */
function countValues(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let continued = 0;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4)
    continued += Math.imul((view.getInt32(at) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  for (; at < bytes.length; at++) continued += bytes[at]! >> 7;
  return bytes.length - continued;
}

/** `part` names the block in messages. */
export function measureBlock(source: ByteSource, offset: number, part: string): Block {
  const start = offset + MARKER.length + 4;
  const end = start + (wordAt(source, start - 4) ?? 0);
  if (start <= source.length && !hasBlockAt(source, offset))
    throw new InputError(`it is not a valid SFNN: byte ${offset} does not begin its compressed ${part}`);
  if (end > source.length) throw new InputError(NETWORK_FAULTS.networkCutOff(source.length, part));
  let count = 0;
  for (let at = start; at < end; at += CHUNK_BYTES)
    count += countValues(source.subarray(at, Math.min(at + CHUNK_BYTES, end)));
  return { start, end, count };
}

/** Returns the offset after the row. */
function decodeRow(bytes: Uint8Array, at: number, places: Uint16Array, row: Int16Array): number {
  for (let column = 0; column < places.length; column++) {
    let byte = bytes[at++]!;
    let value = byte & 127;
    let bits = 7;
    for (; byte > 127; bits += 7) value |= ((byte = bytes[at++]!) & 127) << bits;
    const spare = bits < 32 ? 32 - bits : 0;
    row[places[column]!] = ((value << spare) >> spare) << 1;
  }
  return at;
}

/** Decodes rows of `places.length` values, doubled. Each goes to its place in a row of `target`, which may be wider. */
export function decodeDoubled(source: ByteSource, block: Block, places: Uint16Array, target: Int16Array): void {
  const row = new Int16Array(target.length / (block.count / places.length));
  let start = block.start;
  for (let filled = 0; filled < target.length;) {
    const end = Math.min(start + CHUNK_BYTES, block.end);
    const chunk = source.subarray(start, end);
    const lastStart = end === block.end ? Infinity : chunk.length - LONGEST_VALUE_BYTES * places.length;
    let at = 0;
    for (; filled < target.length && at <= lastStart; filled += row.length) {
      at = decodeRow(chunk, at, places, row);
      target.set(row, filled);
    }
    if (at > chunk.length) break;
    start += at;
  }
  if (start !== block.end)
    throw new InputError(`it is damaged: bytes ${block.start} to ${block.end} are not LEB128 values`);
}
