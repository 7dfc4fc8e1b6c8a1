import { spawn } from "node:child_process";
import { once } from "node:events";
import { importCSA } from "tsshogi";
import { expect, onTestFinished, test } from "vitest";
import { BIN, scratchFolder, tsubame } from "../../support/process.js";
import { admit, listen, PASSWORD, startGame, startReferee } from "./server.js";
import { readRecords } from "./support.js";

const env = { ...process.env, CSA_PASSWORD: PASSWORD };

function argsFor({ port }, user, out) {
  return ["csa", "--host", "127.0.0.1", "--port", String(port), "--user", user, "--out", out, "--option", "USI_Hash=4"];
}

test("two clients play each other to the end, twice", async () => {
  const server = await startReferee();
  const folders = [scratchFolder(), scratchFolder()];
  const common = ["--games", "2", "--verbose"];
  const runs = await Promise.all([
    tsubame([...argsFor(server, "alice", folders[0]), ...common, "--option", "DepthLimit=5", "--send-scores"], { env }),
    tsubame([...argsFor(server, "bob", folders[1]), ...common, "--option", "DepthLimit=1", "--no-ponder"], {
      env: { ...env, CSA_PASSWORD: "" },
      input: `${PASSWORD}\r\n`,
    }),
  ]);
  const games = await Promise.all(server.games);
  expect(games).toHaveLength(2);
  for (const { reason } of games) expect(reason).toMatch(/^#(RESIGN|JISHOGI|SENNICHITE|MAX_MOVES)$/);
  runs.forEach(({ status, stdout, stderr, lines }, index) => {
    const records = readRecords(folders[index]);
    expect(status, stderr).toBe(0);
    expect(lines.at(-1)).toMatch(/^Games: /);
    expect(records.map((text) => importCSA(text).getUSI({ allMoves: true }))).toEqual(games.map(({ usi }) => usi));
    expect(stdout + stderr + records.join()).not.toContain(PASSWORD);
  });
  const comments = server.heard.filter((line) => line.includes(","));
  expect(comments.length).toBeGreaterThan(10);
  for (const line of comments) expect(line).toMatch(/^\+\d{4}[A-Z]{2},'\* -?\d+( [+-]\d{4}[A-Z]{2})*$/);
});

test.each([
  [["--option", "Threads=0"], /--option: Threads cannot be "0"/],
  [["--option", "EvalDir=no-such-folder"], /cannot find the network no-such-folder/],
  [["--keep-alive", "5"], /at least 30/],
  [["--host", "127.0.0.1:1"], /the port goes in --port/],
])("%j is refused before connecting", async (extra, message) => {
  const server = await listen(() => undefined);
  const run = await tsubame([...argsFor(server, "alice", scratchFolder()), ...extra], { env });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(server.sockets).toEqual([]);
});

test("there is no default host", async () => {
  const server = await listen(() => undefined);
  const run = await tsubame(["csa", "--port", String(server.port), "--user", "alice"], { env });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("Missing required argument: host") });
});

test.skipIf(process.platform === "win32")("a second Ctrl+C abandons the game and closes its record", async () => {
  const server = await listen(async (peer) => {
    await admit(peer);
    await startGame(peer, { turn: "-" });
    peer.send("+7776FU,T1");
    await peer.next(/^-/);
    child.kill("SIGINT");
  });
  const folder = scratchFolder();
  const child = spawn(process.execPath, [BIN, ...argsFor(server, "bob", folder), "--option", "DepthLimit=1"], { env });
  onTestFinished(() => void child.kill());
  child.stderr.on("data", (text) => String(text).includes("press Ctrl+C again") && child.kill("SIGINT"));
  expect((await once(child, "close"))[0]).toBe(1);
  expect(readRecords(folder)[0]).toContain("+7776FU\nT1\n%CHUDAN\n'broken off: interrupted\n");
});
