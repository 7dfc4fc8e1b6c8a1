import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import yargs, { type CommandModule } from "yargs";
import { InputError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { packagePath } from "../node/paths.ts";
import { onOutputFailure, print } from "../node/terminal.ts";

const COMMAND_FOLDER = packagePath("dist", "node", "commands");

async function loadCommand(name: string): Promise<CommandModule> {
  const url = pathToFileURL(`${COMMAND_FOLDER}/${name}.js`).href;
  return ((await import(url)) as { default: CommandModule }).default;
}

/** Each file in commands/ is the command of its name. Only the one that is called is loaded, or all for the help. */
export async function dispatch(args: string[]): Promise<void> {
  process.stdout.on("error", onOutputFailure);
  // Nothing is left to report it on, and the work matters more than its warnings.
  process.stderr.on("error", () => undefined);
  const names = readdirSync(COMMAND_FOLDER).map((file) => basename(file, ".js"));
  const called = names.filter((name) => name === args[0]);
  await yargs()
    .scriptName("tsubame")
    .usage("$0 [command]\n\nA shogi engine. With no arguments it speaks USI on standard input and output.")
    .command(await Promise.all((called.length > 0 ? called : names).map(loadCommand)))
    .demandCommand(1, "name a command")
    .recommendCommands()
    .strict()
    .detectLocale(false)
    .version(VERSION)
    .alias("help", "h")
    // As an ES module, yargs would wrap in the middle of words.
    .wrap(null)
    .fail((message: string | null, error: Error | undefined) => {
      // A queue's URL in the wrong place would be quoted with its password.
      const cause = message?.replace(/rediss?:\/\/.*/gi, "redis://…");
      throw error && error.name !== "YError"
        ? error
        : new InputError(`${cause}\nSee: tsubame ${[...called, "--help"].join(" ")}`);
    })
    .parseAsync(args, {}, (_error, _args, helpOrVersion) => void (helpOrVersion && print(helpOrVersion)));
}
