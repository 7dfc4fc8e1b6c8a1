import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { ROOT } from "../support/process.js";

const eslint = new ESLint({ cwd: ROOT });

test.each([
  ["src/engine/a.ts", 'import "../wasm/board.ts";', undefined],
  ["src/wasm/a.ts", 'import type {} from "../engine/engine.ts";', "src/wasm/ may not import src/engine/engine.ts"],
  ["src/wasm/a.ts", 'export type A = import("../engine/engine.ts").Engine;', "may not import"],
  ["src/tools/match/a.ts", 'await import("../queue/link.ts");', "may not import"],
  ["src/review/report/a.ts", 'export * from "../../library/shared/types.ts";', "may not import"],
  ["src/records/a.ts", 'import "node:fs";', "must run without Node"],
  ["src/library/browser/a.ts", 'import "../../node/files.ts";', "may not import"],
  ["src/tools/new/a.ts", 'import "../kit/job.ts";', "has no place"],
  ["web/model/a.ts", 'import "../../src/records/game.ts";', undefined],
  ["web/model/a.ts", 'import "../text/language.ts";', "may not import"],
  ["web/engine/a.ts", 'import "../../src/engine/engine.ts";', "may not import"],
])("in %s, the linter judges %s", async (filePath, code, fault) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  const found = messages.filter(({ ruleId }) => ruleId === "local/layers").map(({ message }) => message);
  expect(found).toEqual(fault ? [expect.stringContaining(fault)] : []);
});
