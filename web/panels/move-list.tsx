// The line in view, a move to a row, with the other variations under the move where they part.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ImmutableNode } from "tsshogi";
import { MARK_NAMES, termsOf } from "../../src/review/judge.ts";
import type { Evaluation } from "../../src/review/types.ts";
import { Button, classes, Icon } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { siblingsOf } from "../model/nodes.ts";
import { goToNode } from "../model/record-actions.ts";
import { evaluationOf, markOf, storedScore } from "../model/stored-analysis.ts";
import { text } from "../text/language.ts";
import { nodeName, scoreName } from "../text/move-names.ts";

/** A node changes in place, so what a row shows of it is passed too: a row is drawn again only if one of these differs. */
interface RowProps {
  node: ImmutableNode;
  evaluation: Evaluation | undefined;
  comment: string;
  /** With the node itself. Undefined if it has no others. */
  variations: ImmutableNode[] | undefined;
  isCurrent: boolean;
  isOffMainLine: boolean;
}

function Row({ node, evaluation, comment, variations, isCurrent, isOffMainLine }: RowProps) {
  const store = useStore();
  const settings = store.settings.value;
  const mark = markOf(node);
  const score = storedScore(node);
  return (
    <li class={classes({ "off-main-line": isOffMainLine })}>
      <Button class="move" aria-current={isCurrent} tabIndex={isCurrent ? 0 : -1} onClick={() => goToNode(store, node)}>
        <span class="ply">{node.ply > 0 && node.ply}</span>
        <span class="move-name">{nodeName(node, settings)}</span>
        {mark && (
          <b class={mark} title={text.marks[mark]}>
            {MARK_NAMES[mark].symbol}
          </b>
        )}
        {evaluation &&
          termsOf(evaluation.review, evaluation.position).map((term) => <span class="term">{text.terms[term]}</span>)}
        {comment !== "" && (
          <span role="img" aria-label={text.hasComment}>
            <Icon name="comment" />
          </span>
        )}
        {score && <span class="value">{scoreName(score)}</span>}
      </Button>
      {variations && (
        <div class="variations row">
          {variations.map(
            (other) =>
              other !== node && <Button onClick={() => goToNode(store, other)}>{nodeName(other, settings)}</Button>,
          )}
        </div>
      )}
    </li>
  );
}

/** Scrolls the list alone: `scrollIntoView` would move the page too. */
function reveal(list: HTMLElement, item: HTMLElement): void {
  const margin = Math.min(40, list.clientHeight / 4);
  const lowest = item.offsetTop + item.offsetHeight + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop - margin);
}

export function MoveList() {
  const { moves: nodes, current } = useStore().record;
  const list = useRef<HTMLOListElement>(null);
  const currentButton = () => list.current!.querySelector<HTMLElement>("[aria-current=true]")!;
  const revealCurrent = () => reveal(list.current!, currentButton().parentElement!);
  // Asked before drawing, which may take the focused row away.
  const hadFocus = list.current?.contains(document.activeElement);

  useLayoutEffect(() => {
    if (hadFocus) currentButton().focus({ preventScroll: true });
    revealCurrent();
  }, [current]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(revealCurrent);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  const parting = nodes.find((node) => !node.isFirstBranch)?.ply ?? Infinity;
  return (
    <ol ref={list} class="moves" aria-label={text.record}>
      {nodes.map((node) => (
        <Row
          node={node}
          evaluation={evaluationOf(node)}
          comment={node.comment}
          variations={node.hasBranch ? siblingsOf(node) : undefined}
          isCurrent={node === current}
          isOffMainLine={node.ply >= parting}
        />
      ))}
    </ol>
  );
}
