// Options, networks and books as typed calls set them: wholly, or not at all.
import type { Engine } from "../../engine/engine.ts";
import type { OptionSet } from "../../engine/option-set.ts";
import { OPTIONS } from "../../engine/options.ts";
import { BOOK_OPTIONS } from "../../usi/book-extension.ts";
import { checkObject, refuse } from "./checks.ts";
import type { Folder, Settings, Source } from "./messages.ts";
import type { OptionValues } from "./types.ts";

/** Smaller than on the command line: every page of the table is written at start-up, perhaps on a phone. */
export const HASH_MEGABYTES = 16;

/** Files that exist only in memory, by the name that an option gives them. A text is a link to a URL or a path. */
export type MemoryFiles = Map<string, Source>;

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
function prepareOrThrow(engine: Engine): Promise<void> {
  return engine.prepareOrThrow(["networkFailed", "bookFailed"]);
}

export class Configurator {
  private fileCount = 0;

  constructor(
    private readonly engine: Engine,
    private readonly files: MemoryFiles,
  ) {}

  async start(settings: Settings): Promise<void> {
    this.engine.options.preset(OPTIONS.hash.name, HASH_MEGABYTES);
    this.change(settings);
    await prepareOrThrow(this.engine);
  }

  async apply(settings: Settings): Promise<void> {
    const { engine } = this;
    try {
      const undo = this.change(settings);
      await prepareOrThrow(engine).catch(async (error: unknown) => {
        undo();
        // Otherwise the engine would not try the same file a second time.
        await engine.prepare(false);
        throw error;
      });
    } finally {
      const inUse = engine.options.all.map((option) => engine.options.get(option));
      for (const name of this.files.keys()) if (!inUse.includes(name.split("/")[0]!)) this.files.delete(name);
    }
  }

  private change({ options = {}, network, book }: Settings): () => void {
    checkObject("options", options);
    return changeOptions(this.engine.options, {
      ...options,
      ...(network && { [OPTIONS.evalDir.name]: this.nameOf(network) }),
      ...(book && { [BOOK_OPTIONS.file.name]: this.nameOf(book) }),
    });
  }

  private nameOf(source: Source | Folder): string {
    if (typeof source === "string") return source;
    const name = `bytes#${++this.fileCount}`;
    if (source instanceof Map) source.forEach((file, fileName) => this.files.set(`${name}/${fileName}`, file));
    else this.files.set(name, source);
    return name;
  }
}
