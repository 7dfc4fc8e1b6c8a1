// A league's config, with its defaults. docs/league.md says what each setting does.
import { dirname, parse, resolve } from "node:path";
import * as v from "valibot";
import { decodeText } from "../../base/encoding.ts";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { checkFormatVersion } from "../../base/format-version.ts";
import { OPTIONS } from "../../engine/options.ts";
import { readBytes } from "../../node/files.ts";
import { MAX_GAME_PLIES } from "../../shogi/game-line.ts";
import { ENTERING_KING_RULES } from "../../shogi/rules.ts";
import { LITE } from "../../wasm/network/files.ts";
import { HANDCRAFTED } from "../../wasm/network/load.ts";
import { MAX_WIDTH, MODELS } from "../../wasm/network/own-shape.ts";
import { checkLimits, type PlayLimits } from "../arena/engine-spec.ts";
import { MATCH_RULES } from "../arena/game.ts";
import { checked, dictionaryOf, fields, isObject, listOf, oneOf, real, text, whole } from "../kit/shape.ts";
import { KING_BUCKET_CHOICES } from "../train/trainer/layout.ts";
import { RUN_LENGTH } from "../train/trainer/runs.ts";
import { DEFAULT_SETTINGS } from "../train/trainer/settings.ts";
import { parseConfigText } from "./config-text.ts";

const VERSION = 1;
const MAX_CONFIG_BYTES = 2 ** 20;
/** A match file holds about twice as many. */
const MAX_GAMES = 100_000;
/** Fewer leave too little to hold out, and can hardly be significant. */
const MIN_GAMES = 20;
const DEFAULT_LIMITS = { nodes: 5000 };
const STARTS = ["default", "random", LITE, HANDCRAFTED];

const count = (min: number, max = 2 ** 31 - 1, step = 1) => whole(min, max, step);
const TEXT = text(/^(?=.*\S)\P{Cc}*$/u, "a text on one line");
/** USI options, whose values may be written as texts, numbers, or true and false. */
const USI_OPTIONS = v.optional(
  dictionaryOf(
    v.pipe(v.union([v.string(), v.number(), v.boolean()], "a text, a number, true or false"), v.transform(String)),
  ),
  {},
);
const LIMITS = {
  nodes: v.optional(count(1)),
  depth: v.optional(count(1)),
  movetime: v.optional(count(1)),
  time: v.optional(count(0)),
  increment: v.optional(count(0)),
  byoyomi: v.optional(count(0)),
};

/** An absent section is read as an empty one. */
function section<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.nullish(fields(entries), {});
}

const CONFIG = fields({
  version: v.optional(count(1, VERSION)),
  start: v.optional(TEXT, "default"),
  folder: v.optional(TEXT),
  generations: v.optional(count(0, 10_000), 10),
  seed: v.optional(count(0), 1),
  enteringKingRule: v.optional(oneOf(ENTERING_KING_RULES), MATCH_RULES.enteringKing),
  maxMoves: v.optional(count(120, MAX_GAME_PLIES), MATCH_RULES.maxMoves),
  winScore: v.optional(count(0, 30000), 3000),
  options: USI_OPTIONS,
  opponents: v.optional(
    listOf(
      fields({
        name: v.optional(TEXT),
        /** Undefined for Tsubame itself. */
        command: v.optional(TEXT),
        options: USI_OPTIONS,
        ...LIMITS,
        teaches: v.optional(v.boolean("true or false"), false),
      }),
    ),
    [],
  ),
  play: section({
    games: v.optional(count(MIN_GAMES, MAX_GAMES), 1000),
    ...LIMITS,
    bookPlies: v.optional(count(1, 100), 16),
  }),
  train: section({
    model: v.optional(oneOf(MODELS)),
    width: v.optional(count(64, MAX_WIDTH, 64)),
    kingBuckets: v.optional(oneOf(KING_BUCKET_CHOICES)),
    window: v.optional(count(1, 1000), 4),
    data: v.optional(listOf(TEXT), []),
    epochs: v.optional(count(1, 100_000), 30),
    batchSize: v.optional(count(RUN_LENGTH, 65536, RUN_LENGTH), 1024),
    rate: v.optional(real(1e-9, 1)),
    patience: v.optional(count(1, 1000), 1),
    earlyStop: v.optional(count(1, 1000), 3),
    resultWeight: v.optional(real(0, 1)),
    scoreCap: v.optional(count(1, 30000), DEFAULT_SETTINGS.scoreCap),
  }),
  gauntlet: section({
    games: v.optional(count(MIN_GAMES, MAX_GAMES, 2), 200),
    poolGames: v.optional(count(0, MAX_GAMES, 2), 20),
    ...LIMITS,
    openings: v.optional(TEXT),
  }),
  sweep: section({
    thresholds: v.optional(listOf(count(OPTIONS.enteringKingThreshold.min, OPTIONS.enteringKingThreshold.max)), []),
    games: v.optional(count(2, MAX_GAMES, 2), 40),
    opponent: v.optional(TEXT, "generation 0"),
    ...LIMITS,
  }),
});

