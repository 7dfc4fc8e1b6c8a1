import type { ImmutableNode } from "tsshogi";
import type { MateVerdict } from "../../src/library/shared/types.ts";
import { classes } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { text } from "../text/language.ts";
import { lineNames } from "../text/move-names.ts";
import { LineView } from "./line-view.tsx";

/** A position from a game can have hundreds. */
const SHOWN = 30;

export function VerdictView({ node, verdict }: { node: ImmutableNode; verdict: MateVerdict }) {
  const settings = useStore().settings.value;
  const { tsume } = text;
  const { result, moves: solution, unsettled } = verdict;
  const flaws = [...verdict.flaws].sort((one, other) => Number(other.isFatal) - Number(one.isFatal));
  const open = unsettled.slice(0, SHOWN).map(({ ply, moves }) => {
    const name = lineNames(node, [...solution.slice(0, ply - 1), ...moves], settings).at(-1)!;
    return `${tsume.move(ply)} ${name}`;
  });
  const more = ({ length }: unknown[]): string => (length > SHOWN ? tsume.more(length - SHOWN) : "");
  return (
    <div class="verdict">
      <p class={classes({ turn: true, right: result === "sound", wrong: result === "flawed" })} role="status">
        {tsume.verdicts[result]}
      </p>
      <ul>
        {flaws.slice(0, SHOWN).map(({ kind, isFatal, ply, moves }) => (
          <li class={classes({ fatal: isFatal })}>
            <span>{tsume.flaw(kind, tsume.move(ply))}</span>
            {moves.length > 0 && (
              <LineView node={node} lead={solution.slice(0, ply - 1)} moves={moves} isWhole isSolution />
            )}
          </li>
        ))}
        {more(flaws) && <li>{more(flaws)}</li>}
        {open.length > 0 && <li>{`${tsume.unsettled(open)} ${more(unsettled)}`}</li>}
      </ul>
    </div>
  );
}
