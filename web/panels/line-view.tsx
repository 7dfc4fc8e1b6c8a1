import type { ImmutableNode } from "tsshogi";
import { legalPart } from "../../src/review/mates.ts";
import type { GameScore } from "../../src/review/types.ts";
import { Button, classes, IconButton } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { readLine } from "../model/moves.ts";
import { positionOf } from "../model/nodes.ts";
import { addMoves } from "../model/record-actions.ts";
import { text } from "../text/language.ts";
import { lineNames, scoreName } from "../text/move-names.ts";

interface Props {
  node: ImmutableNode;
  moves: readonly string[];
  score?: GameScore;
  /** Takes as many rows as it needs. */
  isWhole?: boolean;
}

/** One line of play from the engine. Its buttons are reused, so a click or the focus survives the next update. */
export function LineView({ node, moves: line, score, isWhole }: Props) {
  const store = useStore();
  // A line may end in a declaration, which is no move.
  const moves = legalPart(node.sfen, line);

  /** Adds `count` moves to the record, and goes to the `cursor`th. */
  function add(count: number, cursor: number): void {
    store.record.gotoNode(node);
    addMoves(store, readLine(positionOf(node), moves.slice(0, count)), cursor);
  }

  return (
    <div class={classes({ line: true, whole: isWhole })}>
      {score && <span class={classes({ score: true, black: score.winProbability >= 0.5 })}>{scoreName(score)}</span>}
      <div class="line-moves">
        {lineNames(node, moves, store.settings.value).map((name, index) => (
          <Button tabIndex={index === 0 ? 0 : -1} onClick={() => add(index + 1, index + 1)}>
            {name}
          </Button>
        ))}
      </div>
      {!store.during("practising") && <IconButton icon="add" label={text.addLine} onClick={() => add(Infinity, 1)} />}
    </div>
  );
}
