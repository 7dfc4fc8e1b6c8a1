import {
  type Color,
  type ImmutableNode,
  type ImmutablePosition,
  Move,
  Piece,
  PieceType,
  type Record,
  reverseColor,
  type SpecialMove,
  specialMove,
  SpecialMoveType,
  Square,
} from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at, type Notice } from "../../base/notice.ts";
import { MAX_GAME_PLIES } from "../../shogi/game-line.ts";
import { checkSetup } from "../../shogi/setup.ts";
import { parseSfen } from "../../shogi/sfen.ts";
import { RECORD_FAULTS } from "../faults.ts";
import { endingNamed } from "../ending-names.ts";
import { type Game, legalLine, type RecordFormat, type Remark } from "../game.ts";
import {
  IMPOSSIBLE_MOVE,
  impliedWinner,
  isEnding,
  lastMainNode,
  movesUpTo,
  statedWinner,
  statementOfWin,
  winText,
} from "../winner.ts";
import type { Place } from "./lines.ts";
import { sideNamed } from "./summary.ts";

/** Variations included. */
const MAX_RECORD_MOVES = 50_000;
/** A year. Correspondence games give a move days. */
const MAX_ELAPSED_MS = 365 * 86_400_000;
/** Besides the main line, so that a record of misplaced variations still reads in linear time. */
const EARLIER_LINES_TRIED = 32;

/** Why no hand could even make the move. A record cannot hold such a move, since it could not be taken back. */
function impossibility(position: ImmutablePosition, { from, to, color, pieceType }: Move): Notice | undefined {
  const target = position.board.at(to);
  if (target?.color === color || (target && !(from instanceof Square))) return RECORD_FAULTS.squareTaken();
  if (!(from instanceof Square)) return position.hand(color).count(from) > 0 ? undefined : RECORD_FAULTS.notInHand();
  const piece = position.board.at(from);
  if (piece?.color !== color || piece.type !== pieceType) return RECORD_FAULTS.notOnSquare();
  return undefined;
}

function brokenRule(position: ImmutablePosition, move: Move): Notice {
  const after = position.clone();
  after.doMove(move, { ignoreValidation: true });
  if (after.board.isChecked(move.color)) return RECORD_FAULTS.leavesCheck();
  if (move.from instanceof Square) return RECORD_FAULTS.wrongWay();
  if (position.isPawnDropMate(move)) return RECORD_FAULTS.pawnDropMate();
  const pawns: Square[] = after.board.listSquaresByPiece(new Piece(move.color, PieceType.PAWN));
  const pawnsOnFile = pawns.filter(({ file }) => file === move.to.file);
  if (move.pieceType === PieceType.PAWN && pawnsOnFile.length > 1) return RECORD_FAULTS.secondPawn();
  return RECORD_FAULTS.deadDrop();
}

/** Adds moves to a record, and checks them. A line may end in an illegal move, but may not go on after one. */
export class RecordBuilder {
  private readonly warnings: Notice[] = [];
  private illegalMove: string | undefined;
  /** Why the present line cannot go on. */
  private fault: Notice | undefined;
  private isInVariation = false;
  private moveCount = 0;
  private hasBadTime = false;
  /** Whether the present line ends in a move that the record could not take. */
  private lacksLastMove = false;
  /** The lines before the present one: where each ends, and the number of its last move or its ending. */
  private readonly lines: { end: ImmutableNode; reach: number }[] = [];

  /** `record` has its headers and start position. `place` is where that position is given. */
  constructor(
    readonly record: Record,
    place: Place,
    readonly remarks: Remark[] = [],
  ) {
    const { sfen, board, color } = record.initialPosition;
    withPlace(at(place, RECORD_FAULTS.badStart()), () => {
      if (board.listNonEmptySquares().length === 0) throw new InputError(RECORD_FAULTS.emptyBoard());
      checkSetup(parseSfen(sfen));
      if (board.isChecked(reverseColor(color))) throw new InputError(RECORD_FAULTS.kingCanBeTaken());
    });
  }

  get lastMove(): Move | undefined {
    const { move } = this.record.current;
    return move instanceof Move ? move : undefined;
  }

  private get hasEnded(): boolean {
    return isEnding(this.record.current);
  }

  /** `move` is what `text` means in the present position, or the reason why it means nothing there. */
  play(place: Place, text: string, move: Move | Notice): void {
    const { record } = this;
    if (this.fault) throw new InputError(this.fault);
    if (this.hasEnded)
      throw new InputError(at(place, RECORD_FAULTS.afterEnding(quote(text), quote(record.current.displayText))));
    if (record.current.ply >= MAX_GAME_PLIES || ++this.moveCount > MAX_RECORD_MOVES)
      throw new InputError(at(place, RECORD_FAULTS.tooManyMoves(MAX_GAME_PLIES, MAX_RECORD_MOVES)));
    const number = record.current.ply + 1;
    let cause = move instanceof Move ? impossibility(record.position, move) : move;
    if (!(move instanceof Move) || cause) {
      this.comment(IMPOSSIBLE_MOVE + text);
      this.lacksLastMove = true;
    } else {
      if (!record.position.isValidMove(move)) cause = brokenRule(record.position, move);
      record.append(move, { ignoreValidation: true });
    }
    if (!cause) return;
    const fault = RECORD_FAULTS.illegalMove(number, quote(text), cause);
    this.fault = at(place, fault);
    this.warnings.push(
      at(place, this.isInVariation ? RECORD_FAULTS.variationEnds(fault) : RECORD_FAULTS.gameEnds(fault)),
    );
    if (!this.isInVariation) this.illegalMove = text;
  }

