// What the files in commands/ are written with.
import type { ArgumentsCamelCase, Argv, CommandModule } from "yargs";

export { print, warn } from "../node/terminal.ts";

interface CommandSpec<Args> {
  command: string;
  describe: string;
  builder(parser: Argv): Argv<Args>;
  handler(args: ArgumentsCamelCase<Args>): void | Promise<void>;
}

/** Infers the handler's arguments from the builder. */
export function defineCommand<Args>(spec: CommandSpec<Args>): CommandModule<object, Args> {
  return spec;
}
