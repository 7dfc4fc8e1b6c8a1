import { InputError } from "../base/errors.ts";
import { precompile } from "../node/modules.ts";
import { optimiseWasmAtOnce } from "../node/v8-flags.ts";

optimiseWasmAtOnce();

const args = process.argv.slice(2);
const isFromLauncher = args.length === 3 && /^usi --presets [^-]/.test(args.join(" "));
try {
  // A GUI starts the engine in one of these two ways, and should not wait for the command parser to load.
  if (args.length === 0 || isFromLauncher) {
    void precompile("threaded");
    await (await import("./usi-process.ts")).runUsiProcess("threaded", args[2]);
  } else await (await import("./dispatch.ts")).dispatch(args);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  (await import("../node/terminal.ts")).warn(`tsubame: ${error.message}`, () => process.exit(1));
}
