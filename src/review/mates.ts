// What the mate solver can say about a position of a game.
import { handPieceTypes, type ImmutablePosition, Position, reverseColor, Square } from "tsshogi";
import type { MateFunction } from "./types.ts";

/** In USI notation, with non-promotions. */
export function legalMoves(position: ImmutablePosition): string[] {
  const own = Square.all.filter((square) => position.board.at(square)?.color === position.color);
  const held = handPieceTypes.filter((type) => position.hand(position.color).count(type) > 0);
  return [...own, ...held]
    .flatMap((from) => Square.all.flatMap((to) => position.createMove(from, to) ?? []))
    .flatMap((move) => [move, move.withPromote()])
    .filter((move) => position.isValidMove(move))
    .map(({ usi }) => usi);
}

export function positionAfter(start: ImmutablePosition | string, moves: readonly string[]): Position {
  const position = typeof start === "string" ? Position.newBySFEN(start)! : start.clone();
  for (const move of moves) position.doMove(position.createMoveByUSI(move)!, { ignoreValidation: true });
  return position;
}

/** `moves` up to the first that is illegal. */
export function legalPart(sfen: string, moves: readonly string[]): string[] {
  const position = Position.newBySFEN(sfen)!;
  const illegal = moves.findIndex((usi) => {
    const move = position.createMoveByUSI(usi);
    return !move || !position.doMove(move);
  });
  return moves.slice(0, illegal < 0 ? undefined : illegal);
}

/** As if the side to move could pass. It must not be in check. */
export function passed(position: ImmutablePosition): Position {
  const copy = position.clone();
  copy.setColor(reverseColor(position.color));
  return copy;
}

/** Either a reply after which no mate was found, or the longest defence with the mate that follows it. */
export type Defence = { escape: string } | { escape?: undefined; longest: string[] };

/** Each answer that is a mate is proven. Any other may only mean that the nodes ran out. */
export class MateFinder {
  constructor(
    private readonly solve: MateFunction,
    readonly nodes: number,
    private readonly signal?: AbortSignal | undefined,
  ) {}

  /** By checks, for the side to move. */
  async mate(position: ImmutablePosition, nodes = this.nodes): Promise<string[] | undefined> {
    const { status, moves } = await this.solve({ position: position.sfen, nodes, signal: this.signal });
    this.signal?.throwIfAborted();
    return status === "mate" ? moves : undefined;
  }

  /** 詰めろ: the mate that follows if the side to move does nothing. */
  async threat(position: ImmutablePosition): Promise<string[] | undefined> {
    return position.checked ? undefined : this.mate(passed(position));
  }

  /** Tries `replies` in order, and stops at the first that escapes. */
  async defence(position: ImmutablePosition, replies: readonly string[], nodes = this.nodes): Promise<Defence> {
    let longest: string[] = [];
    for (const reply of replies) {
      const mate = await this.mate(positionAfter(position, [reply]), nodes);
      if (!mate) return { escape: reply };
      if (mate.length >= longest.length) longest = [reply, ...mate];
    }
    return { longest };
  }
}
