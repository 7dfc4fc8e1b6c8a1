import type { ImmutableNode } from "tsshogi";
import { toGameScore } from "../../src/review/judge.ts";
import { Button } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { bookMoves } from "../engine/book.ts";
import { readLine } from "../model/moves.ts";
import { positionOf } from "../model/nodes.ts";
import { addMoves } from "../model/record-actions.ts";
import { text } from "../text/language.ts";
import { lineNames, scoreName } from "../text/move-names.ts";

/** The opening book's moves, with their values from Black's view. A click plays one. */
export function BookMoves({ node }: { node: ImmutableNode }) {
  const store = useStore();
  const found = bookMoves.value;
  if (found?.node !== node || found.moves.length === 0) return null;

  function play(move: string): void {
    store.record.gotoNode(node);
    addMoves(store, readLine(positionOf(node), [move]));
  }

  return (
    <div class="line whole book" role="group" aria-label={text.book}>
      <b>{text.book}</b>
      <div class="line-moves">
        {found.moves.map(({ move, value }) => (
          <Button onClick={() => play(move)}>
            {lineNames(node, [move], store.settings.value)[0]}{" "}
            <small class="faint">{scoreName(toGameScore({ type: "cp", value }, node.nextColor))}</small>
          </Button>
        ))}
      </div>
    </div>
  );
}
