/**
 * Returns a function that takes chunks of text and calls `onLine` for each line, whatever ends it. Pass it a newline to
 * flush the last one. Blank lines are dropped. A line longer than `maxLength` arrives once, cut to `maxLength` + 1.
 */
export function splitLines(maxLength: number, onLine: (line: string) => void): (chunk: string) => void {
  let partial = "";
  return (chunk) => {
    chunk.split(/[\r\n]/).forEach((piece, index) => {
      if (index > 0) {
        const line = partial;
        partial = "";
        if (line !== "") onLine(line);
      }
      if (partial.length <= maxLength) partial = (partial + piece).slice(0, maxLength + 1);
    });
  };
}
