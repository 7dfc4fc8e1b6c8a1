// An analysis in a record's comments, in the lines that ShogiHome draws its graph from, and back out of them.
import { type ImmutableNode, type ImmutableRecord, Move, parseMoves, Position, type Record } from "tsshogi";
import { copyRecord, mainNodes } from "../records/game.ts";
import { formatLine } from "../records/notation.ts";
import { lossBetween, MARK_NAMES, mateScore, TERM_NAMES, toGameScore } from "./judge.ts";
import { legalPart, passed } from "./mates.ts";
import type { Evaluation, GameAnalysis, GameScore, Mark, MoveReview, PositionAnalysis } from "./types.ts";

const SIGNATURE = "#エンジン=Tsubame";
const ANALYSIS = new RegExp(
  `^#(評価値|詰み)=.*\\n(#(読み筋|深さ|ノード数|候補\\d+|詰み筋|詰めろ|必至|受け|判定|最善)=.*\\n)*${SIGNATURE}( \\(.*\\))?$\\n?`,
  "gm",
);
const SUDDEN_DEATH = TERM_NAMES["sudden-death"].japanese;

function scoreText(score: GameScore): string {
  if (score.type === "cp") return String(score.value);
  // ShogiHome gives the distance a sign, so a distance of 0 would lose the winner.
  return (score.winner === "black" ? "先手勝ち" : "後手勝ち") + (score.plies > 0 ? `:${score.plies}手` : "");
}

function parseScore(text = ""): GameScore | undefined {
  const [, value, winner, plies] = /^(?:([-+]?\d{1,6})|(先|後)手勝ち(?::(\d{1,4})手)?)/.exec(text) ?? [];
  if (winner) return mateScore(winner === "先" ? "black" : "white", Number(plies ?? 0));
  return value === undefined ? undefined : toGameScore({ type: "cp", value: Number(value) }, "black");
}

const lastMoveOf = ({ move }: ImmutableNode): Move | undefined => (move instanceof Move ? move : undefined);
const passedSfen = ({ sfen }: ImmutableNode): string => passed(Position.newBySFEN(sfen)!).sfen;

function spell(sfen: string, moves: string[], previous?: Move): string {
  return formatLine(sfen, moves, "japanese", previous?.usi).join("");
}

/** As far as it is legal. */
function parseLine(sfen: string, text = "", previous?: Move): string[] {
  const [moves] = parseMoves(Position.newBySFEN(sfen)!, text, previous);
  return legalPart(
    sfen,
    moves.map(({ usi }) => usi),
  );
}

function positionLines(node: ImmutableNode, { score, lines, nodes, mate, threat, isLost }: PositionAnalysis): string[] {
  const [best, ...others] = lines;
  return [
    `#${score.type === "cp" ? "評価値" : "詰み"}=${scoreText(score)}`,
    // ShogiHome reads this line without the move before it, so it cannot begin with 同.
    ...(best?.moves.length ? [`#読み筋=${spell(node.sfen, best.moves)}`] : []),
    ...(best ? [`#深さ=${best.depth}`, `#ノード数=${nodes}`] : []),
    ...others.map(
      (line, index) => `#候補${index + 2}=${scoreText(line.score)} ${spell(node.sfen, line.moves, lastMoveOf(node))}`,
    ),
    ...(mate ? [`#詰み筋=${spell(node.sfen, mate)}`] : []),
    ...(threat ? [`#${isLost ? "必至" : "詰めろ"}=${spell(passedSfen(node), threat)}`] : []),
    ...(isLost && !threat ? ["#受け=なし"] : []),
  ];
}

/** An unmarked move has a line only if its review does not follow from the position before it. */
function verdictLines(from: ImmutableNode, review: MoveReview, before: PositionAnalysis | undefined): string[] {
  const { mark, loss, bestLine, bestScore, isSuddenDeath } = review;
  const best = (): string => `#最善=${scoreText(bestScore)} ${spell(from.sfen, bestLine, lastMoveOf(from))}`;
  if (!mark) {
    const isSame =
      before && scoreText(before.score) === scoreText(bestScore) && before.lines[0]?.moves[0] === bestLine[0];
    return isSame ? [] : [best()];
  }
  const name = MARK_NAMES[mark].japanese + (isSuddenDeath ? `・${SUDDEN_DEATH}` : "");
  return [`#判定=${name} (勝率 -${(loss * 100).toFixed(1)}%)`, best()];
}

/** The comment without Tsubame's analysis. */
export function withoutAnalysis(comment: string): string {
  return comment.replace(ANALYSIS, "");
}

