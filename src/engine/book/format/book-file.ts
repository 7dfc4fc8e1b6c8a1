/** Random access to the bytes of a book, wherever they are. */
export interface BookFile {
  /** For messages. */
  name: string;
  size: number;
  /** Fewer bytes at the end of the file. */
  read(offset: number, length: number): Uint8Array;
  close?(): void;
}

export function bookFromBytes(name: string, bytes: Uint8Array): BookFile {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** How many places of a file tell whether it is sorted. */
export const SAMPLE_PLACES = 64;

export const YBB_MAGIC = "YANE-BINBOOK-V1\0";

/** Shift_JIS needs no decoder of its own: it can only be in comments. */
export function encodingOf(file: BookFile): "utf-8" | "utf-16le" | "utf-16be" {
  const [first, second, third, fourth] = file.read(0, 4);
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && fourth === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (second && first === 0 && third === 0) ? "utf-16be" : "utf-8";
}
