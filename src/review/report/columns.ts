/** Japanese letters take two columns. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7a3\uf900-\ufaff\uff01-\uff60]/g)?.length ?? 0);
}

/** `alignment` has an l or an r for each column. */
export function columns(rows: string[][], alignment: string): string[] {
  const widths = [...alignment].map((_, index) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[index] ?? "")), 0),
  );
  const pad = (cell: string, index: number): string => {
    const gap = " ".repeat(widths[index]! - widthOf(cell));
    return alignment[index] === "r" ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Each is a list of lines. An empty one is left out. */
export function paragraphs(sections: string[][]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}
