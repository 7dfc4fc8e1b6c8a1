import { setFlagsFromString } from "node:v8";
import { InputError } from "../core/errors.ts";
import { precompile } from "../node/modules.ts";

// V8 would start in its baseline compiler, and cannot replace a function while it runs: a search would stay slow.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");

const args = process.argv.slice(2);
try {
  // A GUI starts the engine without arguments, and should not wait for the command parser to load.
  if (args.length === 0) {
    const compiling = precompile("threaded");
    await (await import("./usi-process.ts")).runUsiProcess("threaded", undefined, compiling);
  } else await (await import("./dispatch.ts")).dispatch(args);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  process.stderr.write(`tsubame: ${error.message}\n`, () => process.exit(1));
}
