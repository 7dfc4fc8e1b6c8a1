import { describe, expect, test } from "vitest";
import { launcherPath, launcherScript, launcherWarnings } from "../../../src/tools/launcher/script.ts";

const PLAIN = {
  node: "C:\\Program Files (x86)\\nodejs\\node.exe",
  entry: "C:\\npm\\tsubame-shogi\\bin\\tsubame.js",
  folder: "C:\\shogi",
};

/** The first two passes of cmd.exe over a batch line: expand % once, then look for operators outside quotes. */
function parseBatchLine(line, variables) {
  const text = line.replace(/%%|%~dp0|%([^%]*)%|%/g, (match, name) => (match === "%%" ? "%" : (variables[name] ?? "")));
  return { text, operators: text.replace(/"[^"]*"/g, "").match(/[&|<>^()"]/g) ?? [] };
}

/** The command that starts the engine, after the `set` lines before it. */
function engineCommand(script) {
  const variables = { PATH: "C:\\Windows" };
  for (const line of script.split("\r\n").filter((line) => /^set |--presets/.test(line))) {
    const { text, operators } = parseBatchLine(line, variables);
    expect(operators, line).toEqual([]);
    const [, name, value] = /^set "(\w+)=(.*)"$/.exec(text) ?? [];
    if (!name) return text;
    variables[name] = value;
  }
}

describe("the Windows launcher", () => {
  test.each([
    "C:\\Program Files (x86)",
    "C:\\R&D",
    "C:\\100%",
    "C:\\%PATH%\\50%1",
    "C:\\a^b!c!",
    "C:\\Users\\山田 太郎\\ソフト表",
    "\\\\server\\share; a,b=c",
  ])("passes on the paths under %s unchanged", (root) => {
    const paths = { node: `${root}\\node.exe`, entry: `${root}\\tsubame.js`, folder: root };
    expect(engineCommand(launcherScript("win32", paths))).toBe(
      `"${paths.node}" "${paths.entry}" usi --presets tsubame-usi_options.txt`,
    );
  });

  test("is silent, has CRLF and no BOM, and keeps ! plain", () => {
    const script = launcherScript("win32", PLAIN);
    expect(script).toMatch(/^@echo off\r\n([^\r\n]*\r\n)+$/);
    expect(script.indexOf("DisableDelayedExpansion")).toBeGreaterThan(0);
    expect(script.indexOf("DisableDelayedExpansion")).toBeLessThan(script.indexOf(PLAIN.node));
    expect(script).not.toContain("chcp");
  });

  test("switches to UTF-8 before its first Japanese letter, without PATH and without reading the GUI's input", () => {
    const lines = launcherScript("win32", { ...PLAIN, entry: "C:\\将棋\\tsubame.js" }).split("\r\n");
    const change = lines.indexOf('"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>&1');
    expect(change).toBeGreaterThan(0);
    expect(lines.findIndex((line) => /[^ -~]/.test(line))).toBeGreaterThan(change);
  });

  test("is a .bat file that does not hide the tsubame command", () => {
    expect(launcherPath("win32", "C:\\shogi")).toBe("C:\\shogi\\tsubame-usi.bat");
    expect(launcherPath("darwin", "/shogi")).toBe("/shogi/tsubame-usi");
  });
});

test("warns of what the script cannot help", () => {
  expect(launcherWarnings("win32", PLAIN)).toEqual([]);
  expect(launcherWarnings("win32", { ...PLAIN, folder: "C:\\R&D" })).toEqual([expect.stringContaining('"&"')]);
  expect(launcherWarnings("linux", { ...PLAIN, folder: "/R&D" })).toEqual([]);
  expect(launcherWarnings("linux", { ...PLAIN, entry: "/a/_npx/1/t.js" })).toEqual([expect.stringContaining("npx")]);
});
