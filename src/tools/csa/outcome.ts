// How a game ended, in the server's words, in a record's, and in plain ones.
import { SIGNS } from "../../records/csa-moves.ts";
import { type Color, opponent } from "../../shogi/pieces.ts";

const RESULTS = {
  "#WIN": "won",
  "#LOSE": "lost",
  "#DRAW": "drawn",
  "#CENSORED": "drawn",
  "#CHUDAN": "halted",
} as const;

/** Each has its description, and its last line in a record unless that depends on who lost. */
const REASONS = new Map<string, [description: string, ending?: string]>([
  ["#RESIGN", ["resignation", "%TORYO"]],
  ["#JISHOGI", ["declaration", "%KACHI"]],
  ["#TIME_UP", ["time", "%TIME_UP"]],
  ["#SENNICHITE", ["repetition", "%SENNICHITE"]],
  ["#MAX_MOVES", ["the move limit", "%MAX_MOVES"]],
  ["#OUTE_SENNICHITE", ["perpetual check"]],
  ["#ILLEGAL_MOVE", ["an illegal move"]],
  ["#ILLEGAL_ACTION", ["an illegal action"]],
]);

export type Result = (typeof RESULTS)[keyof typeof RESULTS];

export interface Outcome {
  /** For this client. */
  result: Result;
  /** The server's line, such as #RESIGN. */
  reason: string | undefined;
}

export function isReason(line: string): boolean {
  return REASONS.has(line);
}

/** The outcome, if `line` is the one that ends a game. */
export function parseOutcome(line: string, reason: string | undefined): Outcome | undefined {
  if (!Object.hasOwn(RESULTS, line)) return undefined;
  const isCutShort = line === "#CENSORED" && reason === undefined;
  return { result: isCutShort ? "halted" : RESULTS[line as keyof typeof RESULTS], reason };
}

export function describeOutcome({ result, reason }: Outcome): string {
  return reason === undefined ? result : `${result} by ${REASONS.get(reason)![0]}`;
}

/** The special move that ends the record. */
export function recordEnding({ result, reason = "" }: Outcome, ourSide: Color, sideToMove: Color): string {
  if (result === "halted") return "%CHUDAN";
  const ending = REASONS.get(reason)?.[1];
  if (result === "drawn") return reason === "#JISHOGI" ? "%JISHOGI" : (ending ?? "%HIKIWAKE");
  if (ending) return ending;
  const loser = result === "lost" ? ourSide : opponent(ourSide);
  if (reason === "") return loser === sideToMove ? "%TORYO" : "%CHUDAN";
  return reason === "#ILLEGAL_MOVE" && loser === sideToMove ? "%ILLEGAL_MOVE" : `%${SIGNS[loser]}ILLEGAL_ACTION`;
}
