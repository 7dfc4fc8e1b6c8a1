// An answer as a game record: the solution is its main line, and other defences and flaws are variations.
import { kakinokiToMetadataKey, type Record, SpecialMoveType } from "tsshogi";
import { type Game, gameOf, playLine } from "../../records/game.ts";
import type { Answer } from "./answer.ts";
import { leadingLine, proofOf } from "./text.ts";
import type { Words } from "./words.ts";

const SIGNATURE = "Solved by Tsubame";

export function isSolvedRecord(text: string): boolean {
  return new RegExp(`^#${SIGNATURE}\\r?$`, "m").test(text);
}

/** `comment` goes to the first of `moves`, or without any to the move at `ply`. */
function addBranch(record: Record, ply: number, moves: string[], ending?: SpecialMoveType, comment?: string): void {
  record.goto(0);
  record.resetAllBranchSelection();
  record.goto(moves.length > 0 ? ply - 1 : ply);
  let noted = record.current;
  moves.forEach((move, index) => {
    record.append(record.position.createMoveByUSI(move)!, { ignoreValidation: true });
    if (index === 0) noted = record.current;
  });
  if (ending) record.append(ending);
  if (comment) noted.comment = [noted.comment, comment].filter(Boolean).join("\n");
}

function headline(answer: Answer, words: Words): string {
  if (answer.status !== "mate") return answer.status === "nomate" ? words.noMate : words.timeout;
  const line = leadingLine(answer);
  return `${(answer.defends ? words.mated : words.mate)(line.moves.length)} (${proofOf(line, words)})`;
}

export function solvedRecord(answer: Answer, headers: [string, string][], words: Words): Game {
  const { sfen, status, escape, verdict, variations = [] } = answer;
  const flaws = verdict?.flaws ?? [];
  const main = verdict?.moves.length ? verdict.moves : escape ? [escape] : leadingLine(answer).moves;
  const record = playLine({ sfen, moves: main });
  const stopsShort = flaws.some(({ ply }) => ply > main.length);
  if (status === "mate" && !stopsShort) record.append(SpecialMoveType.MATE);
  else if (status === "nomate" && !verdict?.moves.length) record.append(SpecialMoveType.NO_MATE);

  for (const { kind, isFatal, ply, moves } of flaws) {
    const ending = moves.length === 0 ? undefined : kind === "noMate" ? SpecialMoveType.NO_MATE : SpecialMoveType.MATE;
    const place = moves.length === 0 && kind === "noMate" ? 0 : ply;
    addBranch(record, place, moves, ending, `${isFatal ? words.fatal : words.tolerated}: ${words.flaw(kind)}`);
  }
  const flawed = new Set(flaws.map(({ ply, moves }) => `${ply} ${moves[0]}`));
  for (const { ply, moves } of variations)
    if (!flawed.has(`${ply} ${moves[0]}`)) addBranch(record, ply, moves, SpecialMoveType.MATE);

  record.goto(0);
  record.resetAllBranchSelection();
  const verdictLine = verdict && `${words.verdict}: ${words.verdicts[verdict.result]}`;
  record.first.comment = [headline(answer, words), verdictLine].filter(Boolean).join("\n");
  for (const [key, value] of headers) {
    const standard = kakinokiToMetadataKey(key);
    if (standard) record.metadata.setStandardMetadata(standard, value);
    else record.metadata.setCustomMetadata(key, value);
  }
  return { ...gameOf(record), remarks: [{ ply: 0, text: SIGNATURE }] };
}
