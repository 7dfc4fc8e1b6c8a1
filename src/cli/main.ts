import { setFlagsFromString } from "node:v8";
import { InputError } from "../core/errors.ts";
import { precompile } from "../node/modules.ts";

// V8 would start in its baseline compiler, and cannot replace a function while it runs: a search would stay slow.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");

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
  process.stderr.write(`tsubame: ${error.message}\n`, () => process.exit(1));
}
