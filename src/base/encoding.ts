// Apart from text.ts, so that the engine starts without loading the library.
import Encoding from "encoding-japanese";

/** Text as people save it: UTF-8, UTF-16, Shift_JIS, EUC-JP or JIS, with or without a BOM. */
export function decodeText(bytes: Uint8Array): string {
  return Encoding.convert(bytes, { to: "UNICODE", from: "AUTO", type: "string" }).replace(/^\ufeff/, "");
}

/** A character that Shift_JIS lacks becomes `?`. */
export function encodeShiftJis(text: string): Uint8Array {
  return Uint8Array.from(Encoding.convert(Encoding.stringToCode(text), { to: "SJIS", from: "UNICODE" }));
}
