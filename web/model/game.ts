// A game against the engine.
import {
  Color,
  type ImmutableNode,
  JishogiDeclarationResult,
  JishogiDeclarationRule,
  judgeJishogiDeclaration,
  type Move,
  Position,
  Record as GameRecord,
  RecordMetadataKey,
  reverseColor,
  SpecialMoveType,
} from "tsshogi";
import { perpetualChecker } from "../../src/records/game.ts";
import type { Game } from "./mode.ts";
import { hasLegalMove } from "./moves.ts";
import { positionNode, positionOf } from "./nodes.ts";
import { replaceRecord } from "./record-actions.ts";
import type { Store } from "./store.ts";

const { MATE, REPETITION_DRAW, FOUL_WIN, FOUL_LOSE, ENTERING_OF_KING } = SpecialMoveType;

function endingOf(record: GameRecord): SpecialMoveType | undefined {
  if (!record.repetition) return hasLegalMove(record.position) ? undefined : MATE;
  const checker = perpetualChecker(record);
  if (!checker) return REPETITION_DRAW;
  return checker === record.position.color ? FOUL_LOSE : FOUL_WIN;
}

/** The ending is written from the view of the side to move, as records have it. */
export function endGame(store: Store, game: Game, ending: SpecialMoveType): void {
  const { human, tip } = game;
  const winner = ending === FOUL_WIN || ending === ENTERING_OF_KING ? tip.nextColor : reverseColor(tip.nextColor);
  store.record.gotoNode(tip);
  store.record.append(ending);
  store.setGame({ ...game, isOver: true });
  const result = ending === REPETITION_DRAW ? "drawn" : winner === human ? "youWon" : "youLost";
  store.announce({ code: "gameOver", ending, result });
}

function continueFromCursor(store: Store, before: Game): void {
  const game = { ...before, tip: store.record.current };
  store.setGame(game);
  const ending = endingOf(store.record);
  if (ending) endGame(store, game, ending);
}

export function playInGame(store: Store, game: Game, move: Move): void {
  store.record.gotoNode(game.tip);
  store.record.append(move);
  continueFromCursor(store, game);
}

/** Without `sfen`, the game goes on from the position on the board, in the same record. */
export function startGame(store: Store, human: Color, names: Record<"human" | "engine", string>, sfen?: string): void {
  const { level, replySeconds } = store.settings.value;
  if (sfen) {
    const record = new GameRecord(Position.newBySFEN(sfen)!);
    const nameOf = (color: Color): string => (color === human ? names.human : names.engine);
    record.metadata.setStandardMetadata(RecordMetadataKey.BLACK_NAME, nameOf(Color.BLACK));
    record.metadata.setStandardMetadata(RecordMetadataKey.WHITE_NAME, nameOf(Color.WHITE));
    replaceRecord(store, record);
  }
  const start = positionNode(store.record.current);
  store.record.gotoNode(start);

  store.view.value = "board";
  store.configure({ flipped: human === Color.WHITE });
  continueFromCursor(store, { human, level, seconds: replySeconds, start, tip: start });
}

/** The position before the player's last move. */
export function takeBackTarget({ human, start, tip }: Game): ImmutableNode | undefined {
  const target = tip.nextColor === human ? tip.prev?.prev : tip.prev;
  return target && target.ply >= start.ply ? target : undefined;
}

export function takeBack(store: Store, game: Game): void {
  const { record } = store;
  const target = takeBackTarget(game);
  if (!target) return;
  record.gotoNode(game.tip);
  while (record.current !== target) {
    // A move with a comment, or with other moves after it, stays as a variation.
    if (record.current.next || record.current.comment) record.goBack();
    else record.removeCurrentMove();
  }
  continueFromCursor(store, game);
}

export function canDeclare({ human, tip }: Game): boolean {
  const result = judgeJishogiDeclaration(JishogiDeclarationRule.GENERAL27, positionOf(tip), human);
  return tip.nextColor === human && result === JishogiDeclarationResult.WIN;
}
