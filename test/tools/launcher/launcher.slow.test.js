import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../../src/base/encoding.ts";
import { launcherScript } from "../../../src/tools/launcher/script.ts";
import { BIN, run, scratchFolder, tsubame } from "../../support/process.js";

const AWKWARD = "将棋 エンジン's $HOME `x` (a&b) \\ 100%";

function startAsGui(launcher, input, PATH = "/nonexistent") {
  return run(launcher, [], { input, cwd: scratchFolder(), env: { PATH } });
}

describe.skipIf(process.platform === "win32")("tsubame launcher", () => {
  test("writes an engine that starts from anywhere, and keeps the presets", async () => {
    const folder = join(scratchFolder(), AWKWARD);
    const launcher = join(folder, "tsubame-usi");
    const presets = join(folder, "tsubame-usi_options.txt");
    expect(await tsubame(["launcher", folder])).toMatchObject({ status: 0, stderr: "" });
    expect(decodeText(readFileSync(join(folder, "tsubame-usi_ja.txt")))).toContain("Threads スレッド数\r\n");

    appendFileSync(presets, "USI_Hash = 8\nThreads = many\nWriteDebugLog = io.log\n");
    const edited = readFileSync(presets, "utf8");
    const again = await tsubame(["launcher"], { cwd: folder });
    expect(again.stdout).toContain("presets are kept");
    expect(again.stderr).toContain('Threads cannot be "many"');
    expect(readFileSync(presets, "utf8")).toBe(edited);

    const { lines, status, stderr } = await startAsGui(launcher, "usi\nisready\nposition startpos\ngo depth 2\n");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(lines[0]).toMatch(/^info string error: tsubame-usi_options.txt:\d+: Threads cannot be "many"/);
    expect(lines).toContainEqual(expect.stringMatching(/^option name USI_Hash type spin default 8 /));
    expect(lines.at(-1)).toMatch(/^bestmove \d/);
    expect(readFileSync(join(folder, "io.log"), "utf8")).toContain("bestmove");

    const link = join(scratchFolder(), "link");
    symlinkSync(launcher, link);
    expect((await startAsGui(link, "usi\n")).stdout).toContain("USI_Hash type spin default 8 ");
    rmSync(presets);
    expect((await startAsGui(launcher, "usi\n")).lines.at(-1)).toBe("usiok");
  });

  test("quotes the paths of Node.js and Tsubame, and copes when they move", async () => {
    const folder = scratchFolder();
    const [node, entry, launcher] = [`node ${AWKWARD}`, `${AWKWARD}.js`, "launch"].map((name) => join(folder, name));
    symlinkSync(process.execPath, node);
    symlinkSync(BIN, entry);
    writeFileSync(launcher, launcherScript("linux", { node, entry, folder }), { mode: 0o755 });
    expect((await startAsGui(launcher, "usi\n")).lines.at(-1)).toBe("usiok");
    rmSync(node);
    expect((await startAsGui(launcher, "usi\n", dirname(process.execPath))).lines.at(-1)).toBe("usiok");
    rmSync(entry);
    expect(await startAsGui(launcher, "usi\n")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("has moved"),
    });
  });

  test("leaves someone else's file alone", async () => {
    const folder = scratchFolder();
    const file = join(folder, "tsubame-usi");
    writeFileSync(file, "mine");
    expect((await tsubame(["launcher", folder])).stderr).toContain("is not a launcher");
    expect(await tsubame(["launcher", file])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not a folder"),
    });
    expect(readFileSync(file, "utf8")).toBe("mine");
  });
});
