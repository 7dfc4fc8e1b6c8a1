import { InputError } from "../../../base/errors.ts";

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

export type BookFormat = "db" | "ybb";
export const YBB_MAGIC = "YANE-BINBOOK-V1\0";

const HEAD_BYTES = 4096;
const APERY_RECORD_BYTES = 16;
const ARCHIVE_MAGICS = ["\x1f\x8b", "PK\x03\x04", "7z\xbc\xaf", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "Rar!"];

/** Shift_JIS needs no decoder of its own: it can only be in comments. */
export function encodingOf(file: BookFile): "utf-8" | "utf-16le" | "utf-16be" {
  const [first, second, third, fourth] = file.read(0, 4);
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && fourth === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (second && first === 0 && third === 0) ? "utf-16be" : "utf-8";
}

/** Goes by the contents, and throws for a format that is not supported, naming it. */
export function identifyFormat(file: BookFile): BookFormat {
  const bytes = file.read(0, HEAD_BYTES);
  const head = String.fromCharCode(...bytes);
  const refuse = (kind: string): never => {
    throw new InputError(`${file.name} is ${kind}`);
  };
  if (head.startsWith(YBB_MAGIC)) return "ybb";
  if (head.startsWith("YANE-BINBOOK-")) refuse("in a newer version of the .ybb format than V1, which is not supported");
  if (ARCHIVE_MAGICS.some((magic) => head.startsWith(magic))) refuse("a compressed archive: unpack the book first");
  const text = new TextDecoder(encodingOf(file)).decode(bytes);
  const isText = [...text].every((symbol) => symbol >= " " || "\t\r\n\f\x1a".includes(symbol));
  if (isText || /^(#YANEURAOU|sfen )/.test(text)) return "db";
  const advice = "which is not supported: export it as a YaneuraOu .db book";
  if (/\.sbk$/i.test(file.name) || /\/.*\/.* [bw] /.test(head)) refuse(`a ShogiGUI book (.sbk), ${advice}`);
  if (file.size % APERY_RECORD_BYTES === 0) refuse(`binary, and looks like an Apery book, ${advice}`);
  return refuse("binary, but not a .ybb book");
}
