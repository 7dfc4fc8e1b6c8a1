import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveEvaluation } from "../../src/node/evaluation.ts";
import { loadCore, nodePlatform } from "../../src/node/platform.ts";
import { Board } from "../../src/wasm/board.ts";
import { ROOT, scratchFolder, tsubame } from "../support/process.js";
import { startSession } from "../support/session.js";
import { randomSfnn, saveSfnn, sfnnOutput } from "../support/sfnn-file.js";
import { randomNetwork } from "../support/yaneuraou-file.js";

const NET = randomSfnn("ka2", 64, 8, 32, { stacks: 8 });
const RAW = sfnnOutput(NET, new Board(loadCore()).setGame("startpos").toSetup(), ["progress8"]);
const valueAt = (scale) => `eval = ${Math.trunc(RAW / scale)}`;

test("EvalDir finds the companions, and eval_options.txt wins over setoption, with notices", async () => {
  const folder = saveSfnn(NET, "Threads 64\nFV_SCALE 999\nFV_SCALE 24\nFV_SCALE 8\n");
  const { ask } = startSession();
  const lines = await ask(`EvalDir ${folder}`, "FV_SCALE 3", "isready", "eval");
  expect(lines.slice(2)).toEqual([
    expect.stringMatching(/line 2.*from 1 to 128/),
    expect.stringMatching(/eval_options\.txt: only .* not "Threads"/),
    expect.stringMatching(/loaded the SFNN_ka2_64_8_32_progress8 network/),
    expect.stringMatching(/sets FV_SCALE to 24, which is used in place of 3/),
    "readyok",
    valueAt(24),
  ]);
  expect(await ask("getoption Threads")).toEqual([expect.stringMatching(/ 1$/)]);
  expect((await ask(`EvalDir ${saveSfnn(NET)}`, "eval")).at(-1)).toBe(valueAt(3));
  expect((await ask("EvalShape SFNN_ka2_64_7_32_progress8", "isready"))[1]).toMatch(/loaded the SFNN_ka2_64_7_32/);
});

test.each([
  "FV_SCALE=24",
  "\ufefffv_scale 24\r\n\r\n",
  "option name FV_SCALE type spin default 24 min 1 max 128",
  "FV_SCALE\u3000２４",
  Buffer.from("\ufeffFV_SCALE = 24\r\n", "utf16le"),
])("eval_options.txt may say %j, and a flag wins over it", (text) => {
  const folder = saveSfnn(NET, text);
  expect([{}, { fvScale: 16 }].map((flags) => resolveEvaluation(folder, flags).fvScale)).toEqual([24, 16]);
});

test("a network too large for the memory is named, and the previous one goes on", async () => {
  const { ask, think } = startSession(nodePlatform(loadCore("threaded", 64)));
  await ask(`EvalDir ${saveSfnn(NET)}`, "isready");
  const large = saveSfnn(randomNetwork("HalfKP(Friend)", 256, 32, 32));
  const lines = await ask(`EvalDir ${large}`, "isready", "eval");
  expect(lines[1]).toMatch(/nn\.bin: \d+ MB of memory could not be allocated/);
  expect(lines.at(-1)).toBe(valueAt(16));
  expect((await think("position startpos", "go depth 4")).depth).toBe(4);
});

test("`lite` is the package's small network, unless the user has one of that name", async () => {
  expect(statSync(join(ROOT, "eval", "tsubame-lite.nnue")).size).toBeLessThan(700_000);
  const cwd = scratchFolder();
  const load = async () =>
    (await tsubame([], { cwd, input: "setoption name EvalDir value lite\nisready\nquit\n" })).stdout;
  expect(await load()).toMatch(/loaded .*256.*tsubame-lite\.nnue/);
  cpSync(saveSfnn(NET), join(cwd, "lite"), { recursive: true });
  expect(await load()).toMatch(/loaded the SFNN_ka2_64/);
});
