import { splitLines } from "../node/line-splitter.ts";
import { type Build, loadCore, nodePlatform, startWorkerEarly } from "../node/platform.ts";
import { MAX_LINE_LENGTH, UsiSession } from "../usi/session.ts";
import { usiExtensions } from "./extensions.ts";

/** Speaks USI on standard input and output until `quit` or the end of input. `configure` runs before the first command. */
export async function runUsiProcess(
  build: Build = "threaded",
  configure?: (session: UsiSession) => void,
  compiling?: Promise<void>,
): Promise<void> {
  // Nobody is left to answer to.
  process.stdout.on("error", () => process.exit(0));
  if (build !== "single") startWorkerEarly();
  await compiling;
  const write = (line: string): void => void process.stdout.write(`${line}\n`);
  const session = new UsiSession(nodePlatform(loadCore(build)), write, usiExtensions());
  configure?.(session);

  const feed = splitLines(MAX_LINE_LENGTH, (line) => session.receive(line));
  const finish = (): void => {
    feed("\n");
    session.endInput();
  };
  process.stdin.setEncoding("utf8").on("data", feed).on("end", finish).on("error", finish);
  await session.closed;
  process.stdin.destroy();
}
