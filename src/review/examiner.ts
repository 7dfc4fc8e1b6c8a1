// Searches the positions of one game, and judges its moves.
import { Color, type ImmutablePosition } from "tsshogi";
import { perpetualChecker, playLine } from "../records/game.ts";
import type { GameLine } from "../shogi/game-line.ts";
import { isMateFor, lossBetween, markForLoss, mateScore, otherSide, toGameScore } from "./judge.ts";
import { legalMoves, MateFinder, positionAfter } from "./mates.ts";
import type {
  AnalysisLimits,
  GameScore,
  MateFunction,
  MoveReview,
  PositionAnalysis,
  ScoredLine,
  SearchFunction,
  Side,
} from "./types.ts";

/** Most moves take one search and few more than two, so 120 moves take about 20 s on two cores. */
export const DEFAULT_MOVE_TIME = 200;
export const MATE_NODES = 100_000;
/** A brinkmate has about a hundred replies to refute, and most lose at once. */
const BRINKMATE_SHARE = 1 / 20;
/** Before a check is blamed for missing a mate, it gets a closer look. */
const SECOND_LOOK_FACTOR = 5;
/** How many moves are tried in place of one that the search chose itself, and that walks into a mate. */
const ESCAPE_CANDIDATES = 4;

export interface ExaminerOptions extends AnalysisLimits {
  /** Without it, only the mates that the search sees are known. */
  solveMate?: MateFunction | undefined;
  /** Makes the work reject with the signal's reason. It is passed on to each search. */
  signal?: AbortSignal | undefined;
}

type Alternative = Pick<MoveReview, "bestLine" | "bestScore">;

export class Examiner {
  private readonly finder: MateFinder | undefined;

  constructor(
    private readonly sfen: string,
    private readonly search: SearchFunction,
    private readonly options: ExaminerOptions,
  ) {
    this.finder = options.solveMate && new MateFinder(options.solveMate, MATE_NODES, options.signal);
  }

  /** A search plays on from a fourth repetition, so a line that may end in one is checked first. */
  async examine(moves: string[], mayHaveEnded = true): Promise<PositionAnalysis> {
    this.options.signal?.throwIfAborted();
    const ending = mayHaveEnded ? repetitionScore({ sfen: this.sfen, moves }) : undefined;
    if (ending) return { score: ending, lines: [], nodes: 0 };
    const searched = await this.searchAfter(moves);
    const isOver = !searched.lines[0]?.moves.length;
    return this.finder && !isOver ? this.withMates(this.finder, moves, searched) : searched;
  }

  /** Judges the last of `moves`. */
  async review(moves: string[], before: PositionAnalysis, after: PositionAnalysis): Promise<MoveReview> {
    const side = this.sideAfter(moves.length - 1);
    const move = moves.at(-1)!;
    const { score } = after;
    let best: Alternative = { bestLine: before.lines[0]?.moves ?? [], bestScore: before.score };
    const [bestMove] = best.bestLine;
    const missesMate = bestMove !== undefined && move !== bestMove && (await this.missesMate(moves, before, after));
    const lossTo = ({ bestLine, bestScore }: Alternative): number =>
      move === bestLine[0] ? 0 : lossBetween(bestScore, score, side);

    const couldEscape = after.mate && markForLoss(lossBetween(before.score, score, side));
    const escape = couldEscape ? await this.findEscape(moves, before) : undefined;
    if (escape && !missesMate) best = escape;
    else if (bestMove && markForLoss(lossTo(best)) && !missesMate) {
      // The played move was searched one ply further on. The best move may fail there too, and then nothing was lost.
      const checked = { ...best, bestScore: onePlyEarlier((await this.inPlaceOfLast(moves, bestMove)).score) };
      if (lossTo(checked) < lossTo(best)) best = checked;
    }
    const loss = lossTo(best);
    const mark = missesMate ? "missed-mate" : markForLoss(loss);
    const isSuddenDeath = escape !== undefined && mark !== null;
    return { number: moves.length, side, move, score, ...best, loss, mark, ...(isSuddenDeath && { isSuddenDeath }) };
  }

  private sideAfter(moveCount: number): Side {
    return (moveCount % 2 === 0) === /\sb\s/.test(this.sfen) ? "black" : "white";
  }

  private inPlaceOfLast(moves: string[], move: string): Promise<PositionAnalysis> {
    return this.examine([...moves.slice(0, -1), move]);
  }

