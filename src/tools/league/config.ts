// A league's config, with its defaults. docs/league.md says what each setting does.
import { dirname, parse, resolve } from "node:path";
import { MAX_GAME_PLIES } from "../../wasm/board.ts";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { HANDCRAFTED } from "../../wasm/network/load.ts";
import { MAX_WIDTH, MODELS } from "../../wasm/network/own-shape.ts";
import { ENTERING_KING_RULES } from "../../shogi/rules.ts";
import { decodeText } from "../../base/text.ts";
import { OPTIONS } from "../../engine/options.ts";
import { checkLimits, type PlayLimits } from "../arena/engine-spec.ts";
import { MATCH_RULES } from "../arena/game.ts";
import { isObject } from "../kit/journal.ts";
import { readBytes } from "../../node/files.ts";
import { KING_BUCKET_CHOICES } from "../train/trainer/layout.ts";
import { RUN_LENGTH } from "../train/trainer/runs.ts";
import { DEFAULT_SETTINGS } from "../train/trainer/settings.ts";
import { Section } from "./config-section.ts";
import { parseConfigText } from "./config-text.ts";

const VERSION = 1;
const MAX_CONFIG_BYTES = 2 ** 20;
/** A match file holds about twice as many. */
const MAX_GAMES = 100_000;
/** Fewer leave too little to hold out, and can hardly be significant. */
const MIN_GAMES = 20;
const DEFAULT_LIMITS = { nodes: 5000 };
const STARTS = ["default", "random", HANDCRAFTED];
const LIMIT_NAMES = ["nodes", "depth", "movetime", "time", "increment", "byoyomi"] as const;

type Locate = (path: string) => string;

function limitsOf(section: Section): PlayLimits | undefined {
  const given = LIMIT_NAMES.map((name) => [name, section.whole(name, LIMIT_NAMES.indexOf(name) < 3 ? 1 : 0)] as const);
  const limits: PlayLimits = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  if (Object.keys(limits).length === 0) return undefined;
  withPlace(section.nameOf("").slice(0, -1), () => checkLimits(limits));
  return limits;
}

function readOpponent(section: Section) {
  return {
    name: section.text("name")?.trim() ?? "",
    /** Undefined for Tsubame itself. */
    command: section.text("command"),
    options: section.options("options"),
    limits: limitsOf(section),
    teaches: section.flag("teaches") ?? false,
  };
}

function readTraining(section: Section, locate: Locate, start: string) {
  return {
    shape: {
      model: section.choice("model", MODELS),
      width: section.whole("width", 64, MAX_WIDTH, 64),
      kingBuckets: section.choice("kingBuckets", KING_BUCKET_CHOICES),
    },
    window: section.whole("window", 1, 1000) ?? 4,
    data: (section.texts("data") ?? []).map(locate),
    epochs: section.whole("epochs", 1, 100_000) ?? 30,
    batchSize: section.whole("batchSize", RUN_LENGTH, 65536, RUN_LENGTH) ?? 1024,
    rate: section.number("rate", 1e-9, 1),
    patience: section.whole("patience", 1, 1000) ?? 1,
    earlyStop: section.whole("earlyStop", 1, 1000) ?? 3,
    // A random network's scores say nothing, so at first only the results can teach.
    resultWeight: section.number("resultWeight", 0, 1) ?? (start === "random" ? 0.5 : DEFAULT_SETTINGS.resultWeight),
    scoreCap: section.whole("scoreCap", 1, 30000) ?? DEFAULT_SETTINGS.scoreCap,
  };
}

function readLeague(top: Section, path: string) {
  const locate: Locate = (file) => resolve(dirname(path), file);
  top.whole("version", 1, VERSION);
  const start = top.text("start") ?? "default";
  const play = top.section("play", (section) => ({
    games: section.whole("games", MIN_GAMES, MAX_GAMES) ?? 1000,
    limits: limitsOf(section) ?? DEFAULT_LIMITS,
    bookPlies: section.whole("bookPlies", 1, 100) ?? 16,
  }));
  const gauntlet = top.section("gauntlet", (section) => {
    const openings = section.text("openings");
    return {
      games: section.whole("games", MIN_GAMES, MAX_GAMES, 2) ?? 200,
      poolGames: section.whole("poolGames", 0, MAX_GAMES, 2) ?? 20,
      limits: limitsOf(section) ?? play.limits,
      openings: openings && locate(openings),
    };
  });
  return {
    folder: locate(top.text("folder") ?? `${parse(path).name}.league`),
    /** One of STARTS, or a path. */
    start: STARTS.includes(start) ? start : locate(start),
    generations: top.whole("generations", 0, 10_000) ?? 10,
    seed: top.whole("seed", 0) ?? 1,
    rules: {
      enteringKing: top.choice("enteringKingRule", ENTERING_KING_RULES) ?? MATCH_RULES.enteringKing,
      maxMoves: top.whole("maxMoves", 120, MAX_GAME_PLIES) ?? MATCH_RULES.maxMoves,
    },
    winScore: top.whole("winScore", 0, 30000) ?? 3000,
    options: top.options("options"),
    opponents: top.sections("opponents", readOpponent),
    play,
    train: top.section("train", (section) => readTraining(section, locate, start)),
    gauntlet,
    sweep: top.section("sweep", (section) => {
      const { min, max } = OPTIONS.enteringKingThreshold;
      return {
        thresholds: [...new Set(section.wholes("thresholds", min, max))].sort((a, b) => a - b),
        games: section.whole("games", 2, MAX_GAMES, 2) ?? 40,
        opponent: section.text("opponent") ?? "generation 0",
        limits: limitsOf(section) ?? gauntlet.limits,
      };
    }),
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
    if (isObject(value) && typeof value.version === "number" && value.version > VERSION)
      throw new InputError(`it has version ${value.version}, and this Tsubame reads up to ${VERSION}: update it`);
    const config = Section.read(value, "", (top) => readLeague(top, path));
    checkTogether(config);
    return config;
  });
}
