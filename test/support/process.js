import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const BIN = join(ROOT, "bin", "tsubame.js");

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tsubame-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a program to its end. `input` goes to its standard input; other options go to `spawn`. */
export function run(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  // A test that times out must not leave the program running.
  try {
    onTestFinished(() => void child.kill());
  } catch {
    // Outside a test, as in a beforeAll, there is nothing to hook on to.
  }
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  child.stdin.on("error", () => undefined).end(input);
  return new Promise((resolve, reject) => {
    child
      .on("error", reject)
      .on("close", (status) => resolve({ status, ...output, lines: output.stdout.trimEnd().split("\n") }));
  });
}

export function tsubame(args, options) {
  return run(process.execPath, [BIN, ...args], options);
}

/** Line-by-line talk with an engine: `attach(onLine)` starts it and returns the function that sends it a line. */
export function converse(attach) {
  const unread = [];
  let wake = () => undefined;
  const write = attach((line) => {
    unread.push(line);
    wake();
  });
  return {
    unread,
    send: (...lines) => lines.forEach((line) => write(line)),
    /** The unread lines up to the first that matches. */
    async until(pattern) {
      for (;;) {
        const index = unread.findIndex((line) => pattern.test(line));
        if (index >= 0) return unread.splice(0, index + 1);
        await new Promise((resolve) => (wake = resolve));
      }
    },
  };
}

/** The real USI process, killed when the test ends. */
export function startEngine(args = [], options = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { stdio: ["pipe", "pipe", "inherit"], ...options });
  onTestFinished(() => void child.kill());
  const talk = converse((onLine) => {
    createInterface({ input: child.stdout }).on("line", onLine);
    return (line) => child.stdin.write(`${line}\n`);
  });
  return { ...talk, child, exited: new Promise((resolve) => child.on("close", resolve)) };
}
