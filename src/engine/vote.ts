import { isMateScore } from "../shogi/score.ts";
import type { SearchLine } from "../wasm/searcher.ts";

/** Keeps a thread whose score is the lowest from having no vote at all. */
const BASE_VOTE = 15;

/** The line to play among the threads' best ones: the fastest proven mate, else the move with most weight of depth and score. */
export function electLine(lines: readonly SearchLine[]): SearchLine | undefined {
  const mates = lines.filter((line) => line.score > 0 && isMateScore(line.score) && line.bound !== "upper");
  if (mates.length > 0) return mates.reduce((best, line) => (line.score > best.score ? line : best));

  // A move that one thread has seen lose is out, however the others like it.
  const losing = new Set(
    lines.filter((line) => line.score < 0 && isMateScore(line.score)).map((line) => line.moves[0]),
  );
  const standing = lines.filter((line) => !losing.has(line.moves[0]));
  if (standing.length === 0) return lines.find((line) => isMateScore(line.score));

  const lowest = Math.min(...standing.map((line) => line.score));
  const weightOf = (line: SearchLine): number => (line.score - lowest + BASE_VOTE) * line.depth;
  const votesFor = (line: SearchLine): number =>
    standing.reduce((sum, other) => sum + (other.moves[0] === line.moves[0] ? weightOf(other) : 0), 0);
  return standing.reduce((best, line) =>
    (votesFor(line) - votesFor(best) || line.depth - best.depth) > 0 ? line : best,
  );
}
