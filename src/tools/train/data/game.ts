// One stored game, and its bytes: see docs/training-formats.md.
import { InputError } from "../../../base/errors.ts";
import { MAX_GAME_PLIES } from "../../../shogi/game-line.ts";
import type { Move } from "../../../shogi/move.ts";
import { PACKED_SFEN_BYTES, packSfen, unpackSfen } from "../../../shogi/packed-sfen.ts";
import type { Score } from "../../../shogi/score.ts";
import { formatSfen, parseSfen } from "../../../shogi/sfen.ts";

/** The score of a move that no search chose. Its position is not trained on. */
export const UNSCORED: Score = -32768;

/** 1 for a win, 0 for a draw, −1 for a loss. */
export type Result = -1 | 0 | 1;

/** Plain JSON, so that a job can return it. */
export interface StoredGame {
  sfen: string;
  /** A game made from records may end in one that cannot be played. */
  moves: Move[];
  /** For each move, the value of the position before it for the side to move, or UNSCORED. */
  scores: Score[];
  /** For Black. */
  result: Result;
}

const PLY_AT = PACKED_SFEN_BYTES;
const RESULT_AT = PLY_AT + 4;
export const GAME_HEAD_BYTES = RESULT_AT + 1;
export const MOVE_BYTES = 4;

export function encodeGame({ sfen, moves, scores, result }: StoredGame): Buffer {
  const setup = parseSfen(sfen);
  const bytes = Buffer.alloc(GAME_HEAD_BYTES + moves.length * MOVE_BYTES);
  bytes.set(packSfen(setup));
  bytes.writeUInt32LE(setup.ply, PLY_AT);
  bytes.writeInt8(result, RESULT_AT);
  moves.forEach((move, index) => {
    bytes.writeUInt16LE(move, GAME_HEAD_BYTES + index * MOVE_BYTES);
    bytes.writeInt16LE(scores[index] ?? UNSCORED, GAME_HEAD_BYTES + index * MOVE_BYTES + 2);
  });
  return bytes;
}

export function checkedResult(value: number): Result {
  if (value === 1 || value === 0 || value === -1) return value;
  throw new InputError(`the result is ${value}: it must be 1, 0 or -1`);
}

export function decodeGame(bytes: Buffer): StoredGame {
  if (bytes.length > GAME_HEAD_BYTES + MAX_GAME_PLIES * MOVE_BYTES)
    throw new InputError(`it has more than ${MAX_GAME_PLIES} moves`);
  const game: StoredGame = {
    sfen: formatSfen({ ...unpackSfen(bytes), ply: bytes.readUInt32LE(PLY_AT) }),
    moves: [],
    scores: [],
    result: checkedResult(bytes.readInt8(RESULT_AT)),
  };
  for (let at = GAME_HEAD_BYTES; at < bytes.length; at += MOVE_BYTES) {
    game.moves.push(bytes.readUInt16LE(at));
    game.scores.push(bytes.readInt16LE(at + 2));
  }
  return game;
}
