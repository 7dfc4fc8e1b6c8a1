import { InputError, quote, withPlace } from "../base/errors.ts";
import { type GameLine, MAX_GAME_PLIES, parseGameLine } from "../shogi/game-line.ts";
import { formatMove, type Move, parseMove } from "../shogi/move.ts";
import {
  BLACK,
  type Color,
  COLOR_NAMES,
  COLORS,
  HAND_TYPES,
  opponent,
  type Piece,
  type PieceType,
  type Square,
  SQUARE_COUNT,
  WHITE,
} from "../shogi/pieces.ts";
import { ENTERING_KING_RULES, type EnteringKingRule } from "../shogi/rules.ts";
import { checkSetup, emptySetup, type Setup } from "../shogi/setup.ts";
import { formatSfen, parseSfen, START_SFEN } from "../shogi/sfen.ts";
import type { Core } from "./core.ts";
import type { Address } from "./heap.ts";
import type { CoreExports } from "./wasm.ts";

/** Slots beyond the longest game, for a search or a line shown from its end. */
export const LOOKAHEAD_PLIES = 256;
export const MOVE_LIST_BYTES = 1024 * 4;

/** `useful` leaves out the non-promotions that never help. In check, `captures` and `quiets` are empty; otherwise `evasions` is. */
const MOVE_KINDS = ["all", "useful", "captures", "quiets", "evasions", "checks"] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

/** For the side to move: `win` and `loss` are perpetual checks. */
const REPETITIONS = [undefined, "draw", "win", "loss"] as const;
export type Repetition = NonNullable<(typeof REPETITIONS)[number]>;

/** A game in progress: a position and all those before it. */
export class Board {
  /** The first position. The others follow it in one array. */
  readonly start: Address;
  readonly positionBytes: number;
  private readonly wasm: CoreExports;
  private readonly list: Address;
  private played = 0;

  /** `spares` allows that many pieces of each type beyond a set. Such a board is for perft only: never search or evaluate it. */
  constructor(
    readonly core: Core,
    private readonly spares = 0,
  ) {
    this.wasm = core.exports;
    this.positionBytes = this.wasm.positionBytes();
    this.list = core.heap.allocate(MOVE_LIST_BYTES + (MAX_GAME_PLIES + LOOKAHEAD_PLIES) * this.positionBytes);
    this.start = this.list + MOVE_LIST_BYTES;
    this.setSfen(START_SFEN);
  }

  /** Gives its memory back. */
  dispose(): void {
    this.core.heap.free(this.list);
  }

  /** The current position. */
  get address(): Address {
    return this.start + this.played * this.positionBytes;
  }

  /** The number of moves played since the start position. */
  get length(): number {
    return this.played;
  }

  get side(): Color {
    return this.wasm.sideToMove(this.address) === 0 ? BLACK : WHITE;
  }

  /** The SFEN move number. */
  get ply(): number {
    return this.wasm.plyOf(this.address);
  }

  get inCheck(): boolean {
    return this.wasm.isInCheck(this.address) !== 0;
  }

  /** A 64-bit hash of board, hands and side to move. It may change between releases, so do not store it. */
  get key(): bigint {
    return BigInt.asUintN(64, this.wasm.keyOf(this.address));
  }

  get sfen(): string {
    return formatSfen(this.toSetup());
  }

  /** The moves played since the start position. */
  get moves(): Move[] {
    return Array.from(
      { length: this.played },
      (_, index) => this.wasm.lastMoveOf(this.start + (index + 1) * this.positionBytes) & 0xffff,
    );
  }

  pieceOn(square: Square): Piece {
    return this.wasm.pieceOn(this.address, square);
  }

  heldCount(color: Color, type: PieceType): number {
    return this.wasm.heldCount(this.address, color, type);
  }

  /** The square that wins for `color` under the try rule. */
  throneFor(color: Color): Square {
    return this.wasm.throneFor(color);
  }

  kingSquare(color: Color): Square | undefined {
    const square = this.wasm.kingSquare(this.address, color);
    return square < SQUARE_COUNT ? square : undefined;
  }

  /** The position after the first `length` moves. */
  toSetup(length = this.played): Setup {
    const address = this.start + length * this.positionBytes;
    const setup = emptySetup();
    for (let square = 0; square < SQUARE_COUNT; square++) setup.squares[square] = this.wasm.pieceOn(address, square);
    for (const color of COLORS)
      for (const type of HAND_TYPES) setup.hands[color][type] = this.wasm.heldCount(address, color, type);
    setup.side = this.wasm.sideToMove(address) === 0 ? BLACK : WHITE;
    setup.ply = this.wasm.plyOf(address);
    return setup;
  }