/** Gathers a section's limits under `limits`. */
function withLimits<Given extends object, Fallback>(place: string, given: Given, fallback: Fallback) {
  const entries = Object.entries(given);
  const limits: PlayLimits = Object.fromEntries(entries.filter(([name]) => name in LIMITS));
  const rest = Object.fromEntries(entries.filter(([name]) => !(name in LIMITS))) as Omit<Given, keyof PlayLimits>;
  if (Object.keys(limits).length === 0) return { ...rest, limits: fallback };
  withPlace(place, () => checkLimits(limits));
  return { ...rest, limits };
}

function readLeague(value: unknown, path: string) {
  const locate = (file: string): string => resolve(dirname(path), file);
  const given = checked(CONFIG, value);
  const { start, generations, seed, winScore, options } = given;
  const { model, width, kingBuckets, ...train } = given.train;
  const play = withLimits("play", given.play, DEFAULT_LIMITS as PlayLimits);
  const gauntlet = withLimits("gauntlet", given.gauntlet, play.limits);
  const sweep = withLimits("sweep", given.sweep, gauntlet.limits);
  return {
    folder: locate(given.folder ?? `${parse(path).name}.league`),
    /** One of STARTS, or a path. */
    start: STARTS.includes(start) ? start : locate(start),
    generations,
    seed,
    rules: { enteringKing: given.enteringKingRule, maxMoves: given.maxMoves },
    winScore,
    options,
    opponents: given.opponents.map(({ name = "", ...opponent }, index) =>
      withLimits(`opponents[${index}]`, { name: name.trim(), ...opponent }, undefined),
    ),
    play,
    train: {
      shape: { model, width, kingBuckets },
      ...train,
      data: train.data.map(locate),
      // A random network's scores say nothing, so at first only the results can teach.
      resultWeight: train.resultWeight ?? (start === "random" ? 0.5 : DEFAULT_SETTINGS.resultWeight),
    },
    gauntlet: { ...gauntlet, openings: gauntlet.openings && locate(gauntlet.openings) },
    sweep: { ...sweep, thresholds: [...new Set(sweep.thresholds)].sort((a, b) => a - b) },
  };
}

export type Config = ReturnType<typeof readLeague>;

function checkTogether({ opponents, options, train, sweep, rules }: Config): void {
  const names = opponents.map(({ name }) => name);
  for (const [index, name] of names.entries()) {
    if (name === "") throw new InputError(`opponents[${index}] needs a name`);
    if (/^(learner|generation \d+)$/.test(name) || names.indexOf(name) < index)
      throw new InputError(`opponents[${index}].name: ${quote(name)} is taken`);
  }
  if (Object.keys(options).some((name) => name.toLowerCase() === "evaldir"))
    throw new InputError("options.EvalDir is the league's to set: name the first network in start");
  if (train.shape.model === "linear" && (train.shape.width ?? train.shape.kingBuckets))
    throw new InputError("train: the linear model has no width and no kingBuckets");
  if (![...names, "generation 0"].includes(sweep.opponent))
    throw new InputError(`sweep.opponent must be "generation 0" or an opponent's name, not ${quote(sweep.opponent)}`);
  if (sweep.thresholds.length > 0 && rules.enteringKing === "NoEnteringKing")
    throw new InputError("a sweep needs an enteringKingRule other than NoEnteringKing");
}

/** Checks all that the text alone decides. Its paths are taken from the config's own folder. */
export function readConfig(path: string): Config {
  const text = decodeText(readBytes(path, MAX_CONFIG_BYTES));
  return withPlace(path, () => {
    const value = parseConfigText(text);
    if (isObject(value)) checkFormatVersion("it", value.version, VERSION);
    const config = readLeague(value, path);
    checkTogether(config);
    return config;
  });
}
