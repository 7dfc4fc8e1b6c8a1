function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a BOM, the zero halves of ASCII characters give it away. No other text has zero bytes.
  const zeros = [0, 0];
  bytes.subarray(0, 4096).forEach((byte, index) => (zeros[index % 2]! += Number(byte === 0)));
  if (zeros[0] === zeros[1] || zeros[0]! + zeros[1]! < Math.min(bytes.length, 4096) / 50) return undefined;
  return zeros[1]! > zeros[0]! ? "utf-16le" : "utf-16be";
}

/** Text as people save it: UTF-8, UTF-16 or Shift_JIS, with or without a BOM. */
export function decodeText(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("shift_jis").decode(bytes);
  }
}

export interface NumberedLine {
  /** From 1. */
  number: number;
  text: string;
}

/** The trimmed lines that are neither blank nor comments (`#` or `//`), whatever ends them. */
export function contentLines(text: string): NumberedLine[] {
  return text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, text: line.replaceAll("\x1a", "").trim() }))
    .filter((line) => line.text !== "" && !/^(#|\/\/)/.test(line.text));
}
