// A game against the engine.
import {
  Color,
  type ImmutableNode,
  JishogiDeclarationResult,
  JishogiDeclarationRule,
  judgeJishogiDeclaration,
  type Move,
  RecordMetadataKey as Key,
  SpecialMoveType,
} from "tsshogi";
import { playLine } from "../../src/records/game.ts";
import { impliedWinner } from "../../src/records/winner.ts";
import type { GameLine } from "../../src/shogi/game-line.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { clockFace, type TimeControl, timeControlText } from "./clock.ts";
import { resultOf } from "./evaluation.ts";
import type { Game } from "./mode.ts";
import { moveOf, pathTo, positionOf, siblingsOf } from "./nodes.ts";
import { promoteLine, replaceRecord } from "./record-actions.ts";
import type { Settings } from "./settings.ts";
import type { Store } from "./store.ts";

const { MATE, REPETITION_DRAW, FOUL_WIN, FOUL_LOSE, TIMEOUT } = SpecialMoveType;

/** `2026/03/09 14:05:00`. Swedish dates are written year first. */
const now = (): string => new Date().toLocaleString("sv").replaceAll("-", "/");

function endingOf({ record }: Store): SpecialMoveType | undefined {
  const result = resultOf(record);
  if (result?.cause === "perpetualCheck") return result.winner === record.position.color ? FOUL_WIN : FOUL_LOSE;
  return result && (result.winner ? MATE : REPETITION_DRAW);
}

/** The game as it is played is always the main line. */
function append(store: Store, { tip }: Game, move: Move | SpecialMoveType): void {
  const { record, stopwatch } = store;
  record.gotoNode(tip);
  record.append(move);
  record.current.setElapsedMs(stopwatch.elapsed);
  stopwatch.elapsed = 0;
  promoteLine(record);
}

/** The ending is written from the view of the side to move, as records have it. */
export function endGame(store: Store, game: Game, ending: SpecialMoveType): void {
  append(store, game, ending);
  const { current, metadata } = store.record;
  metadata.setStandardMetadata(Key.END_DATETIME, now());
  const winner = impliedWinner(current);
  store.setGame({
    ...game,
    ending,
    endedAt: Date.now(),
    outcome: !winner ? "draw" : winner === game.human ? "win" : "loss",
  });
}

function continueFromCursor(store: Store, before: Game): void {
  const game = { ...before, tip: store.record.current, ending: undefined, endedAt: undefined, outcome: undefined };
  const ending = endingOf(store);
  if (ending) endGame(store, game, ending);
  else store.setGame(game);
}

/** The engine plans its own time, and is never judged late for a slow device. */
export function isOutOfTime(store: Store, game: Game): boolean {
  const { clock, human, tip } = game;
  return !!clock && tip.nextColor === human && clockFace(game, clock, human, store.stopwatch.elapsed).left === 0;
}

export function playInGame(store: Store, game: Game, move: Move): void {
  if (isOutOfTime(store, game)) return endGame(store, game, TIMEOUT);
  append(store, game, move);
  continueFromCursor(store, game);
}

function timeControlOf({ clock, mainMinutes, extraSeconds }: Settings): TimeControl | undefined {
  if (clock === "none") return undefined;
  return { kind: clock, minutes: Math.max(mainMinutes, clock === "byoyomi" ? 0 : 1), seconds: extraSeconds };
}

/** In a record of its own, which begins with `line`: the record that it was taken from stays as it is. */
export function startGame(store: Store, names: Record<"human" | "engine", string>, line: GameLine): void {
  const { side, step, strategy, replySeconds } = store.settings.value;
  const human = side === "black" ? Color.BLACK : Color.WHITE;
  const clock = timeControlOf(store.settings.value);
  const record = playLine(line);
  const isHandicap = Object.values<string>(HANDICAPS).includes(line.sfen);
  const nameKeys = isHandicap
    ? { black: Key.SHITATE_NAME, white: Key.UWATE_NAME }
    : { black: Key.BLACK_NAME, white: Key.WHITE_NAME };
  record.metadata.setStandardMetadata(Key.START_DATETIME, now());
  if (clock) record.metadata.setStandardMetadata(Key.TIME_LIMIT, timeControlText(clock));
  for (const color of [Color.BLACK, Color.WHITE])
    record.metadata.setStandardMetadata(nameKeys[color], color === human ? names.human : names.engine);
  replaceRecord(store, record);
  store.announcement.value = undefined;
  store.configure({ flipped: human === Color.WHITE });
  const start = record.current;
  continueFromCursor(store, { human, step, strategy, seconds: replySeconds, clock, start, tip: start });
}

/** Whether the record still has the moves of the game, which the user may have deleted since leaving it. */
export function isIntact({ tip }: Game): boolean {
  return pathTo(tip).every((node) => !node.prev || (node.prev.next && siblingsOf(node).includes(node)));
}

export function resumeGame(store: Store, game: Game): void {
  store.record.gotoNode(game.tip);
  store.configure({ flipped: game.human === Color.WHITE });
  store.setGame(game);
}

/** The position before the player's last move. After a resignation or a loss on time, the one that it came in. */
export function takeBackTarget({ human, start, tip, ending }: Game): ImmutableNode | undefined {
  if ((ending === SpecialMoveType.RESIGN || ending === TIMEOUT) && tip.nextColor === human) return tip;
  const target = tip.nextColor === human ? tip.prev?.prev : tip.prev;
  return target && target.ply >= start.ply ? target : undefined;
}

export function takeBack(store: Store, game: Game): void {
  const { record } = store;
  const target = takeBackTarget(game);
  if (!target) return;
  const ending = game.ending && game.tip.next && siblingsOf(game.tip.next).find((node) => !moveOf(node));
  record.gotoNode(ending ?? game.tip);
  while (record.current !== target) {
    // A move with a comment, or with other moves after it, stays as a variation.
    if (record.current.next || record.current.comment) record.goBack();
    else record.removeCurrentMove();
  }
  record.metadata.setStandardMetadata(Key.END_DATETIME, "");
  store.stopwatch.elapsed = 0;
  continueFromCursor(store, { ...game, wasHelped: true });
}

export function askForHint(store: Store, game: Game): void {
  const helped = { ...game, wasHelped: true };
  store.record.gotoNode(game.tip);
  store.setGame(helped);
  store.mode.value = { kind: "playing", game: helped, hint: "wanted" };
}

export function canDeclare({ human, tip }: Game): boolean {
  const result = judgeJishogiDeclaration(JishogiDeclarationRule.GENERAL27, positionOf(tip), human);
  return tip.nextColor === human && result === JishogiDeclarationResult.WIN;
}
