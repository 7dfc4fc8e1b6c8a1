import { toNotice } from "../base/notice.ts";
import { splitLines } from "../node/line-splitter.ts";
import { precompile } from "../node/modules.ts";
import { type Build, loadCore, nodePlatform, startWorkerEarly } from "../node/platform.ts";
import { MAX_LINE_LENGTH, UsiSession } from "../usi/session.ts";
import { usiExtensions } from "./extensions.ts";

/** Speaks USI on standard input and output until `quit` or the end of input. `presets` is a file of defaults for options. */
export async function runUsiProcess(build: Build, presets?: string): Promise<void> {
  // Nobody is left to answer to.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 1));
  if (build !== "single") startWorkerEarly();
  await precompile(build);
  const write = (line: string): void => void process.stdout.write(`${line}\n`);
  const session = new UsiSession(nodePlatform(loadCore(build)), write, usiExtensions());
  if (presets !== undefined) {
    const { engine } = session;
    const { applyGuiPresets } = await import("../tools/launcher/presets.ts");
    // No GUI reads standard error, and one bad line must not cost the user the engine.
    for (const notice of applyGuiPresets(presets, engine.options)) engine.onNotice(toNotice(notice));
  }

  const feed = splitLines(MAX_LINE_LENGTH, (line) => session.receive(line));
  const finish = (): void => {
    feed("\n");
    session.endInput();
  };
  process.stdin.setEncoding("utf8").on("data", feed).on("end", finish).on("error", finish);
  await session.closed;
  process.stdin.destroy();
}
