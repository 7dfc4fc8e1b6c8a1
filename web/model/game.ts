// A game against the engine.
import { perpetualChecker } from "../../src/records/game.ts";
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
import { text } from "../text/language.ts";
import { hasLegalMove } from "./moves.ts";
import { positionNode, positionOf } from "./nodes.ts";
import { replaceRecord } from "./record-actions.ts";
import type { Store } from "./store.ts";

export interface Game {
  human: Color;
  level: number;
  /** The engine's time for a move. */
  seconds: number;
  start: ImmutableNode;
  /** Where the game stands. The player may be looking at an earlier move. */
  tip: ImmutableNode;
}

const { MATE, REPETITION_DRAW, FOUL_WIN, FOUL_LOSE, ENTERING_OF_KING } = SpecialMoveType;

function endingOf(record: GameRecord): SpecialMoveType | undefined {
  if (!record.repetition) return hasLegalMove(record.position) ? undefined : MATE;
  const checker = perpetualChecker(record);
  if (!checker) return REPETITION_DRAW;
  return checker === record.position.color ? FOUL_LOSE : FOUL_WIN;
}

/** The ending is written from the view of the side to move, as records have it. */
export function endGame(store: Store, ending: SpecialMoveType): void {
  const { human, tip } = store.game!;
  const winner = ending === FOUL_WIN || ending === ENTERING_OF_KING ? tip.nextColor : reverseColor(tip.nextColor);
  store.record.gotoNode(tip);
  store.record.append(ending);
  store.game = undefined;
  store.recordChanged();
  const result = ending === REPETITION_DRAW ? text.drawn : winner === human ? text.youWon : text.youLost;
  store.notify(`${text.endings[ending]} — ${result}`);
}

function continueFromCursor(store: Store, game: Game): void {
  store.game = { ...game, tip: store.record.current };
  const ending = endingOf(store.record);
  if (ending) endGame(store, ending);
  else store.recordChanged();
}

export function playInGame(store: Store, move: Move): void {
  store.record.gotoNode(store.game!.tip);
  store.record.append(move);
  continueFromCursor(store, store.game!);
}

/** Without `sfen`, the game goes on from the position on the board, in the same record. */
export function startGame(store: Store, human: Color, sfen?: string): void {
  const { level, replySeconds } = store.settings;
  if (sfen) {
    const record = new GameRecord(Position.newBySFEN(sfen)!);
    const nameOf = (color: Color): string => (color === human ? text.you : text.engineName(level));
    record.metadata.setStandardMetadata(RecordMetadataKey.BLACK_NAME, nameOf(Color.BLACK));
    record.metadata.setStandardMetadata(RecordMetadataKey.WHITE_NAME, nameOf(Color.WHITE));
    replaceRecord(store, record);
  }
  const start = positionNode(store.record.current);
  store.record.gotoNode(start);
  store.review = store.mateSearch = undefined;
  store.configure({ flipped: human === Color.WHITE });
  continueFromCursor(store, { human, level, seconds: replySeconds, start, tip: start });
}

/** The position before the player's last move. */
export function takeBackTarget({ human, start, tip }: Game): ImmutableNode | undefined {
  const target = tip.nextColor === human ? tip.prev?.prev : tip.prev;
  return target && target.ply >= start.ply ? target : undefined;
}

export function takeBack(store: Store): void {
  const { record, game } = store;
  const target = game && takeBackTarget(game);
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
