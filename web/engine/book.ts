import { signal } from "@preact/signals";
import type { ImmutableNode } from "tsshogi";
import type { BookMove, Engine } from "../../src/library/shared/types.ts";

/** For the position that was last analysed. */
export const bookMoves = signal<{ node: ImmutableNode; moves: BookMove[] } | undefined>(undefined);

/** The analysis does not wait for it, and goes on if the book cannot be downloaded. */
export function lookUpBook(engine: Engine, node: ImmutableNode, stopped: AbortSignal): void {
  engine.bookMoves(node.sfen).then(
    (moves) => stopped.aborted || (bookMoves.value = { node, moves }),
    () => undefined,
  );
}
