import { type Record, RecordMetadataKey, SpecialMoveType } from "tsshogi";
import { playLine } from "../../records/game.ts";
import type { Words } from "../words/words.ts";
import type { GameFacts } from "./facts.ts";
import type { Problem } from "./types.ts";

const MAKER = "Tsubame";

export function problemTitle({ kind, solution }: Problem, words: Words): string {
  return kind === "mate" ? words.findMate(solution.length) : words.findBest;
}

/** For other apps: the solution is the main line, and the move of the game a variation. */
export function problemRecord(problem: Problem, { players, date }: GameFacts, words: Words): Record {
  const { kind, sfen, solution, played, number } = problem;
  const record = playLine({ sfen, moves: solution });
  if (kind === "mate") record.append(SpecialMoveType.MATE);
  record.goto(0);
  for (const move of played) record.append(record.position.createMoveByUSI(move)!);
  record.goto(1);
  record.current.comment = words.inTheGame;
  record.goto(0);
  record.resetAllBranchSelection();
  record.first.comment = problemTitle(problem, words);
  const names = [players.black ?? words.sides.black, players.white ?? words.sides.white];
  const source = [date?.slice(0, 10), names.join(words.versus), words.moveNumber(number)];
  record.metadata.setStandardMetadata(RecordMetadataKey.OPUS_NAME, problemTitle(problem, words));
  record.metadata.setStandardMetadata(RecordMetadataKey.AUTHOR, MAKER);
  record.metadata.setStandardMetadata(RecordMetadataKey.SOURCE, source.filter(Boolean).join(" "));
  return record;
}

/** Whether the text of a KIF file is such a record. */
export function isProblemRecord(text: string): boolean {
  return new RegExp(`^作者：${MAKER}\\r?$`, "m").test(text);
}
