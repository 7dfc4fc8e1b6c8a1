// Options, networks and books as typed calls set them: wholly, or not at all.
import { InputError } from "../core/errors.ts";
import type { Engine } from "../engine/engine.ts";
import type { OptionSet } from "../engine/option-set.ts";
import { OPTIONS } from "../engine/options.ts";
import { checkObject, refuse } from "./checks.ts";
import type { Settings, Source } from "./messages.ts";
import type { OptionValues } from "./types.ts";

const ERROR_NOTICE = /^error: /;

/** Files that exist only in memory, by the name that an option gives them. */
export type MemoryFiles = Map<string, Uint8Array>;

/** Returns the function that takes the change back. If a name or a value is bad, nothing changes. */
export function changeOptions(options: OptionSet, values: OptionValues): () => void {
  checkObject("options", values);
  const before = Object.keys(values).map((name) => [name, options.get(options.require(name))] as const);
  const undo = (): void => before.forEach(([name, value]) => options.set(name, value));
  try {
    for (const [name, value] of Object.entries(values)) {
      if (!["string", "number", "boolean"].includes(typeof value)) refuse(name, "a string, number or boolean", value);
      options.set(name, value);
    }
  } catch (error) {
    undo();
    throw error;
  }
  return undo;
}

/** Under USI, a file that cannot be loaded is a notice and the engine plays on. A typed call rejects instead. */
async function prepareOrThrow(engine: Engine): Promise<void> {
  const { onNotice } = engine;
  const notices: string[] = [];
  engine.onNotice = (text) => notices.push(text);
  try {
    await engine.prepare(false);
  } finally {
    engine.onNotice = onNotice;
  }
  const error = notices.find((text) => ERROR_NOTICE.test(text));
  if (error) throw new InputError(error.replace(ERROR_NOTICE, ""));
  notices.forEach((text) => onNotice(text));
}

export class Configurator {
  private fileCount = 0;

  constructor(
    private readonly engine: Engine,
    private readonly files: MemoryFiles,
  ) {}

  async apply({ options = {}, network }: Settings): Promise<void> {
    const { engine } = this;
    checkObject("options", options);
    try {
      const undo = changeOptions(engine.options, {
        ...options,
        ...(network && { [OPTIONS.evalDir.name]: this.nameOf(network) }),
      });
      await prepareOrThrow(engine).catch((error: unknown) => {
        undo();
        throw error;
      });
    } finally {
      const inUse = engine.options.all.map((option) => engine.options.get(option));
      for (const name of this.files.keys()) if (!inUse.includes(name)) this.files.delete(name);
    }
  }

  private nameOf(source: Source): string {
    if (typeof source === "string") return source;
    const name = `bytes#${++this.fileCount}`;
    this.files.set(name, source);
    return name;
  }
}
