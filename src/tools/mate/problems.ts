// Mate problems as people write them down.
import { existsSync } from "node:fs";
import { decodeText } from "../../base/encoding.ts";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { attackerOf, parseSolution, pose, type Posing, PROBLEM_FAULTS } from "../../engine/mate/pose.ts";
import type { MateRules } from "../../engine/mate/prover.ts";
import { fileError, readBytes } from "../../node/files.ts";
import { headersOf } from "../../records/game.ts";
import { eachRecord, type Game, looksLikeRecord, MAX_RECORD_BYTES } from "../../records/read-record.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { formatMove, type Move } from "../../shogi/move.ts";
import { type Color, COLOR_NAMES, HAND_TYPES, opponent, PIECES_IN_SET } from "../../shogi/pieces.ts";
import { countPieces } from "../../shogi/setup.ts";
import type { Board } from "../../wasm/board.ts";
import { displayName, type Source } from "../kit/record-files.ts";
import { readTable } from "./table.ts";

const MAX_PROBLEMS = 1_000_000;

export interface Reading {
  fillsHand: boolean;
  checks: boolean;
  rules?: MateRules | undefined;
  defends?: boolean | undefined;
}

export interface Problem extends Posing {
  sfen: string;
  /** The composer's, if it is to be checked. */
  solution?: Move[] | undefined;
}

/** A problem in a collection, or why it cannot be read. */
export interface Listing {
  /** Empty for a position on the command line. */
  path: string;
  /** From 1, within the file. */
  index: number;
  isAlone: boolean;
  name?: string | undefined;
  /** Those of its record. */
  headers?: [string, string][];
  problem: Problem | InputError;
}

interface Written {
  line: GameLine | string;
  game?: Game;
  solution?: string[] | undefined;
}

/**
 * Moves after a position either lead to the problem or are its solution. They are the solution if every other one
 * checks and they end in mate; in a game record, which may stop before a futile interposition, a last check is enough.
 * Leaves `board` at the problem, and returns the solution.
 */
function goToProblem(board: Board, { line, game }: Written, { checks, defends }: Reading): string[] | undefined {
  const { moves } = board.setGame(line);
  if (defends) return undefined;
  const isRecord = game !== undefined && game.format !== "usi";
  const endsInMate = !board.hasLegalMove();
  board.pop(moves.length);
  const checksTsume = checks && board.kingSquare(board.side) === undefined;
  const endsLikeSolution = moves.length % 2 === 1 && (isRecord || endsInMate || checksTsume);
  // A composer's faulty solution is to be named, not solved from its end.
  if (checksTsume && isRecord) {
    if (game?.illegalMove)
      throw new InputError(PROBLEM_FAULTS.solutionIllegal(moves.length + 1, quote(game.illegalMove)));
    return moves.length > 0 ? moves.map(formatMove) : undefined;
  }
  const isAllChecks = moves.map((move, index) => board.push(move).inCheck || index % 2 === 1).every(Boolean);
  if (!endsLikeSolution || !isAllChecks) return undefined;
  board.pop(moves.length);
  return moves.map(formatMove);
}

/** Gives the defender every piece that is not on the board or in the attacker's hand. */
function fillHand(board: Board, defender: Color): void {
  const setup = board.toSetup();
  const counts = countPieces(setup);
  for (const type of HAND_TYPES) setup.hands[defender][type]! += PIECES_IN_SET[type]! - counts[type]!;
  board.setSetup(setup);
}

function toProblem(board: Board, written: Written, reading: Reading): Problem {
  const solution = goToProblem(board, written, reading) ?? written.solution;
  const posing = pose(board, reading);
  const defender = opponent(attackerOf(board, posing.defends));
  if (board.kingSquare(defender) === undefined)
    throw new InputError(`${COLOR_NAMES[defender]} has no king to mate: the side to move is the attacker`);
  if (reading.checks && posing.defends) throw new InputError(PROBLEM_FAULTS.checkNeedsAttacker());
  if (reading.fillsHand) fillHand(board, defender);
  return {
    sfen: board.sfen,
    ...posing,
    solution: reading.checks ? solution && parseSolution(board, solution) : undefined,
  };
}

function attempt<Result>(place: string, work: () => Result): Result | InputError {
  try {
    return withPlace(place, work);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

type Found = Pick<Listing, "name" | "headers" | "problem">;

/** A file that lies in a folder and is neither a table nor a record gives nothing. */
function* problemsIn({ path, isGuess, bytes, error }: Source, board: Board, reading: Reading): Generator<Found> {
  if (error) return yield { problem: error };
  try {
    bytes ??= readBytes(path, MAX_RECORD_BYTES);
  } catch (failure) {
    return yield { problem: fileError("read", path, failure) };
  }
  const file = displayName(path);
  const text = decodeText(bytes);
  const rows = readTable(text);
  for (const { number, position, name, solution } of rows ?? [])
    yield {
      name,
      problem: attempt(`${file}:${number}`, () => toProblem(board, { line: position, solution }, reading)),
    };
  if (rows || (isGuess && !looksLikeRecord(bytes))) return;

  let count = 0;
  for (const game of eachRecord(text, file)) {
    const place = `${file}: problem ${++count}`;
    if (game instanceof InputError) yield { problem: game };
    else {
      const headers = headersOf(game);
      const name = headers.find(([key]) => key === "作品名")?.[1];
      yield { name, headers, problem: attempt(place, () => toProblem(board, { line: game.line, game }, reading)) };
    }
  }
}

/** Whether an argument is a position rather than a path. */
export function isTypedPosition(text: string): boolean {
  return /^\s*(position|startpos|sfen)(\s|$)|^\s*([\w+]+\/){5}[\w+/]*(\s|$)/.test(text) && !existsSync(text);
}

export function typedProblem(text: string, board: Board, reading: Reading): Listing {
  return { path: "", index: 1, isAlone: true, problem: toProblem(board, { line: text }, reading) };
}

export function readProblems(sources: Source[], board: Board, reading: Reading): Listing[] {
  const listings: Listing[] = [];
  for (const source of sources) {
    const start = listings.length;
    for (const found of problemsIn(source, board, reading)) {
      if (listings.length >= MAX_PROBLEMS)
        throw new InputError(`${displayName(source.path)} passes the limit of ${MAX_PROBLEMS} problems`);
      listings.push({ ...found, path: source.path, index: listings.length - start + 1, isAlone: false });
    }
    if (listings.length === start + 1) listings[start]!.isAlone = true;
  }
  return listings;
}
