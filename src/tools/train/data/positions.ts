// Game files and record files, seen alike: as labelled positions on a board.
import type { Board } from "../../../wasm/board.ts";
import { withPlace } from "../../../base/errors.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { type Result, type StoredGame, UNSCORED } from "./game.ts";
import type { InputFile } from "./input-file.ts";
import { atRecord, decodeRecord, type Label } from "./psv.ts";

/** Puts `board` on each scored position of the plies from `first` to before `end`. `place` names the game in errors. */
export function* scoredPlies(
  board: Board,
  game: StoredGame,
  place: string,
  first = 0,
  end = Infinity,
): Generator<Label> {
  withPlace(place, () => board.setSfen(game.sfen));
  for (let ply = 0; ply < Math.min(end, game.moves.length); ply++) {
    const last = game.moves[ply - 1];
    if (last !== undefined && !board.tryPush(last)) withPlace(`${place}: move ${ply}`, () => board.push(last));
    const move = game.moves[ply]!;
    const score = game.scores[ply]!;
    if (ply >= first && score !== UNSCORED)
      yield { score, move, result: (board.side === BLACK ? game.result : -game.result || 0) as Result };
  }
}

/** Puts `board` on a record's position. */
export function loadRecord(board: Board, file: InputFile, index: number, record: Buffer): Label {
  return atRecord(file, index, () => {
    const decoded = decodeRecord(record);
    board.setSetup(decoded.setup);
    return decoded;
  });
}
