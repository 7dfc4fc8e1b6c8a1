import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratchFolder } from "../support/process.js";

async function npm(cwd, ...args) {
  const result = await run("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd,
    shell: process.platform === "win32",
  });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

async function expectToPlayWhenInstalled(source) {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await npm(project, "install", source);
  const command = join(project, "node_modules", ".bin", "tsubame");
  const { lines } = await run(command, [], { cwd: project, input: "isready\nposition startpos\ngo depth 6\n" });
  expect(lines.join("\n")).not.toMatch(/error/);
  expect(lines.at(-1)).toMatch(/^bestmove \d\w\d\w/);
  expect((await run(command, ["perft", "2"], { cwd: project })).lines.at(-1)).toBe("Nodes searched: 900");
}

test("the packed tarball installs and plays", async () => {
  const folder = scratchFolder();
  const { lines } = await npm(ROOT, "pack", "--ignore-scripts", "--pack-destination", folder);
  await expectToPlayWhenInstalled(join(folder, lines.at(-1)));
});

test("the git URL installs, builds and plays", async () => {
  await expectToPlayWhenInstalled(`git+file://${ROOT}`);
});
