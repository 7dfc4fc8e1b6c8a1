import * as v from "valibot";
import { LONGEST_TIME_MS } from "../../../base/duration.ts";
import { MAX_GAME_PLIES } from "../../../shogi/game-line.ts";
import { ENTERING_KING_RULES, type Rules } from "../../../shogi/rules.ts";
import type { Adjudication } from "../../arena/adjudication.ts";
import { checkLimits, type EngineSpec } from "../../arena/engine-spec.ts";
import { GAME_JOB, type GameJob, type GameRecord, REASONS, SIDES } from "../../arena/game.ts";
import { MATE_SCORE } from "../../arena/usi-replies.ts";
import { checked, listOf, oneOf, record, text, whole } from "../../kit/shape.ts";
import { PACKED_ENGINE, type PackedEngine, packEngine, TIME } from "./engine.ts";
import { GAME_LINE, MOVES, type Site, type Travel } from "./travel.ts";

type PackedGame = Omit<GameJob, "black" | "white"> & Record<"black" | "white", PackedEngine>;

const PACKED_GAME = record<PackedGame>({
  black: PACKED_ENGINE,
  white: PACKED_ENGINE,
  opening: GAME_LINE,
  rules: record<Rules>({ enteringKing: oneOf(ENTERING_KING_RULES), maxMoves: whole(0, MAX_GAME_PLIES) }),
  adjudication: v.optional(
    record<Adjudication>({
      win: v.optional(record<Required<Adjudication>["win"]>({ score: whole(), moves: whole() })),
      draw: v.optional(record<Required<Adjudication>["draw"]>({ score: whole(), moves: whole(), fromPly: whole() })),
    }),
  ),
  timeMargin: TIME,
  timeout: TIME,
});

/** A time that was given never becomes 0, which would mean that there is none. */
function scaled(time: number, scale: number): number {
  return time && Math.max(1, Math.min(Math.round(time * scale), LONGEST_TIME_MS));
}

async function unpackPlayer(packed: PackedEngine, site: Site): Promise<EngineSpec> {
  checkLimits(packed.limits);
  const limits = { ...packed.limits };
  for (const key of ["time", "increment", "byoyomi", "movetime"] as const)
    if (limits[key] !== undefined) limits[key] = scaled(limits[key], site.timeScale);
  return site.roster.specFor({ ...packed, limits }, site);
}

export const GAME_TRAVEL: Travel<GameJob, GameRecord> = {
  kind: GAME_JOB,
  pack: ({ black, white, opening: { sfen, moves }, rules, adjudication, timeMargin, timeout }, nameNetwork) => ({
    ...{ opening: { sfen, moves }, rules, adjudication, timeMargin, timeout },
    black: packEngine(black, nameNetwork),
    white: packEngine(white, nameNetwork),
  }),
  async unpack(packed, site) {
    const job = checked(PACKED_GAME, packed, "game");
    const timeout = job.timeout && scaled(job.timeout, Math.max(1, site.timeScale));
    return { ...job, timeout, black: await unpackPlayer(job.black, site), white: await unpackPlayer(job.white, site) };
  },
  // The record then fits the time control that was asked for.
  packOutput: (game, { timeScale }) => ({ ...game, times: game.times.map((time) => Math.round(time / timeScale)) }),
  output: record<GameRecord>({
    black: text(),
    white: text(),
    winner: v.nullable(oneOf(SIDES)),
    reason: oneOf(REASONS),
    detail: v.optional(text()),
    opening: GAME_LINE,
    moves: MOVES,
    scores: listOf(v.nullable(whole(-MATE_SCORE, MATE_SCORE))),
    depths: listOf(v.nullable(whole())),
    times: listOf(whole()),
  }),
};
