export interface NumberedLine {
  /** From 1. */
  number: number;
  text: string;
}

/** The trimmed lines that are not blank, whatever ends them, one at a time. */
export function* linesOf(text: string): Generator<NumberedLine> {
  let number = 0;
  for (const [, line = ""] of text.matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g)) {
    number++;
    const trimmed = line.replaceAll("\x1a", "").trim();
    if (trimmed !== "") yield { number, text: trimmed };
  }
}

/** Also leaves out comments, which start with `#` or `//`. */
export function* contentLines(text: string): Generator<NumberedLine, undefined> {
  for (const line of linesOf(text)) if (!/^(#|\/\/)/.test(line.text)) yield line;
}

/** The number of the line that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  const breaks = text.slice(0, offset).matchAll(/\r{0,2}\n|\r/g);
  let number = 1;
  while (!breaks.next().done) number++;
  return number;
}

/** Text from outside on one line, without the characters that steer a terminal or the direction of text. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, " ");
}
