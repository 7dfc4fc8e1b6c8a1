// A review lives on the nodes of its record. Files carry it as comments.
import type { ImmutableNode, Node, Record as GameRecord } from "tsshogi";
import { copyRecord, mainNodes } from "../../src/records/game.ts";
import { commentWith, readEvaluation, scoreInComment, withoutAnalysis } from "../../src/review/annotate.ts";
import type { Evaluation, GameScore, Mark } from "../../src/review/types.ts";
import { follow, followsFoul, moveOf, positionNode } from "./nodes.ts";

export function evaluationOf(node: ImmutableNode | null): Evaluation | undefined {
  return node?.customData as Evaluation | undefined;
}

export function markOf(node: ImmutableNode): Mark | undefined {
  return evaluationOf(node)?.review?.mark ?? undefined;
}

/** Ours, or else the one that another program left in the comment. */
export function storedScore(node: ImmutableNode): GameScore | undefined {
  return evaluationOf(node)?.position.score ?? scoreInComment(node.comment);
}

/** The nodes of a line without its ending or a last illegal move. */
export function reviewable<Each extends ImmutableNode>(line: Each[]): Each[] {
  const last = positionNode(line.at(-1)!);
  return line.slice(0, last.ply + (followsFoul(last) ? 0 : 1));
}

/** From the start of the line up to its first move without a review. */
export function reviewedPart(line: readonly ImmutableNode[]): Evaluation[] {
  const end = line.findIndex((node) => !(node.prev ? evaluationOf(node)?.review : evaluationOf(node)));
  return line.slice(0, end < 0 ? undefined : end).map((node) => evaluationOf(node)!);
}

/** Gives the main line a review that was made elsewhere. What it has already stays. */
export function fillMainLine(record: GameRecord, evaluations: readonly Evaluation[]): void {
  mainNodes(record).forEach((node, ply) => (node.customData ??= evaluations[ply]));
}

/** To the nodes of `target` that the same moves lead to. */
export function copyAnalysis(source: GameRecord, target: GameRecord): void {
  const twins = new Map<ImmutableNode | null, ImmutableNode | undefined>();
  target.forEach((node) => {
    const [parent, move] = [twins.get(node.prev), moveOf(node)];
    const twin = node.prev ? parent && move && follow(parent, [move]) : source.first;
    twins.set(node, twin);
    node.customData = twin?.customData ?? node.customData;
  });
}

export function takeAnalysisFromComments(record: GameRecord): void {
  record.forEach((node: Node) => {
    const prose = withoutAnalysis(node.comment);
    if (prose === node.comment || positionNode(node) !== node || followsFoul(node)) return;
    node.customData ??= readEvaluation(node, evaluationOf(node.prev));
    node.comment = prose;
  });
}

/** A copy whose comments also hold the analysis of each line. */
export function withAnalysis(record: GameRecord): GameRecord {
  const copy = copyRecord(record);
  copyAnalysis(record, copy);
  copy.forEach((node) => {
    const evaluation = evaluationOf(node);
    if (evaluation) node.comment = commentWith(node, evaluation, evaluationOf(node.prev));
  });
  return copy;
}
