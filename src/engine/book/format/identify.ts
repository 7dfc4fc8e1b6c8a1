import { InputError } from "../../../base/errors.ts";
import { looksLikeApery } from "./apery.ts";
import { type BookFile, encodingOf, YBB_MAGIC } from "./book-file.ts";

export type BookFormat = "db" | "ybb" | "apery" | "sbk";

const HEAD_BYTES = 4096;
const ARCHIVE_MAGICS = ["\x1f\x8b", "PK\x03\x04", "7z\xbc\xaf", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "Rar!"];
/** The tags of a .sbk's author, description and states. */
const SBK_TAGS = [0x0a, 0x12, 0x1a];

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
  const hasSfen = /(\/[\w+]+){8} [bw] /.test(head);
  if (SBK_TAGS.includes(bytes[0]!) && (hasSfen || /\.sbk$/i.test(file.name))) return "sbk";
  return looksLikeApery(bytes) ? "apery" : refuse("binary, but not a book of YaneuraOu, Apery or ShogiGUI");
}
