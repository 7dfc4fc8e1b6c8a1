// What a conversion costs, found by comparing a game with what its output reads back as.
import { type ImmutableNode, Move } from "tsshogi";
import { type Game, headersOf, mainNodes } from "./game.ts";
import { isEnding, winnerOf, withoutStatement } from "./winner.ts";
import { lastingRemarks, oneLine, splitLines } from "./write/text.ts";

/** A game, with those of its nodes that are compared. */
interface View extends Game {
  nodes: ImmutableNode[];
}

function allNodes({ record }: Game): ImmutableNode[] {
  const nodes: ImmutableNode[] = [];
  record.forEach((node) => nodes.push(node));
  return nodes;
}

/** One fact for each node of which `read` says something. */
function ofNodes(read: (node: ImmutableNode) => unknown, isWanted: (node: ImmutableNode) => boolean = () => true) {
  return ({ nodes }: View): string[] =>
    nodes.flatMap((node) => (isWanted(node) && read(node) ? [`${node.ply} ${read(node)}`] : []));
}

function variations(game: View): string[] {
  const mainLine = new Set(mainNodes<ImmutableNode>(game.record));
  return ofNodes(
    ({ move, sfen }) => (move instanceof Move ? sfen : "ending"),
    (node) => !mainLine.has(node),
  )(game);
}

const endings = ofNodes(({ displayText }) => displayText, isEnding);

/** A part is lost if one of its facts is. */
const PARTS: Record<string, (game: View) => string[]> = {
  moves: ({ record }) =>
    mainNodes<ImmutableNode>(record).flatMap(({ move, ply }) => (move instanceof Move ? [`${ply} ${move.usi}`] : [])),
  variations,
  headers: (game) => headersOf(game).map(([name, value]) => `${name}：${oneLine(value).trim()}`),
  "the first move's number": ({ line }) => line.sfen.match(/ (?!1$)\d+$/) ?? [],
  "the ending": endings,
  "the winner": ({ record }) => [winnerOf(record) ?? []].flat(),
  times: ofNodes(({ elapsedMs }) => Math.floor(elapsedMs / 1000)),
  "fractions of seconds": ofNodes(({ elapsedMs }) => elapsedMs % 1000),
  comments: ofNodes(({ comment }) =>
    splitLines(withoutStatement(comment))
      .map((line) => line.trim())
      .join("\n")
      .trim(),
  ),
  bookmarks: ofNodes(({ bookmark }) => oneLine(bookmark)),
  "comments for programs": ({ remarks }) =>
    lastingRemarks(remarks)
      .map(({ text }) => oneLine(text).trim())
      .filter(Boolean),
};

/** The names of the parts of `game` that `copy` lacks. What goes with a lost variation or ending is not named again. */
export function lostParts(game: Game, copy: Game): string[] {
  const [whole, read] = [game, copy].map((each) => ({ ...each, nodes: allNodes(each) })) as [View, View];
  const lacks = (facts: (game: View) => string[], source: View): boolean => {
    const kept = new Set(facts(read));
    return facts(source).some((fact) => !kept.has(fact));
  };
  const lines = lacks(variations, whole) ? { ...game, nodes: mainNodes<ImmutableNode>(game.record) } : whole;
  const rest = lacks(endings, lines) ? { ...game, nodes: lines.nodes.filter((node) => !isEnding(node)) } : lines;
  const sources: Record<string, View> = { variations: whole, times: rest, "fractions of seconds": rest };
  const lost = Object.keys(PARTS).filter((name) => lacks(PARTS[name]!, sources[name] ?? lines));
  return lost.filter((name) => name !== "fractions of seconds" || !lost.includes("times"));
}
