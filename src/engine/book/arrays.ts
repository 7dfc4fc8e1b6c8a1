import { InputError } from "../../base/errors.ts";

type Column = Uint8Array | Uint16Array | Int16Array | Int32Array | Uint32Array | Float64Array;

/** `array`, or a longer copy of it if it has fewer than `length` elements. Pages that are never written cost no memory. */
export function withRoom<T extends Column>(array: T, length: number): T {
  if (length <= array.length) return array;
  try {
    const longer = new (array.constructor as new (length: number) => T)(
      Math.max(length, Math.min(array.length * 2, 2 ** 32 - 1)),
    );
    longer.set(array);
    return longer;
  } catch {
    throw new InputError("the book is too large for this machine's memory");
  }
}

/** Unsigned, from the first byte. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return a[index]! - b[index]!;
  return 0;
}
