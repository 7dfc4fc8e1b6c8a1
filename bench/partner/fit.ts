// Ratings of the whole ladder, by maximum likelihood. They follow a line with a bend every few steps, since single
// steps would each need thousands of games.
export interface Result {
  weaker: number;
  stronger: number;
  /** Of the stronger: 0, 0.5 or 1. */
  score: number;
}

const ELO_PER_LOGIT = 400 / Math.LN10;

function solve(matrix: number[][], target: number[]): number[] {
  const rows = matrix.map((row, index) => [...row, target[index]!]);
  rows.forEach((pivot, column) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[column]! / pivot[column]!;
      pivot.forEach((value, index) => (row[index]! -= factor * value));
    }
  });
  return rows.map((row, index) => row.at(-1)! / row[index]!);
}

/** The Elo of one step between each two neighbouring `bends`, with its standard error. */
export function fitSlopes(results: readonly Result[], bends: readonly number[]): { elo: number; error: number }[] {
  const spans = bends.slice(1).map((end, index) => [bends[index]!, end] as const);
  const stepsIn = ({ weaker, stronger }: Result): number[] =>
    spans.map(([from, to]) => Math.max(0, Math.min(to, stronger) - Math.max(from, weaker)));
  let slopes = spans.map(() => 0);
  let curvature: number[][] = [];
  for (let round = 0; round < 20; round++) {
    const gradient = spans.map(() => 0);
    curvature = spans.map((_, row) => spans.map((_, column) => (row === column ? 1e-6 : 0)));
    for (const result of results) {
      const steps = stepsIn(result);
      const expected = 1 / (1 + Math.exp(-steps.reduce((sum, count, index) => sum + count * slopes[index]!, 0)));
      steps.forEach((count, row) => {
        gradient[row]! += count * (result.score - expected);
        steps.forEach((other, column) => (curvature[row]![column]! += count * other * expected * (1 - expected)));
      });
    }
    const change = solve(curvature, gradient);
    slopes = slopes.map((slope, index) => slope + change[index]!);
  }
  return slopes.map((slope, index) => ({
    elo: slope * ELO_PER_LOGIT,
    error:
      Math.sqrt(
        solve(
          curvature,
          spans.map((_, row) => Number(row === index)),
        )[index]!,
      ) * ELO_PER_LOGIT,
  }));
}
