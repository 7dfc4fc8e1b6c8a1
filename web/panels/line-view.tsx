import type { ImmutableNode } from "tsshogi";
import { legalPart } from "../../src/review/mates.ts";
import type { GameScore } from "../../src/review/types.ts";
import { Button, classes, IconButton } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { placeOnLine } from "../model/evaluation.ts";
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
  /** A click on a move adds all of the line, so that it can be stepped through. */
  isSolution?: boolean;
  /** Moves between `node` and the line, which are not shown. */
  lead?: readonly string[];
}

/** One line of play from the engine. Its buttons are reused, so a click or the focus survives the next update. */
export function LineView({ node, moves: line, score, isWhole, isSolution, lead = [] }: Props) {
  const store = useStore();
  // A line may end in a declaration, which is no move.
  const moves = legalPart(node.sfen, [...lead, ...line]);
  const place = isSolution ? placeOnLine(store, node, moves) : undefined;

  /** Adds `count` moves to the record, and goes to the `cursor`th. */
  function add(count: number, cursor: number): void {
    store.record.gotoNode(node);
    addMoves(store, readLine(positionOf(node), moves.slice(0, count)), cursor);
  }

  return (
    <div class={classes({ line: true, whole: isWhole })}>
      {score && <span class={classes({ score: true, black: score.winProbability >= 0.5 })}>{scoreName(score)}</span>}
      <div class="line-moves">
        {lineNames(node, moves, store.settings.value).map(
          (name, index) =>
            index >= lead.length && (
              <Button
                tabIndex={index === lead.length ? 0 : -1}
                aria-current={place === index + 1 || undefined}
                onClick={() => add(isSolution ? Infinity : index + 1, index + 1)}
              >
                {name}
              </Button>
            ),
        )}
      </div>
      {!store.exercise && <IconButton icon="add" label={text.addLine} onClick={() => add(Infinity, lead.length + 1)} />}
    </div>
  );
}
