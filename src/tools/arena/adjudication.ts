/** Both engines must agree for `moves` moves each. Scores are in centipawns. */
export interface Adjudication {
  win?: { score: number; moves: number };
  draw?: { score: number; moves: number; fromPly: number };
}

/**
 * The result for the side that made the last move, if the scores settle it. Each score is for the side that moved.
 * A side loses only on its own turn, which a game record can state as a resignation.
 */
export function adjudicate(
  { win, draw }: Adjudication,
  scores: readonly (number | null)[],
  ply: number,
): "win" | "draw" | undefined {
  const agree = (moves: number, holds: (score: number) => boolean): boolean =>
    scores.length >= 2 * moves &&
    scores.slice(-2 * moves).every((score, index) => score !== null && holds(index % 2 === 1 ? score : -score));
  if (win && agree(win.moves, (score) => score >= win.score)) return "win";
  if (draw && ply >= draw.fromPly && agree(draw.moves, (score) => Math.abs(score) <= draw.score)) return "draw";
  return undefined;
}
