// The engines that a worker is willing to run, and the options that a job may set on them.
import { InputError, quote } from "../../../base/errors.ts";
import { BOOK_OPTIONS, BUILT_IN_BOOK, NO_BOOK } from "../../../engine/book/play/options.ts";
import { OPTIONS } from "../../../engine/options.ts";
import type { Build } from "../../../node/platform.ts";
import { namesNetworkFile } from "../../../wasm/network/load.ts";
import type { EngineSpec } from "../../arena/engine-spec.ts";
import { MATCH_RULES } from "../../arena/game.ts";
import { ownCommand } from "../../arena/own-engine.ts";
import { inspectEngine } from "../../arena/usi-engine.ts";
import type { DeclaredOption } from "../../arena/usi-replies.ts";
import { NETWORK_OPTION, type PackedEngine } from "./engine.ts";
import type { Site } from "./travel.ts";

/** From the worker's own configuration. */
export type LocalEngine = Omit<EngineSpec, "limits">;

interface Member extends Pick<LocalEngine, "command" | "options"> {
  /** By the name in lower case. */
  declared: Map<string, DeclaredOption>;
}

async function enrol({ command, options }: Pick<LocalEngine, "command" | "options">): Promise<Member> {
  const profile = await inspectEngine({ command, options }, MATCH_RULES);
  return { command, options, declared: new Map(profile.options.map((option) => [option.name.toLowerCase(), option])) };
}

/** Any text, even digits, may be a file's name to an option that takes text. */
function isHarmless(name: string, value: string, declared: DeclaredOption | undefined): boolean {
  if (declared?.type === "combo") return declared.choices.includes(value);
  const isPlain = declared ? ["spin", "check"].includes(declared.type) : ["USI_Hash", "USI_Ponder"].includes(name);
  return isPlain && /^(-?\d+|true|false)$/.test(value);
}

/** The values of Tsubame's text options that name no file. */
function isOwnKeyword(name: string, value: string): boolean {
  if (NETWORK_OPTION.test(name)) return !namesNetworkFile(value);
  if (name === OPTIONS.evalShape.name) return /^\w*$/.test(value);
  return name === BOOK_OPTIONS.file.name && (value === BUILT_IN_BOOK || value === NO_BOOK);
}

export class Roster {
  private readonly builds = new Map<Build, Promise<Member>>();

  private constructor(private readonly named: Map<string, Member>) {}

  /** Starts each engine once, so that a wrong command or option is named before any job is taken. */
  static async of(engines: readonly LocalEngine[]): Promise<Roster> {
    const named = new Map<string, Member>();
    for (const engine of engines) named.set(engine.name, await enrol(engine));
    return new Roster(named);
  }

  async specFor(packed: PackedEngine, site: Pick<Site, "fetchNetwork">): Promise<EngineSpec> {
    const { command, options: local, declared } = await this.memberFor(packed);
    const spell = (name: string): string => declared.get(name.toLowerCase())?.name ?? name;
    const options = new Map(Object.entries(local).map(([name, value]) => [spell(name), value]));
    const setLocally = new Set(options.keys());
    for (const [given, value] of Object.entries(packed.options)) {
      const name = spell(given);
      const option = declared.get(name.toLowerCase());
      if (isHarmless(name, value, option) || (packed.build && option && isOwnKeyword(name, value)))
        options.set(name, value);
      else if (!setLocally.has(name))
        throw new InputError(
          `option ${quote(name)} of ${quote(packed.name)} cannot be set to ${quote(value)} through the queue. ` +
            "An engine that needs a file is given to the worker with --engine and --option",
        );
    }
    for (const [name, hash] of Object.entries(packed.networks)) {
      if (!NETWORK_OPTION.test(name)) throw new InputError(`option ${quote(name)} does not take a network`);
      options.set(spell(name), await site.fetchNetwork(hash));
    }
    return { name: packed.name, command, options: Object.fromEntries(options), limits: packed.limits };
  }

  /** Jobs that arrive together share one start of the engine. A start that fails is tried again for a later job. */
  private ownBuild(build: Build): Promise<Member> {
    const member = this.builds.get(build) ?? enrol({ command: ownCommand("usi", "--build", build), options: {} });
    this.builds.set(build, member);
    member.catch(() => this.builds.delete(build));
    return member;
  }

  private async memberFor({ build, knownAs = "" }: PackedEngine): Promise<Member> {
    const member = build ? await this.ownBuild(build) : this.named.get(knownAs);
    if (member) return member;
    throw new InputError(
      `it has no engine named ${quote(knownAs)}. Start it with --engine ${quote(`${knownAs}=COMMAND`, 200)}`,
    );
  }
}
