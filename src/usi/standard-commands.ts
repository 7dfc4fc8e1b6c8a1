import { InputError, messageOf, withPlace } from "../base/errors.ts";
import { RESIGN } from "../shogi/move.ts";
import { OPTIONS } from "../engine/options.ts";
import type { Progress } from "../engine/result.ts";
import { VERSION } from "../base/version.ts";
import type { CommandHandler } from "./command.ts";
import { formatBestMove, formatOption, formatProgress } from "./format.ts";
import { goMate } from "./go-mate.ts";
import { parseLimits } from "./parse-go.ts";

export const ENGINE_NAME = `Tsubame ${VERSION}`;
export const ENGINE_AUTHOR = "the Tsubame developers";

const usi: CommandHandler = (_command, { engine, send }) => {
  send(`id name ${ENGINE_NAME}`);
  send(`id author ${ENGINE_AUTHOR}`);
  for (const option of engine.options.all) send(formatOption(option, engine.options.defaultOf(option)));
  send("usiok");
};

const setoption: CommandHandler = ({ rest }, { engine }) => {
  const [, name, value = ""] = /^name\s+(\S+)(?:\s+value(?:\s(.*))?)?$/s.exec(rest) ?? [];
  if (name !== undefined) return engine.options.set(name, value);
  // A name with spaces is unknown, and saying so helps more than the syntax would.
  if (/^name\s/.test(rest))
    engine.options.require(
      rest
        .slice(4)
        .split(/\svalue\b/)[0]!
        .trim(),
    );
  throw new InputError("setoption needs the form: setoption name N value V");
};

const go: CommandHandler = async ({ args, receivedAt }, { engine, send, notify }) => {
  const limits = parseLimits(args, (fault) => notify(`error: go: ${fault}`));
  let shown = "";
  const onProgress = (progress: Progress): void => {
    // A search that ends on a whole iteration has already shown its last lines.
    const news = JSON.stringify([progress.lines, progress.nodes]);
    if (news === shown) return;
    shown = news;
    formatProgress(progress, progress.lines.length > 1 || engine.options.get(OPTIONS.multiPv) > 1).forEach(send);
  };
  try {
    send(formatBestMove(await engine.go(limits, onProgress, receivedAt)));
  } catch (error) {
    notify(`error: ${messageOf(error)}`);
    send(formatBestMove({ bestMove: RESIGN }));
  }
};

/** The commands of the protocol that take their turn. Those that act during a search are the session's. */
export const STANDARD_COMMANDS: Record<string, CommandHandler> = {
  usi,
  setoption,
  go,
  usinewgame: (_command, { engine }) => engine.newGame(),
  position: ({ rest }, { engine }) => withPlace("position rejected", () => engine.setPosition(rest)),
  "go mate": goMate,
};
