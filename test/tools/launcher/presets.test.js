import iconv from "iconv-lite";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OptionSet, spin } from "../../../src/engine/option-set.ts";
import { OPTIONS } from "../../../src/engine/options.ts";
import { JAPANESE_LABELS, labelLines } from "../../../src/tools/launcher/labels.ts";
import { applyGuiPresets, presetsTemplate } from "../../../src/tools/launcher/presets.ts";
import { ROOT, scratchFolder } from "../../support/process.js";

const VERSION_1 = readFileSync(join(ROOT, "test/fixtures/launcher/presets-v1.txt"), "utf8");

function apply(contents) {
  const path = join(scratchFolder(), "p.txt");
  if (contents !== undefined) writeFileSync(path, contents);
  const options = new OptionSet();
  options.add(Object.values(OPTIONS));
  const notices = applyGuiPresets(path, options).map((notice) => notice.replace(path, "p.txt"));
  const changed = options.all.filter((option) => options.defaultOf(option) !== option.default);
  return { notices, changed: Object.fromEntries(changed.map((option) => [option.name, options.defaultOf(option)])) };
}

test.each([
  ["UTF-8", VERSION_1],
  ["a BOM and CRLF", `\ufeff${VERSION_1.replaceAll("\n", "\r\n")}`],
  ["Shift_JIS", iconv.encode(VERSION_1, "shift_jis")],
  ["UTF-16", iconv.encode(VERSION_1, "utf-16")],
])("reads version 1 with %s", (_, contents) => {
  const changed = { Threads: 2, USI_Ponder: true, EnteringKingRule: "CSARule24", EvalDir: "評価関数" };
  expect(apply(contents)).toEqual({ notices: [], changed });
});

test.each([
  ["threads=4", { Threads: 4 }],
  ["Ｔｈｒｅａｄｓ\u3000＝\u3000４", { Threads: 4 }],
  ["Threads = 4 # all cores", { Threads: 4 }],
  ["＃ メモ\nThreads = 2\nThreads = '3'", { Threads: 3 }],
  ["USI_Hash = 1,024", { USI_Hash: 1024 }],
  ["DrawValueBlack = −50", { DrawValueBlack: -50 }],
  ["USI_Ponder = TRUE", { USI_Ponder: true }],
  ['EvalDir = "C:\\ｎｅｔ\\a=b#1"', { EvalDir: "C:\\ｎｅｔ\\a=b#1" }],
])("reads %j", (text, changed) => expect(apply(text)).toEqual({ notices: [], changed }));

test("names each bad line and applies the rest", () => {
  expect(apply("Threads = 0\nHash = 1\nMultiPV = 3\nUSI_Hash 8\nUSI_Hash = 1,5")).toEqual({
    changed: { MultiPV: 3 },
    notices: [
      expect.stringMatching(/^error: p.txt:1: Threads cannot be "0".*1 to 128/),
      'error: p.txt:2: unknown option "Hash"',
      'error: p.txt:4: "USI_Hash 8" is not of the form name = value',
      expect.stringContaining('p.txt:5: USI_Hash cannot be "1,5"'),
    ],
  });
});

test.each([
  ["a newer version", VERSION_1.replace("version 1", "version 2"), /version 2.*update it/],
  ["a missing file", undefined, /no such file/],
  ["a huge file", "#".repeat(2 ** 20 + 1), /limit of 1 MB/],
  ["a file of something else", "x\n".repeat(1000), /too many bad lines.*line 21/],
])("reports %s", (_, contents, message) => {
  expect(apply(contents)).toMatchObject({ notices: expect.arrayContaining([expect.stringMatching(message)]) });
  expect(apply(contents).changed).toEqual({});
});

test("warns of a default that ShogiHome would cut short", () => {
  expect(apply("EvalDir = my nets").notices).toEqual([expect.stringMatching(/^warning: .*space.*EvalDir/)]);
});

test("the template changes nothing, and is valid with a # taken off each line", () => {
  const template = presetsTemplate(Object.values(OPTIONS)).join("\n");
  expect(apply(template)).toEqual({ notices: [], changed: {} });
  const edited = template.replace(/^#(?= \w+ =)/gm, "").replace("Threads = 1", "Threads = 2");
  expect(apply(edited)).toEqual({ notices: [], changed: { Threads: 2 } });
});

test("labels fit the format of _ja.txt", () => {
  for (const label of JAPANESE_LABELS.values()) {
    expect(label).not.toMatch(/\s/);
    expect(iconv.decode(iconv.encode(label, "shift_jis"), "shift_jis")).toBe(label);
  }
});

test("an option without a label keeps its name", () => {
  const options = [spin("constructor", 1, 0, 2), OPTIONS.threads];
  expect(labelLines(options)).toEqual(["Threads スレッド数"]);
  expect(presetsTemplate(options)).toContain("# constructor = 1");
});
