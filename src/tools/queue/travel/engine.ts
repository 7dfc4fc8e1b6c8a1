// An engine travels as a name, never as a command line, and its networks as hashes.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import * as v from "valibot";
import { LONGEST_TIME_MS } from "../../../base/duration.ts";
import { InputError } from "../../../base/errors.ts";
import { packagePath } from "../../../node/paths.ts";
import type { Build } from "../../../node/platform.ts";
import { namesNetworkFile } from "../../../wasm/network/load.ts";
import { type EngineSpec, type PlayLimits, splitCommand } from "../../arena/engine-spec.ts";
import { dictionaryOf, oneOf, record, text, whole } from "../../kit/shape.ts";
import { HASH, type NameNetwork } from "./travel.ts";

const BUILDS = ["threaded", "single", "tuning"] as const satisfies Build[];

export const TIME = v.optional(whole(0, LONGEST_TIME_MS));
export const NETWORK_OPTION = /EvalDir$/i;

export interface PackedEngine {
  /** In the results. */
  name: string;
  /** Set for the worker's own Tsubame. */
  build?: Build | undefined;
  /** For any other engine, its name in the worker's configuration. */
  knownAs?: string | undefined;
  options: Record<string, string>;
  /** The options that name a network, with its hash. */
  networks: Record<string, string>;
  limits: PlayLimits;
}

export const PACKED_ENGINE = record<PackedEngine>({
  name: text(),
  build: v.optional(oneOf(BUILDS)),
  knownAs: v.optional(text()),
  options: dictionaryOf(text()),
  networks: dictionaryOf(HASH),
  limits: record<PlayLimits>({
    time: TIME,
    increment: TIME,
    byoyomi: TIME,
    movetime: TIME,
    nodes: v.optional(whole()),
    depth: v.optional(whole()),
  }),
});

function isOwnScript(word: string): boolean {
  const folders = /[/\\]/.test(word) ? [] : (process.env.PATH ?? "").split(delimiter);
  const found = [...folders.map((folder) => join(folder, word)), word].find((path) => existsSync(path));
  return found !== undefined && realpathSync(found) === realpathSync(packagePath("bin", "tsubame.js"));
}

/** Undefined unless the command starts this very installation, and in no other way than a worker would. */
function findOwnBuild(command: string): Build | undefined {
  const words = existsSync(command) ? [command] : splitCommand(command);
  const [script = "", ...rest] = /^node(js|\.exe)?$/i.test(basename(words[0]!)) ? words.slice(1) : words;
  const match = /^(?:usi(?: --build[ =](\w+))?)?$/.exec(rest.join(" "));
  return match && isOwnScript(script) ? BUILDS.find((build) => build === (match[1] ?? "threaded")) : undefined;
}

const ownBuilds = new Map<string, Build | undefined>();

/** Another engine's EvalDir may hold files of any kind; those stay behind, and the worker names its own. */
function namesNetwork(value: string, isOwn: boolean): boolean {
  if (!namesNetworkFile(value)) return false;
  return isOwn || existsSync(join(value, "nn.bin")) || (existsSync(value) && statSync(value).isFile());
}

export function packEngine(spec: EngineSpec, nameNetwork: NameNetwork): PackedEngine {
  const { name, knownAs = name, command, limits } = spec;
  if (spec.folder !== undefined)
    throw new InputError("--dir does not go with --queue: a worker runs its engines in its own folder");
  if (!ownBuilds.has(command)) ownBuilds.set(command, findOwnBuild(command));
  const build = ownBuilds.get(command);
  const packed: PackedEngine = { name, ...(build ? { build } : { knownAs }), options: {}, networks: {}, limits };
  for (const [option, value] of Object.entries(spec.options)) {
    if (NETWORK_OPTION.test(option) && namesNetwork(value, build !== undefined))
      packed.networks[option] = nameNetwork(value);
    else packed.options[option] = value;
  }
  return packed;
}