  private async searchAfter(moves: string[], multiPv = this.options.multiPv ?? 1): Promise<PositionAnalysis> {
    const { nodes, depth, signal } = this.options;
    const side = this.sideAfter(moves.length);
    const moveTime = this.options.moveTime ?? ((nodes ?? depth) === undefined ? DEFAULT_MOVE_TIME : undefined);
    const answer = await this.search({ position: { sfen: this.sfen, moves }, moveTime, nodes, depth, multiPv, signal });
    // A search that was cut short still answers.
    signal?.throwIfAborted();
    const lines = answer.lines.map((line) => ({
      moves: line.moves.filter((move) => move !== "win"),
      score: toGameScore(line.score, side),
      depth: line.depth,
    }));
    return { score: lines[0]?.score ?? mateScore(otherSide(side), 0), lines, nodes: answer.nodes };
  }

  private async withMates(finder: MateFinder, moves: string[], searched: PositionAnalysis): Promise<PositionAnalysis> {
    const position = positionAfter(this.sfen, moves);
    const side = this.sideAfter(moves.length);
    const mate = await finder.mate(position);
    if (mate) return { ...withMateLine(searched, side, mate), mate };

    const threat = await finder.threat(position);
    if (!threat && !position.checked) return searched;
    const found = { ...searched, ...(threat && { threat }) };
    // The search's own choice is the likeliest escape, and saves listing the others.
    const first = await finder.defence(position, searched.lines[0]!.moves.slice(0, 1));
    const isSeenLost = isMateFor(otherSide(side), searched.score);
    if (first.escape && !(threat && isSeenLost)) return found;

    // A check delays a brinkmate in a way that the solver cannot follow, so there the search's mate must do.
    const replies = legalMoves(position).filter((reply) => !(threat && isSeenLost && givesCheck(position, reply)));
    const rest = await finder.defence(position, replies, threat ? finder.nodes * BRINKMATE_SHARE : finder.nodes);
    if (rest.escape !== undefined) return found;
    return { ...(isSeenLost ? found : withMateLine(found, otherSide(side), rest.longest)), isLost: true };
  }

  /** A mate by checks is kept only by a check that mates too. Any other is kept by any move that still wins by force. */
  private async missesMate(moves: string[], before: PositionAnalysis, after: PositionAnalysis): Promise<boolean> {
    const side = this.sideAfter(moves.length - 1);
    const stillWins = isMateFor(side, after.score);
    if (!before.mate || !this.finder) return isMateFor(side, before.score) && !stillWins;
    const position = positionAfter(this.sfen, moves);
    if (!position.checked) return true;
    if (stillWins || moves.at(-1) === before.mate[0]) return false;
    const nodes = this.finder.nodes * SECOND_LOOK_FACTOR;
    return (await this.finder.defence(position, legalMoves(position), nodes)).escape !== undefined;
  }

  /** A move that avoids the mate into which the last of `moves` walked. */
  private async findEscape(moves: string[], before: PositionAnalysis): Promise<Alternative | undefined> {
    const side = this.sideAfter(moves.length - 1);
    const tried = new Set([moves.at(-1), undefined]);
    const firstSafe = async (lines: ScoredLine[]): Promise<Alternative | undefined> => {
      for (const { moves: line, score } of lines) {
        if (tried.has(line[0]) || isMateFor(otherSide(side), score)) continue;
        tried.add(line[0]);
        const checked = onePlyEarlier((await this.inPlaceOfLast(moves, line[0]!)).score);
        const bestScore = lossBetween(score, checked, side) > 0 ? checked : score;
        if (!isMateFor(otherSide(side), checked)) return { bestLine: line, bestScore };
      }
      return undefined;
    };
    return (
      (await firstSafe(before.lines)) ??
      firstSafe((await this.searchAfter(moves.slice(0, -1), ESCAPE_CANDIDATES)).lines)
    );
  }
}

function givesCheck(position: ImmutablePosition, move: string): boolean {
  return positionAfter(position, [move]).checked;
}

/** Puts the solver's line first, unless the search found a mate as short. */
function withMateLine(searched: PositionAnalysis, winner: Side, moves: string[]): PositionAnalysis {
  const { score: seen, lines } = searched;
  if (seen.type === "mate" && seen.winner === winner && seen.plies < moves.length) return searched;
  const score = mateScore(winner, moves.length);
  const others = lines.filter((line) => line.moves[0] !== moves[0]);
  return { ...searched, score, lines: [{ moves, score, depth: lines[0]!.depth }, ...others].slice(0, lines.length) };
}

function onePlyEarlier(score: GameScore): GameScore {
  return score.type === "mate" ? { ...score, plies: score.plies + 1 } : score;
}

function repetitionScore(line: GameLine): GameScore | undefined {
  // The fourth occurrence comes at least twelve moves after the first, and its last move has been played before.
  const last = line.moves.at(-1)!;
  if (line.moves.length < 12 || line.moves.indexOf(last) === line.moves.length - 1) return undefined;
  const record = playLine(line);
  if (!record.repetition) return undefined;
  const checker = perpetualChecker(record);
  return checker
    ? mateScore(checker === Color.BLACK ? "white" : "black", 0)
    : toGameScore({ type: "cp", value: 0 }, "black");
}