  /** Of several endings in a row, the first counts. */
  end(ending: SpecialMove): void {
    if (this.hasEnded) return;
    // Without the illegal move, it is the offender's turn.
    const isTurned = this.lacksLastMove && ending.type === SpecialMoveType.FOUL_WIN;
    this.record.append(isTurned ? specialMove(SpecialMoveType.FOUL_LOSE) : ending);
  }

  /** For one statement of both. An earlier ending counts, and may disagree. */
  endWithWinner(place: Place, ending: SpecialMove, winner: Color): void {
    const { hasEnded } = this;
    this.end(ending);
    this.stateWinner(place, winner, hasEnded);
  }

  /** Of the present line. It counts for more than the ending, and the first statement for more than a later one. */
  stateWinner(place: Place, winner: Color, warns = true): void {
    const node = this.record.current;
    const implied = impliedWinner(node);
    if (implied === winner || statedWinner(node)) return;
    this.comment(statementOfWin(node, winner));
    if (implied && warns) this.warnings.push(at(place, RECORD_FAULTS.otherWinner(winText(winner), node.displayText)));
  }

  /** Takes CSA's name of an ending. */
  endByName(name: string): void {
    this.end(endingNamed(name, this.record.position.color));
  }

  /** Makes `number` the number of the next move: an earlier one starts a variation. */
  continueAt(place: Place, number: number): void {
    const { ply } = this.record.current;
    if (number > ply + 1 && this.fault) return;
    if (number < 1 || number > ply + 1) throw new InputError(at(place, RECORD_FAULTS.misnumbered(number, ply)));
    if (number <= ply) this.branchAt(number);
  }

  /** Starts a variation of the present line, whose first move has `number`. */
  branchAt(number: number): void {
    this.leaveLine();
    this.record.goto(number - 1);
  }

  /**
   * Starts a variation of the nearest line that has a move `number` and a position before it that `fits`. Programs
   * differ in the order in which they list variations. Returns false if no line is long enough.
   */
  branchFromNearest(number: number, fits: () => boolean): boolean {
    const { record, lines } = this;
    this.leaveLine();
    const goTo = (end: ImmutableNode): void => {
      if (record.current !== end) record.gotoNode(end);
      record.goto(number - 1);
    };
    const recent = lines.length > EARLIER_LINES_TRIED ? [lines[0]!, ...lines.slice(-EARLIER_LINES_TRIED)] : lines;
    const longEnough = recent.filter(({ reach }) => reach >= number).reverse();
    const last = lines.at(-1)!;
    if (last.reach === number - 1 && !isEnding(last.end)) longEnough.push(last);
    if (number < 1 || longEnough.length === 0) return false;
    if (!longEnough.some(({ end }) => (goTo(end), fits()))) goTo(longEnough[0]!.end);
    return true;
  }

  /** Some programs put the main line's closing words after the variations. */
  returnToMainLineOf(moveCount: number): void {
    const main = this.lines[0]?.end;
    if (!main || movesUpTo(main) !== moveCount || movesUpTo(this.record.current) === moveCount) return;
    this.leaveLine();
    this.record.gotoNode(main);
  }

  private leaveLine(): void {
    const end = this.record.current;
    this.lines.push({ end, reach: end.ply + Number(this.lacksLastMove) });
    this.isInVariation = true;
    this.lacksLastMove = false;
    this.fault = undefined;
  }

  /** The time of the last move or ending. `text` is how it was written. */
  time(place: Place, text: string, seconds: number): void {
    const elapsedMs = Math.round(seconds * 1000);
    if (elapsedMs >= 0 && elapsedMs <= MAX_ELAPSED_MS) {
      if (elapsedMs > 0 && (!this.lacksLastMove || this.hasEnded)) this.record.current.setElapsedMs(elapsedMs);
    } else if (!this.hasBadTime) {
      this.hasBadTime = true;
      this.warnings.push(at(place, RECORD_FAULTS.badTime(quote(text))));
    }
  }

  comment(text: string): void {
    this.record.current.comment += `${text}\n`;
  }

  remark(text: string): void {
    this.remarks.push({ ply: this.record.current.ply, text });
  }

  finish(format: RecordFormat): Game {
    const { record, illegalMove, warnings, remarks } = this;
    const winner = sideNamed(record.metadata.getCustomMetadata("勝者") ?? "", record.metadata);
    if (winner) {
      record.gotoNode(lastMainNode<ImmutableNode>(record));
      this.stateWinner("勝者", winner);
    }
    record.goto(0);
    record.resetAllBranchSelection();
    return { record, line: legalLine(record), format, illegalMove, warnings, remarks };
  }
}
