import {
  type ImmutablePosition,
  Move,
  Piece,
  PieceType,
  type Record,
  reverseColor,
  type SpecialMove,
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
import type { Place } from "./lines.ts";

/** Variations included. */
const MAX_RECORD_MOVES = 50_000;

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
    return this.record.current.ply > 0 && !this.lastMove;
  }

  /** `move` is what `text` means in the present position, or the reason why it means nothing there. */
  play(place: Place, text: string, move: Move | Notice, elapsedMs?: number): void {
    const { record } = this;
    if (this.fault) throw new InputError(this.fault);
    if (this.hasEnded)
      throw new InputError(at(place, RECORD_FAULTS.afterEnding(quote(text), quote(record.current.displayText))));
    if (record.current.ply >= MAX_GAME_PLIES || ++this.moveCount > MAX_RECORD_MOVES)
      throw new InputError(at(place, RECORD_FAULTS.tooManyMoves(MAX_GAME_PLIES, MAX_RECORD_MOVES)));
    const number = record.current.ply + 1;
    let cause = move instanceof Move ? impossibility(record.position, move) : move;
    if (!(move instanceof Move) || cause) {
      this.comment(`反則手：${text}`);
    } else {
      if (!record.position.isValidMove(move)) cause = brokenRule(record.position, move);
      record.append(move, { ignoreValidation: true });
      this.time(elapsedMs);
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
  end(ending: SpecialMove, elapsedMs?: number): void {
    if (this.hasEnded) return;
    this.record.append(ending);
    this.time(elapsedMs);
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
    this.record.goto(number - 1);
    this.isInVariation = true;
    this.fault = undefined;
  }

  time(elapsedMs: number | undefined): void {
    if (elapsedMs) this.record.current.setElapsedMs(elapsedMs);
  }

  comment(text: string): void {
    this.record.current.comment += `${text}\n`;
  }

  remark(text: string): void {
    this.remarks.push({ ply: this.record.current.ply, text });
  }

  finish(format: RecordFormat): Game {
    const { record, illegalMove, warnings, remarks } = this;
    record.goto(0);
    record.resetAllBranchSelection();
    return { record, line: legalLine(record), format, illegalMove, warnings, remarks };
  }
}