/** The node's comment, with `evaluation` after it and in place of an earlier one. `before` is of the node before. */
export function commentWith(
  node: ImmutableNode,
  { position, review }: Evaluation,
  before?: Evaluation,
  engine?: string,
): string {
  const lines = [
    ...positionLines(node, position),
    ...(review ? verdictLines(node.prev!, review, before?.position) : []),
  ];
  const kept = withoutAnalysis(node.comment);
  return `${kept}${kept === "" || kept.endsWith("\n") ? "" : "\n"}${[...lines, SIGNATURE + (engine ? ` (${engine})` : "")].join("\n")}\n`;
}

/** A copy of `record` with the analysis of its main line, which may be unfinished. */
export function annotate(
  record: ImmutableRecord,
  analysis: Pick<GameAnalysis, "positions" | "moves" | "engine">,
): Record {
  const copy = copyRecord(record);
  const nodes = mainNodes(copy);
  const evaluations = analysis.positions.map((position, index) => ({ position, review: analysis.moves[index - 1] }));
  evaluations.forEach(
    (each, index) =>
      (nodes[index]!.comment = commentWith(nodes[index]!, each, evaluations[index - 1], analysis.engine)),
  );
  return copy;
}

/** Whether the text of a record holds an analysis by Tsubame. */
export function isAnnotated(text: string): boolean {
  return text.includes(SIGNATURE);
}

type Fields = Map<string, string>;

/** `-550 △８八飛成` */
function parseScoredLine(from: ImmutableNode, text = ""): { score: GameScore; moves: string[] } | undefined {
  const score = parseScore(text);
  return score && { score, moves: parseLine(from.sfen, text.replace(/^\S+ ?/, ""), lastMoveOf(from)) };
}

function readPosition(node: ImmutableNode, fields: Fields, score: GameScore): PositionAnalysis {
  const depth = Number(fields.get("深さ")) || 0;
  const best = fields.has("深さ")
    ? [{ moves: parseLine(node.sfen, fields.get("読み筋"), lastMoveOf(node)), score }]
    : [];
  const others = [...fields].flatMap(([name, text]) => (name.startsWith("候補") && parseScoredLine(node, text)) || []);
  const mate = parseLine(node.sfen, fields.get("詰み筋"));
  const threatText = fields.get("必至") ?? fields.get("詰めろ");
  const threat = threatText && !node.isCheck ? parseLine(passedSfen(node), threatText) : [];
  return {
    score,
    lines: [...best, ...others].map((line) => ({ ...line, depth })),
    nodes: Number(fields.get("ノード数")) || 0,
    ...(mate.length > 0 && { mate }),
    ...(threat.length > 0 && { threat }),
    ...((fields.has("必至") || fields.has("受け")) && { isLost: true }),
  };
}

function readReview(
  node: ImmutableNode,
  fields: Fields,
  score: GameScore,
  before?: Evaluation,
): MoveReview | undefined {
  const played = lastMoveOf(node);
  if (!played) return undefined;
  const implied = before && { score: before.position.score, moves: before.position.lines[0]?.moves ?? [] };
  const best = parseScoredLine(node.prev!, fields.get("最善")) ?? implied;
  if (!best) return undefined;
  const verdict = fields.get("判定") ?? "";
  return {
    number: node.ply,
    side: played.color,
    move: played.usi,
    score,
    bestLine: best.moves,
    bestScore: best.score,
    loss: played.usi === best.moves[0] ? 0 : lossBetween(best.score, score, played.color),
    mark: (Object.keys(MARK_NAMES) as Mark[]).find((mark) => verdict.startsWith(MARK_NAMES[mark].japanese)) ?? null,
    ...(verdict.includes(SUDDEN_DEATH) && { isSuddenDeath: true }),
  };
}

/** What `commentWith` wrote, in any release. */
export function readEvaluation(node: ImmutableNode, before?: Evaluation): Evaluation | undefined {
  const lines = node.comment.match(ANALYSIS)?.at(-1) ?? "";
  const fields: Fields = new Map(Array.from(lines.matchAll(/^#(.+?)=(.*)/gm), ([, name, text]) => [name!, text!]));
  const score = parseScore(fields.get("評価値") ?? fields.get("詰み"));
  return score && { position: readPosition(node, fields, score), review: readReview(node, fields, score, before) };
}

/** Any engine's, as ShogiHome writes it. The last is the newest. */
export function scoreInComment(comment: string): GameScore | undefined {
  return parseScore([...comment.matchAll(/^#(?:評価値|詰み)=(.*)/gm)].at(-1)?.[1]);
}
