// The flags that describe engines. A value applies to every engine, or with `N:` before it to the Nth alone.
import { existsSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseDuration } from "../../base/duration.ts";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { DEFAULT_RULES, type Rules } from "../../shogi/rules.ts";
import type { Patience } from "../../tools/arena/clock.ts";
import { checkLimits, type EngineSpec, type PlayLimits } from "../../tools/arena/engine-spec.ts";
import { ownCommand } from "../../tools/arena/own-engine.ts";
import { type EngineProfile, inspectEngine } from "../../tools/arena/usi-engine.ts";
import { warn } from "../command.ts";
import { manyTexts, oneText, wholeNumber } from "./values.ts";

export const ENGINE_FLAGS = {
  engine: manyTexts("An engine's command line"),
  dir: manyTexts("An engine's working folder"),
  option: manyTexts("A USI option, as NAME=VALUE"),
  nodes: manyTexts("Nodes for each move"),
  depth: manyTexts("Depth for each move"),
  movetime: manyTexts("Time for each move: 100, 100ms or 0.1s"),
  time: manyTexts("Main time on the clock: 5000, 5s or 10m"),
  increment: manyTexts("Time added to the clock for each move"),
  byoyomi: manyTexts("Time for each move once the main time is spent"),
};

/** For a command that uses Tsubame in its own process unless it is given another engine. */
export const OTHER_ENGINE_FLAGS = {
  engine: oneText("The command line of a USI engine to use in place of Tsubame"),
  dir: { ...oneText("That engine's working folder"), implies: "engine" },
};

type EngineArgs = { [Flag in keyof typeof ENGINE_FLAGS | "name"]?: string[] | undefined } & Pick<Patience, "timeout">;

/** The values that apply to one engine, with its own last. */
function valuesFor(flag: string, given: string[] = [], engine: number, count: number): string[] {
  const parsed = given.map((text) => {
    const [, target, value] = /^(?:(\d+):)?(.*)$/s.exec(text)!;
    if (target !== undefined && (Number(target) < 1 || Number(target) > count))
      throw new InputError(`--${flag} ${quote(text)}: there is no engine ${target}`);
    return { target: Number(target ?? 0), value: value! };
  });
  return [0, engine + 1].flatMap((wanted) =>
    parsed.filter(({ target }) => target === wanted).map(({ value }) => value),
  );
}

function checkFolder(folder: string | undefined): string | undefined {
  if (folder === undefined || (existsSync(folder) && statSync(folder).isDirectory())) return folder;
  throw new InputError(`--dir ${quote(folder, 200)} is not a folder`);
}

function parseSetting(text: string): [string, string] {
  const at = text.indexOf("=");
  if (at < 1) throw new InputError(`--option must be NAME=VALUE, not ${quote(text)}`);
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

function specOf(args: EngineArgs, commands: string[], index: number): EngineSpec {
  const values = (flag: keyof typeof ENGINE_FLAGS): string[] => valuesFor(flag, args[flag], index, commands.length);
  const limits: PlayLimits = {};
  for (const flag of ["nodes", "depth", "movetime", "time", "increment", "byoyomi"] as const) {
    const given = values(flag).at(-1);
    if (given === undefined) continue;
    if (flag === "nodes" || flag === "depth") limits[flag] = wholeNumber(`--${flag}`, "").coerce(given);
    else limits[flag] = parseDuration(`--${flag}`, given, { min: flag === "movetime" ? 1 : 0 });
  }
  withPlace(`engine ${index + 1}`, () => checkLimits(limits));
  // Names without a number go to the engines in order.
  const names = args.name?.map((name, order) => (/^\d+:/.test(name) ? name : `${order + 1}:${name}`));
  const name = valuesFor("name", names, index, commands.length).at(-1) ?? "";
  const folder = checkFolder(values("dir").at(-1));
  const options = Object.fromEntries(values("option").map(parseSetting));
  return { name, command: commands[index]!, ...(folder !== undefined && { folder }), options, limits };
}

export type CheckedEngine = { spec: EngineSpec; profile: EngineProfile };

/** Starts each engine once, shows what it has to say, and gives it a name of its own. */
export async function checkEngines(args: EngineArgs, commands: string[], rules: Rules): Promise<CheckedEngine[]> {
  const engines: CheckedEngine[] = [];
  for (const spec of commands.map((_, index) => specOf(args, commands, index))) {
    const profile = await inspectEngine(spec, rules, args.timeout);
    engines.push({ spec: { ...spec, name: spec.name.trim() || profile.id || "engine" }, profile });
  }
  let names = engines.map(({ spec }) => spec.name);
  while (new Set(names).size < names.length)
    names = names.map((name, index, all) =>
      all.indexOf(name) === all.lastIndexOf(name) ? name : `${name} #${index + 1}`,
    );
  for (const [index, { spec, profile }] of engines.entries()) {
    spec.name = names[index]!;
    for (const notice of profile.notices) warn(`${spec.name}: ${notice.message}`);
  }
  return engines;
}

/** The engine of `--engine`, or else Tsubame with `ownArguments`. */
export async function checkOneEngine(args: EngineArgs, ownArguments: string[], rules: Rules): Promise<CheckedEngine> {
  const commands = args.engine ?? [ownCommand(...ownArguments)];
  if (commands.length > 1) throw new InputError("this command takes one --engine");
  return (await checkEngines(args, commands, rules))[0]!;
}

/** As many jobs as have the cores that they need. */
export function defaultConcurrency(specs: Pick<EngineSpec, "options">[]): number {
  const threads = specs.flatMap(({ options }) =>
    Object.entries(options).map(([name, value]) => (name.toLowerCase() === "threads" && Number(value)) || 1),
  );
  return Math.max(1, Math.floor(availableParallelism() / Math.max(1, ...threads)));
}

/** Starts it once, and shows what it has to say. */
export async function checkOtherEngine(
  command: string,
  { dir, option = [] }: { dir?: string | undefined; option?: string[] | undefined },
): Promise<CheckedEngine> {
  const options = Object.fromEntries(option.map(parseSetting));
  const given = { command, folder: checkFolder(dir), options, limits: {} };
  const profile = await inspectEngine(given, DEFAULT_RULES);
  const spec = { ...given, name: profile.id || "engine" };
  for (const notice of profile.notices) warn(`${spec.name}: ${notice.message}`);
  return { spec, profile };
}
