import { InputError } from "../../base/errors.ts";
import { Engine } from "../../engine/engine.ts";
import { nodePlatform } from "../../node/platform.ts";
import { outliveStandardOutput } from "../../node/terminal.ts";
import { CsaClient, DEFAULT_RETRIES } from "../../tools/csa/client.ts";
import { DEFAULT_MARGIN_MS, type EngineChoices, setUpEngine } from "../../tools/csa/engine-setup.ts";
import { readPassword } from "../../tools/csa/password.ts";
import { OwnPlayer, type Player } from "../../tools/csa/player.ts";
import { UsiPlayer } from "../../tools/csa/usi-player.ts";
import { defineCommand, print, warn } from "../command.ts";
import { usiExtensions } from "../extensions.ts";
import { checkOtherEngine, OTHER_ENGINE_FLAGS } from "../flags/engine.ts";
import { duration, oneText, wholeNumber } from "../flags/values.ts";

/** Servers may treat more frequent keep-alives as a foul. */
const LEAST_KEEP_ALIVE_MS = 30_000;
const SECONDS = { bare: "s", max: 86_400_000 } as const;

function complain(line: string): void {
  warn(`tsubame: ${line}`);
}

async function openPlayer(
  choices: EngineChoices,
  { engine: command, dir }: { engine?: string | undefined; dir?: string | undefined },
): Promise<{ player: Player; close(): unknown }> {
  if (command !== undefined) {
    const { ponder: ponders = true, marginMs = DEFAULT_MARGIN_MS, assignments } = choices;
    const { spec } = await checkOtherEngine(command, { dir, option: assignments });
    const player = new UsiPlayer(spec, { ponders, marginMs, warn: complain });
    return { player, close: () => player.close() };
  }
  const engine = new Engine(nodePlatform(), usiExtensions());
  await setUpEngine(engine, choices, complain).catch((error: unknown) => {
    engine.close();
    throw error;
  });
  return { player: new OwnPlayer(engine), close: () => engine.close() };
}

async function playUntilDone(client: CsaClient): Promise<void> {
  process.once("SIGTERM", () => client.abort());
  process.once("SIGINT", () => {
    process.once("SIGINT", () => client.abort());
    if (client.leave()) complain("leaving after this game; press Ctrl+C again to abandon it");
  });
  try {
    await client.run();
  } finally {
    const counts = Object.entries(client.tally).filter(([, count]) => count > 0);
    if (counts.length > 0) print(`Games: ${counts.map(([result, count]) => `${count} ${result}`).join(", ")}`);
  }
  if (client.tally.broken > 0 || client.hasLostRecord) process.exitCode = 1;
}

export default defineCommand({
  command: "csa",
  describe: "Play on a CSA server",
  builder: (parser) =>
    parser
      .options({
        host: { ...oneText("The server's name or address"), demandOption: true },
        port: { ...wholeNumber("--port", "The server's port", 1, 65535), default: 4081 },
        user: { ...oneText("The name to log in with"), demandOption: true },
        games: { ...wholeNumber("--games", "How many games to play; 0 for no end", 0), default: 1 },
        out: { ...oneText("The folder for the records"), default: "." },
        option: { describe: "An engine option, as Name=value; may be repeated", type: "string", array: true, nargs: 1 },
        presets: { ...oneText("A file of Tsubame's options, as `name = value` lines"), conflicts: "engine" },
        ...OTHER_ENGINE_FLAGS,
        ponder: { describe: "Think on the opponent's time, unless --no-ponder is given", type: "boolean" },
        margin: duration("--margin", `Time to keep clear of a loss on time (${DEFAULT_MARGIN_MS}ms)`, { max: 10_000 }),
        "send-scores": { describe: "Send the score and line with each move, as floodgate takes them", type: "boolean" },
        retries: wholeNumber("--retries", `Failures in a row to retry (${DEFAULT_RETRIES} once logged in, else 0)`, 0),
        timeout: {
          ...duration("--timeout", "Time to wait for an answer that is due", { ...SECONDS, min: 1 }),
          default: "30s",
        },
        "keep-alive": {
          ...duration("--keep-alive", "Time between keep-alives; 0 for none", SECONDS),
          default: "40s",
        },
        verbose: { describe: "Show the lines sent and received, without the password", type: "boolean" },
      })
      .epilogue("The password comes from the environment variable CSA_PASSWORD, or else from a prompt."),
  async handler(args) {
    const { host, port, user, games, retries, keepAlive } = args;
    // Node would take an empty host for this machine.
    if (!/^[^\s/]+$/.test(host) || /^[^:]*:\d+$/.test(host))
      throw new InputError("--host takes a name or an address alone; the port goes in --port");
    if (keepAlive > 0 && keepAlive < LEAST_KEEP_ALIVE_MS)
      throw new InputError(`--keep-alive must be 0, or at least ${LEAST_KEEP_ALIVE_MS / 1000}s`);
    outliveStandardOutput();
    const { presets, ponder, option: assignments = [], margin: marginMs } = args;
    const { player, close } = await openPlayer({ presets, ponder, assignments, marginMs }, args);
    try {
      const client = new CsaClient(player, {
        host,
        port,
        user,
        password: await readPassword(user),
        games,
        retries,
        folder: args.out || ".",
        timeoutMs: args.timeout,
        keepAliveMs: keepAlive,
        firstPauseMs: 1000,
        sendsScores: args.sendScores ?? false,
        tracesProtocol: args.verbose ?? false,
        log: print,
        warn: complain,
      });
      await playUntilDone(client);
    } finally {
      await close();
    }
  },
});
