// As much of Protocol Buffers' wire format as ShogiGUI's books need.
import { InputError } from "../../../base/errors.ts";

const [VARINT, FIXED_64, BYTES, FIXED_32] = [0, 1, 2, 5];

/** Each field's number and value. Of an integer, only the low 32 bits are kept, with their sign. */
export function* fieldsOf(bytes: Uint8Array): Generator<[number, number | Uint8Array]> {
  let at = 0;
  function take(length: number): Uint8Array {
    if (length < 0 || at + length > bytes.length) throw new InputError("it is cut off or damaged");
    return bytes.subarray(at, (at += length));
  }
  function varint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      if (at === bytes.length || shift > 63) throw new InputError("it is cut off or damaged");
      const byte = bytes[at++]!;
      if (shift < 32) value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }
  while (at < bytes.length) {
    const tag = varint();
    const type = tag & 7;
    if (type === VARINT) yield [tag >>> 3, varint()];
    else if (type === BYTES) yield [tag >>> 3, take(varint())];
    else take(type === FIXED_64 ? 8 : type === FIXED_32 ? 4 : -1);
  }
}
