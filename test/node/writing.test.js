import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tryLock } from "../../src/node/lock.ts";
import { lockOutput, withOutput } from "../../src/node/output.ts";
import { replaceFile, withScratchFolder } from "../../src/node/safe-write.ts";
import { scratchFolder } from "../support/process.js";

const GREETING = { name: "a greeting", matches: (start) => start.includes("hello") };
const unixTest = test.skipIf(process.platform === "win32");

unixTest("a replaced file keeps its links and its mode", () => {
  const folder = scratchFolder();
  const [file, link] = [join(folder, "file"), join(folder, "link")];
  fs.writeFileSync(file, "old", { mode: 0o600 });
  fs.symlinkSync("file", link);
  replaceFile(link, "new");
  expect([fs.readlinkSync(link), fs.readFileSync(file, "utf8"), fs.statSync(file).mode & 0o777]).toEqual([
    "file",
    "new",
    0o600,
  ]);
});

test("a write that fails leaves the old file, and clears what a killed run left", async () => {
  const folder = scratchFolder();
  const file = join(folder, "file");
  for (const path of [file, `${file}.tsubame-tmp`]) fs.writeFileSync(path, "old");
  fs.mkdirSync(join(`${file}.tsubame-scratch`, "pile"), { recursive: true });
  function* chunks() {
    yield "half";
    throw new Error("no more");
  }
  await expect(withScratchFolder(file, async () => replaceFile(file, chunks()))).rejects.toThrow("no more");
  expect([fs.readdirSync(folder), fs.readFileSync(file, "utf8")]).toEqual([["file"], "old"]);
});

test("an output replaces only its own kind, or an empty file", async () => {
  const file = join(scratchFolder(), "file");
  const greet = () => withOutput(file, GREETING, () => replaceFile(file, "hello"));
  for (const old of ["", "hello there"]) {
    fs.writeFileSync(file, old);
    await greet();
    expect(fs.readFileSync(file, "utf8")).toBe("hello");
  }
  fs.writeFileSync(file, "a novel");
  await expect(greet()).rejects.toThrow(/file exists and is not a greeting/);
  expect(fs.readFileSync(file, "utf8")).toBe("a novel");
});

unixTest("a lock holds for every path to a file, made or not, until it is released", async () => {
  const folder = scratchFolder();
  fs.symlinkSync("file", join(folder, "link"));
  const release = await lockOutput(join(folder, "file"));
  await expect(lockOutput(join(folder, "link"))).rejects.toThrow(/another run is writing/);
  (await lockOutput(join(folder, "other")))();
  release();
  (await lockOutput(join(folder, "link")))();
});

unixTest("so does the lock of systems without abstract sockets", async () => {
  const path = join(scratchFolder(), "file");
  const release = await tryLock(path, "darwin");
  expect(await tryLock(path.toUpperCase(), "darwin")).toBeUndefined();
  release();
  (await tryLock(path, "darwin"))();
});
