import { type Move, type PieceType, Position, Square } from "tsshogi";
import { countIn, withPieceMoved, withPieceTurned } from "../model/editing.ts";
import { movesBetween, targetsOf } from "../model/moves.ts";
import { followsFoul } from "../model/nodes.ts";
import { pieceAt, type Place } from "../model/place.ts";
import type { Store } from "../model/store.ts";
import type { Handling } from "./gestures.ts";

export interface HintedHandling extends Handling {
  hintsFor(place: Place): Square[];
}

function originOf(place: Place): Square | PieceType {
  return place instanceof Square ? place : place.type!;
}

/** `onMoves` gets one move, or two if the player has to choose whether to promote. */
export function playHandling(store: Store, onMoves: (moves: Move[]) => void): HintedHandling {
  const { record } = store;
  const game = store.during("playing")?.game;
  const { position } = record;
  const mayMove = game ? record.current === game.tip && position.color === game.human : !followsFoul(record.current);
  return {
    canPick: (place) => mayMove && pieceAt(position, place)?.color === position.color,
    hintsFor: (place) => targetsOf(position, originOf(place)),
    put(from, to) {
      const moves = to instanceof Square ? movesBetween(position, originOf(from), to) : [];
      if (moves.length > 0) onMoves(moves);
      return moves.length > 0;
    },
  };
}

export function editHandling(store: Store, draft: Position): HintedHandling {
  return {
    canPick: (place) => (place instanceof Square ? draft.board.at(place) !== null : countIn(draft, place) > 0),
    hintsFor: () => [],
    chooseAgain(place) {
      if (place instanceof Square) store.edit(withPieceTurned(draft, place));
    },
    put(from, to) {
      const edited = withPieceMoved(draft, from, to);
      if (edited) store.edit(edited);
      return edited !== undefined;
    },
  };
}