  toGameLine(): GameLine {
    return { sfen: formatSfen(this.toSetup(0)), moves: this.moves.map(formatMove) };
  }

  /** Starts a new game. If it throws, the board is unchanged. */
  setSetup(setup: Setup): this {
    checkSetup(setup, this.spares);
    const draft = this.address + this.positionBytes;
    this.wasm.clearPosition(draft);
    for (let square = 0; square < SQUARE_COUNT; square++) {
      if (setup.squares[square]) this.wasm.placePiece(draft, setup.squares[square]!, square);
    }
    for (const color of COLORS)
      for (const type of HAND_TYPES) this.wasm.addToHand(draft, color, type, setup.hands[color][type]!);
    if (!this.wasm.finishPosition(draft, setup.side, setup.ply)) {
      throw new InputError(
        `${COLOR_NAMES[opponent(setup.side)]} is in check, but it is ${COLOR_NAMES[setup.side]}'s move`,
      );
    }
    this.core.bytes.copyWithin(this.start, draft, draft + this.positionBytes);
    this.played = 0;
    return this;
  }

  setSfen(sfen: string): this {
    return withPlace("bad SFEN", () => this.setSetup(parseSfen(sfen)));
  }

  /** Starts a new game and plays its moves. If a move is bad it throws, and the board stands before that move. */
  setGame(game: GameLine | string): this {
    const { sfen, moves } = typeof game === "string" ? parseGameLine(game) : game;
    if (moves.length > MAX_GAME_PLIES)
      throw new InputError(`the game has ${moves.length} moves, and the limit is ${MAX_GAME_PLIES}`);
    this.setSfen(sfen);
    for (const text of moves) {
      const move = parseMove(text);
      if (move === undefined)
        throw new InputError(`move ${this.played + 1}, ${quote(text)}, is not a move in USI notation`);
      if (!this.tryPush(move)) throw new InputError(`move ${this.played + 1}, ${text}, is illegal in ${this.sfen}`);
    }
    return this;
  }

  isLegal(move: Move): boolean {
    return this.wasm.legalMoveFrom(this.address, move & 0xffff) !== 0;
  }

  /** Plays `move` if it is legal. */
  tryPush(move: Move): boolean {
    const full = this.wasm.legalMoveFrom(this.address, move & 0xffff);
    if (full === 0) return false;
    if (this.played + 2 >= MAX_GAME_PLIES + LOOKAHEAD_PLIES)
      throw new InputError(`a game may have at most ${MAX_GAME_PLIES} moves`);
    this.wasm.play(this.address, full);
    this.played++;
    return true;
  }

  push(move: Move): this {
    if (!this.tryPush(move)) throw new InputError(`${formatMove(move)} is illegal in ${this.sfen}`);
    return this;
  }

  /** Takes back `count` moves. */
  pop(count = 1): this {
    if (count > this.played) throw new RangeError("there is no move to take back");
    this.played -= count;
    return this;
  }

  legalMoves(kind: MoveKind = "all"): Move[] {
    const count = this.wasm.listMoves(this.address, MOVE_KINDS.indexOf(kind), this.list);
    const { bytes } = this.core;
    const moves: Move[] = [];
    for (let at = this.list; moves.length < count; at += 4) moves.push(bytes[at]! | (bytes[at + 1]! << 8));
    return moves;
  }

  hasLegalMove(): boolean {
    return this.wasm.listMoves(this.address, 0, this.list) > 0;
  }

  /** Whether the exchange that a legal move starts gains `threshold`, where winning a pawn counts 180. */
  exchangeGains(move: Move, threshold = 0): boolean {
    return this.wasm.exchangeGains(this.address, this.wasm.legalMoveFrom(this.address, move), threshold) !== 0;
  }

  /** How the game ends if this is the position's fourth occurrence. */
  repetition(): Repetition | undefined {
    return REPETITIONS[this.wasm.fourfoldRepetition(this.address)];
  }

  /** DECLARE_WIN, or the king's move under `TryRule`, if the side to move wins at once by entering king. */
  enteringKingWin(rule: EnteringKingRule): Move | undefined {
    return this.wasm.winByEnteringKing(this.address, ENTERING_KING_RULES.indexOf(rule)) & 0xffff || undefined;
  }

  /** The search's quick test. It can miss a mate from a distance, or while in check. */
  quickMateInOne(): Move | undefined {
    return this.inCheck ? undefined : this.wasm.findMateInOne(this.address) & 0xffff || undefined;
  }
}
