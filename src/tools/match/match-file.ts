import * as v from "valibot";
import { engineContents } from "../arena/engine-files.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { type Conditions, REASONS, SIDES } from "../arena/game.ts";
import { fingerprintOpenings } from "../arena/openings.ts";
import { type JournalFormat, type JournalOptions, type OpenJournal, openJournal } from "../kit/journal.ts";
import { oneOf, whole } from "../kit/shape.ts";
import type { MatchGame, MatchPlan } from "./match.ts";

/** What must not change when a match is resumed. The number of games and the SPRT may. */
export interface MatchSettings extends Pick<Conditions, "rules" | "adjudication"> {
  engines: EngineSpec[];
  tournament: string;
  /** A fingerprint of the openings and their order. */
  openings: string;
}

const TEXTS = v.array(v.string());
const NUMBERS = v.array(v.nullable(v.number()));

export const MATCH_FILE: JournalFormat<MatchSettings, MatchGame> = {
  name: "tsubame-match",
  version: 1,
  numberOf: ({ game }) => game,
  settings: v.object({
    engines: v.pipe(v.array(v.object({ name: v.string(), limits: v.object({}) })), v.minLength(2)),
  }),
  entry({ engines }) {
    const player = oneOf(engines.map(({ name }) => name));
    return v.pipe(
      v.object({
        game: whole(),
        black: player,
        white: player,
        winner: v.nullable(oneOf(SIDES)),
        reason: oneOf(REASONS),
        detail: v.optional(v.string()),
        opening: v.object({ sfen: v.string(), moves: TEXTS }),
        moves: TEXTS,
        scores: NUMBERS,
        depths: NUMBERS,
        times: NUMBERS,
      }),
      v.check(({ black, white }) => black !== white),
      v.check(({ moves, scores, depths, times }) =>
        [scores, depths, times].every(({ length }) => length === moves.length),
      ),
    );
  },
};

/** Pass its `entries` to `runMatch` as `played`, and its `append` as `onGame`. */
export function openMatchFile(
  path: string,
  plan: MatchPlan,
  options: JournalOptions = { contents: engineContents(plan.engines) },
): OpenJournal<MatchGame> {
  const { rules, adjudication = {} } = plan.conditions;
  const settings = {
    engines: plan.engines,
    tournament: plan.tournament ?? "round-robin",
    rules,
    adjudication,
    openings: fingerprintOpenings(plan.openings),
  };
  return openJournal(path, MATCH_FILE, settings, options);
}
