import { Bitboard, both, either, only, toggled } from "./bitboard";
import { Hand } from "./hand";
import { Move } from "./move";
import { Color, colorOf, HORSE, Piece, typeOf } from "./piece";
import { NO_SQUARE, Square } from "./square";

/** Nibble t names the set that holds type t: promoted minor pieces join the golds. */
const SET_OF_TYPE: u64 = 0x0657777076543210;

/**
 * Positions lie in an array, one per ply of the game and then of the search. A move writes the next element,
 * so taking it back costs nothing and earlier positions are always at hand.
 */
@unmanaged
export class Position {
  /** Whatever steps like a king: kings, horses and dragons. */
  crowned!: Bitboard;
  pawns!: Bitboard;
  lances!: Bitboard;
  knights!: Bitboard;
  silvers!: Bitboard;
  /** With horses. */
  bishops!: Bitboard;
  /** With dragons. */
  rooks!: Bitboard;
  /** With promoted pawns, lances, knights and silvers. */
  golds!: Bitboard;
  private black!: Bitboard;
  private white!: Bitboard;

  // One byte per square, and an empty one for NO_SQUARE.
  private squares0!: v128;
  private squares16!: v128;
  private squares32!: v128;
  private squares48!: v128;
  private squares64!: v128;
  private squares80!: u32;
  private blackHand!: Hand;
  private whiteHand!: Hand;
  private blackKing!: u16;
  private whiteKing!: u16;

  // A move copies the fields above and rewrites those below.
  checkers!: Bitboard;
  /** Board and side to move. */
  boardKey!: u64;
  handKey!: u64;
  side!: Color;
  /** The SFEN move number. */
  ply!: i32;
  /** How many positions before this one can be looked at: back to the start, or to a null move. */
  historyLength!: i32;
  /** NO_MOVE at the start and after a null move. */
  lastMove!: Move;
  captured!: Piece;
  /** Whether `shields` and `pinners` are up to date: see `findPins`. */
  hasPins!: u32;
  private blackAccumulator!: u32;
  private whiteAccumulator!: u32;
  private blackShields!: Bitboard;
  private whiteShields!: Bitboard;
  private blackPinners!: Bitboard;
  private whitePinners!: Bitboard;

  @inline get address(): usize {
    return changetype<usize>(this);
  }

  /** The position `plies` later in the array; earlier if negative. */
  @inline offsetBy(plies: i32): Position {
    return changetype<Position>(this.address + plies * offsetof<Position>());
  }

  @inline get next(): Position {
    return this.offsetBy(1);
  }

  @inline get previous(): Position {
    return this.offsetBy(-1);
  }

  @inline get key(): u64 {
    return this.boardKey ^ this.handKey;
  }

  @inline get occupied(): Bitboard {
    return either(this.black, this.white);
  }

  @inline get sliders(): Bitboard {
    return either(this.lances, either(this.bishops, this.rooks));
  }

  @inline get inCheck(): bool {
    return v128.any_true(this.checkers);
  }

  @inline piecesOf(color: Color): Bitboard {
    return v128.load(this.address + (color << 4), offsetof<Position>("black"));
  }

  /** The pieces of the side to move within `set`. */
  @inline own(set: Bitboard): Bitboard {
    return both(set, this.piecesOf(this.side));
  }

  @inline pieceOn(square: Square): Piece {
    return load<u8>(this.address + square, offsetof<Position>("squares0"));
  }

  /** Those on sixteen squares. Off the board they are other fields' bytes. */
  @inline piecesFrom(square: Square): v128 {
    return v128.load(this.address + offsetof<Position>("squares0") + square);
  }

  @inline eightPiecesFrom(square: Square): u64 {
    return load<u64>(this.address + offsetof<Position>("squares0") + square);
  }

  @inline setPieceOn(square: Square, piece: Piece): void {
    store<u8>(this.address + square, piece, offsetof<Position>("squares0"));
  }

  @inline handOf(color: Color): Hand {
    return load<Hand>(this.address + (color << 2), offsetof<Position>("blackHand"));
  }

  @inline setHand(color: Color, hand: Hand): void {
    store<Hand>(this.address + (color << 2), hand, offsetof<Position>("blackHand"));
  }

  @inline kingOf(color: Color): Square {
    return load<u16>(this.address + (color << 1), offsetof<Position>("blackKing"));
  }

  @inline setKing(color: Color, square: Square): void {
    store<u16>(this.address + (color << 1), square, offsetof<Position>("blackKing"));
  }

  /** Pieces of either side that alone stand between the king of `color` and an enemy slider. */
  @inline shieldsOf(color: Color): Bitboard {
    return v128.load(this.address + (color << 4), offsetof<Position>("blackShields"));
  }

  /** The enemy sliders that pin a piece of `color`. */
  @inline pinnersOf(color: Color): Bitboard {
    return v128.load(this.address + (color << 4), offsetof<Position>("blackPinners"));
  }

  @inline setPins(color: Color, shields: Bitboard, pinners: Bitboard): void {
    v128.store(this.address + (color << 4), shields, offsetof<Position>("blackShields"));
    v128.store(this.address + (color << 4), pinners, offsetof<Position>("blackPinners"));
  }

  /** The address of the network's accumulator for one view, or 0 until it is computed. */
  @inline accumulatorOf(view: Color): usize {
    return load<u32>(this.address + (view << 2), offsetof<Position>("blackAccumulator"));
  }

  @inline setAccumulator(view: Color, accumulator: usize): void {
    store<u32>(this.address + (view << 2), <u32>accumulator, offsetof<Position>("blackAccumulator"));
  }

  @inline forgetAccumulators(): void {
    store<u64>(this.address, 0, offsetof<Position>("blackAccumulator"));
  }

  /** Adds a piece to the bitboards, or takes it out of them. */
  @inline togglePiece(piece: Piece, square: Square): void {
    const type = typeOf(piece);
    const set = this.address + (((<u32>(SET_OF_TYPE >> (type << 2))) & 7) << 4);
    v128.store(set, toggled(v128.load(set), square));
    this.crowned = v128.xor(this.crowned, only(select(square, NO_SQUARE, type >= HORSE)));
    const color = colorOf(piece);
    v128.store(this.address + (color << 4), toggled(this.piecesOf(color), square), offsetof<Position>("black"));
  }

  /** Bitboards, squares, hands and kings. */
  @inline copyPiecesFrom(source: Position): void {
    this.crowned = source.crowned;
    this.pawns = source.pawns;
    this.lances = source.lances;
    this.knights = source.knights;
    this.silvers = source.silvers;
    this.bishops = source.bishops;
    this.rooks = source.rooks;
    this.golds = source.golds;
    this.black = source.black;
    this.white = source.white;
    this.squares0 = source.squares0;
    this.squares16 = source.squares16;
    this.squares32 = source.squares32;
    this.squares48 = source.squares48;
    this.squares64 = source.squares64;
    v128.store(
      this.address,
      v128.load(source.address, offsetof<Position>("squares80")),
      offsetof<Position>("squares80"),
    );
  }
}
