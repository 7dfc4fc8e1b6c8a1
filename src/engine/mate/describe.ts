// The solver's report as plain data, the same in the library and in `tsubame mate --json`.
import { FLAWS } from "../../shogi/flaws.ts";
import { formatMove, type Move } from "../../shogi/move.ts";
import type { MateLine } from "./best-play.ts";
import type { MateReport } from "./task.ts";
import type { Verdict } from "./verdict.ts";

/** Names a line of USI moves from the problem's position. */
export type Namer = (moves: readonly string[]) => string[];

/** `moves` follow `lead`. */
function written(moves: Move[], name: Namer | undefined, lead: Move[] = []): { moves: string[]; names?: string[] } {
  const line = [...lead, ...moves].map(formatMove);
  return { moves: line.slice(lead.length), ...(name && { names: name(line).slice(lead.length) }) };
}

function describeLine({ moves, isShortest, provenFrom }: MateLine, name: Namer | undefined) {
  return { ...written(moves, name), isShortest, unprovenPlies: provenFrom };
}

function describeVerdict({ result, solution, flaws, open }: Verdict, name: Namer | undefined) {
  const branch = (index: number, moves: Move[]) => ({
    ply: index + 1,
    ...written(moves, name, solution.slice(0, index)),
  });
  return {
    result,
    ...written(solution, name),
    flaws: flaws.map(({ kind, index, moves }) => {
      const { japanese: term, isFatal } = FLAWS[kind];
      return { kind, term, isFatal, ...branch(index, moves) };
    }),
    unsettled: open.map(({ index, move }) => branch(index, [move])),
  };
}

/** `time` is in milliseconds. */
export function describeMate(report: MateReport, time: number, defends: boolean, name?: Namer) {
  const { status, tsume, escape, verdict, nodes } = report;
  return {
    status,
    ...describeLine(report, name),
    nodes,
    time: Math.round(time),
    ...(defends && { defends }),
    ...(escape && { escape: formatMove(escape) }),
    ...(tsume && { tsume: { plies: tsume.moves.length, ...describeLine(tsume, name) } }),
    ...(verdict && { verdict: describeVerdict(verdict, name) }),
  };
}

export type MateDescription = ReturnType<typeof describeMate>;
