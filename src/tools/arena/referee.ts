import { quote } from "../../base/errors.ts";
import { MAX_GAME_PLIES } from "../../shogi/game-line.ts";
import { DECLARE_WIN, parseMove } from "../../shogi/move.ts";
import { type Color, COLORS, opponent } from "../../shogi/pieces.ts";
import type { Board } from "../../wasm/board.ts";
import { findEnding } from "../../wasm/ending.ts";
import { adjudicate } from "./adjudication.ts";
import { Clock } from "./clock.ts";
import { EngineFailure } from "./engine-process.ts";
import { isTimed } from "./engine-spec.ts";
import { type GameJob, type GameRecord, type GameResult, type Reason, SIDES } from "./game.ts";
import type { Answer, UsiEngine } from "./usi-engine.ts";

export type Player = Pick<UsiEngine, "newGame" | "search">;

function lossFor(loser: Color, reason: Reason, detail?: string): GameResult {
  return { winner: SIDES[opponent(loser)], reason, ...(detail !== undefined && { detail }) };
}

class Referee {
  readonly played: Pick<GameRecord, "moves" | "scores" | "depths" | "times"> = {
    moves: [],
    scores: [],
    depths: [],
    times: [],
  };
  private readonly clocks: [Clock, Clock];

  constructor(
    private readonly job: GameJob,
    private readonly players: readonly Player[],
    private readonly board: Board,
  ) {
    this.clocks = [new Clock(job.black.limits, job), new Clock(job.white.limits, job)];
    board.setGame(job.opening);
  }

  async play(): Promise<GameResult> {
    let result = await this.prepare();
    while (!result) result = this.ending() ?? this.adjudication() ?? (await this.playMove());
    return result;
  }

  private async prepare(): Promise<GameResult | undefined> {
    const { job } = this;
    const starts = await Promise.allSettled(
      COLORS.map((color) => this.players[color]!.newGame(job[SIDES[color]].options, job.rules)),
    );
    const losses = COLORS.flatMap((color) => {
      const start = starts[color]!;
      if (start.status === "fulfilled") return [];
      if (!(start.reason instanceof EngineFailure)) throw start.reason;
      return [lossFor(color, start.reason.reason, start.reason.message)];
    });
    return losses.length === 2 ? { ...losses[0]!, winner: null } : losses[0];
  }

  private ending(): GameResult | undefined {
    const ending = findEnding(this.board, this.job.rules);
    if (ending) return { winner: ending.winner === undefined ? null : SIDES[ending.winner], reason: ending.reason };
    return this.board.length >= MAX_GAME_PLIES ? { winner: null, reason: "move limit" } : undefined;
  }

  private adjudication(): GameResult | undefined {
    const { side, ply } = this.board;
    const verdict = adjudicate(this.job.adjudication ?? {}, this.played.scores, ply - 1);
    if (verdict === "draw") return { winner: null, reason: "adjudication" };
    return verdict && lossFor(side, "adjudication");
  }

  private async playMove(): Promise<GameResult | undefined> {
    const { side } = this.board;
    const { sfen, moves } = this.job.opening;
    const clock = this.clocks[side];
    const { allowance } = clock;
    const isOnClock = isTimed(clock.limits);
    let answer: Answer;
    try {
      const position = { sfen, moves: [...moves, ...this.played.moves] };
      answer = await this.players[side]!.search(position, clock.goArguments(...this.clocks), allowance);
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      return lossFor(side, error.reason === "hang" && isOnClock ? "time" : error.reason, error.message);
    }
    if (isOnClock && answer.time > allowance)
      return lossFor(side, "time", `it took ${Math.ceil(answer.time)} ms and had ${Math.floor(allowance)}`);
    clock.spend(answer.time);
    return this.apply(answer);
  }

  private apply({ move: text, score, depth, time }: Answer): GameResult | undefined {
    const { board, played } = this;
    const { side } = board;
    if (text === "resign") return lossFor(side, "resignation");
    if (text === "win") {
      return board.enteringKingWin(this.job.rules.enteringKing) === DECLARE_WIN
        ? lossFor(opponent(side), "declaration")
        : lossFor(side, "false declaration", `it declared in ${board.sfen}`);
    }
    const move = parseMove(text);
    if (move === undefined || !board.tryPush(move))
      return lossFor(side, "illegal move", `it played ${quote(text)} in ${board.sfen}`);
    played.moves.push(text);
    played.scores.push(score ?? null);
    played.depths.push(depth ?? null);
    played.times.push(Math.round(time));
    return undefined;
  }
}

/** Plays one game on `board`. `players` are Black and White. An engine that misbehaves loses; nothing is thrown for it. */
export async function playGame(job: GameJob, players: readonly Player[], board: Board): Promise<GameRecord> {
  const referee = new Referee(job, players, board);
  const result = await referee.play();
  const { sfen, moves } = job.opening;
  return { black: job.black.name, white: job.white.name, ...result, opening: { sfen, moves }, ...referee.played };
}
