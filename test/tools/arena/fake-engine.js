// A USI engine that shuffles its king, or misbehaves as its first argument says. With FAKE_LOG set, it logs what it hears.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [behaviour = "shuffle"] = process.argv.slice(2);
const log = (text) => process.env.FAKE_LOG && appendFileSync(process.env.FAKE_LOG, `${behaviour} ${text}\n`);
const say = (...lines) => process.stdout.write(`${lines.join("\r\n")}\r\n`);
const SHUFFLE = ["5i5h", "5a5b", "5h5i", "5b5a"];
const stayAlive = () => setTimeout(() => process.exit(), 120_000);
let plies = 0;

function flood(stream, text) {
  stream.write(text.repeat(2 ** 20 / text.length), (error) => error || flood(stream, text));
}

const ON_GO = {
  shuffle: () => say("info depth 1 score cp 7 nodes 1", `bestmove ${SHUFFLE[plies % 4]}`),
  // Answers only when it is told to stop.
  dreamer: () => undefined,
  resign: () => say("bestmove resign"),
  illegal: () => say("bestmove 5e5d"),
  crash: () => process.stderr.write("Error: out of pawns\n", () => process.exit(3)),
  hang: () => undefined,
  flood: () => flood(process.stdout, `info string ${"x".repeat(1011)}\n`),
  "endless-line": () => flood(process.stdout, "x"),
  "flood-errors": () => flood(process.stderr, "x"),
  // Ignores quit, the end of input and polite signals, and has a child of its own.
  stubborn() {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
    const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { stdio: "ignore" });
    stayAlive();
    log(`pid ${child.pid}`);
    log("stuck");
  },
};

log(`pid ${process.pid}`);
createInterface({ input: process.stdin }).on("line", (line) => {
  log(line);
  const [command] = line.split(" ");
  if (command === "usi") {
    say(
      `id name ${behaviour}`,
      "option name Threads type spin default 4 min 1 max 8",
      "option name USI_OwnBook type check default true",
      "option name MaxMovesToDraw type spin default 0 min 0 max 100000",
      "option name EnteringKingRule type combo default TryRule var CSARule27 var TryRule",
      "option name Skill Level type spin default 10 min 0 max 20",
      "usiok",
    );
  }
  if (command === "isready") say("readyok");
  if (command === "position") plies = line.split(" moves ")[1]?.split(" ").length ?? 0;
  if (command === "go") ON_GO[behaviour]();
  if (command === "stop" && behaviour === "dreamer") ON_GO.shuffle();
  if (command === "quit" && behaviour !== "stubborn") process.exit(0);
});
