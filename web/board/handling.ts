import { type Move, type PieceType, Square } from "tsshogi";
import { countIn, withPieceMoved, withPieceTurned } from "../model/editing.ts";
import type { Editing } from "../model/mode.ts";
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

function isUsersMove(store: Store): boolean {
  const { current } = store.record;
  const mode = store.mode.value;
  if (mode.kind === "playing") return current === mode.game.tip && current.nextColor === mode.game.human;
  if (mode.kind === "practising" || mode.kind === "solving")
    return current === mode.question && mode.stage === "asking";
  return !followsFoul(current);
}

/** `onMoves` gets one move, or two if the player has to choose whether to promote. */
export function playHandling(store: Store, onMoves: (moves: Move[]) => void): HintedHandling {
  const { position } = store.record;
  const mayMove = isUsersMove(store);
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

export function editHandling(store: Store, { draft, placing }: Editing): HintedHandling {
  return {
    canPick: (place) => (place instanceof Square ? draft.board.at(place) !== null : countIn(draft, place) > 0),
    hintsFor: () => [],
    chooseAgain(place) {
      if (place instanceof Square) store.edit(withPieceTurned(draft, place));
    },
    put(from, to) {
      const edited = withPieceMoved(draft, from, to, placing);
      if (edited) store.edit(edited);
      return edited !== undefined;
    },
  };
}
