import type { EngineSpec } from "../arena/engine-spec.ts";
import { type Conditions, REASONS } from "../arena/game.ts";
import { isListOf, isObject, type JournalFormat, type OpenJournal, openJournal } from "../kit/journal.ts";
import type { MatchGame, MatchPlan } from "./match.ts";
import { fingerprintOpenings } from "../arena/openings.ts";

/** What must not change when a match is resumed. The number of games and the SPRT may. */
export interface MatchSettings extends Pick<Conditions, "rules" | "adjudication"> {
  engines: EngineSpec[];
  tournament: string;
  /** A fingerprint of the openings and their order. */
  openings: string;
}

const isText = (value: unknown): boolean => typeof value === "string";

export const MATCH_FILE: JournalFormat<MatchSettings, MatchGame> = {
  name: "tsubame-match",
  version: 1,
  numberOf: ({ game }) => game,
  isSettings: (value): value is MatchSettings =>
    isObject(value) &&
    isListOf(value.engines, (engine) => isObject(engine) && isText(engine.name) && isObject(engine.limits)) &&
    value.engines.length >= 2,
  isEntry(value, { engines }): value is MatchGame {
    if (!isObject(value) || !isObject(value.opening) || !isListOf(value.moves, isText)) return false;
    const { length } = value.moves;
    const isNumberOrNull = (item: unknown): boolean => item === null || typeof item === "number";
    return (
      Number.isSafeInteger(value.game) &&
      value.black !== value.white &&
      [value.black, value.white].every((player) => engines.some(({ name }) => name === player)) &&
      ["black", "white", null].some((winner) => winner === value.winner) &&
      REASONS.some((reason) => reason === value.reason) &&
      (value.detail === undefined || isText(value.detail)) &&
      isText(value.opening.sfen) &&
      isListOf(value.opening.moves, isText) &&
      [value.scores, value.depths, value.times].every(
        (list) => isListOf(list, isNumberOrNull) && list.length === length,
      )
    );
  },
};

/** Pass its `entries` to `runMatch` as `played`, and its `append` as `onGame`. */
export function openMatchFile(path: string, plan: MatchPlan): OpenJournal<MatchGame> {
  const { rules, adjudication = {} } = plan.conditions;
  return openJournal(path, MATCH_FILE, {
    engines: plan.engines,
    tournament: plan.tournament ?? "round-robin",
    rules,
    adjudication,
    openings: fingerprintOpenings(plan.openings),
  });
}
