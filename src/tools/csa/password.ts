import { createInterface } from "node:readline";
import { Writable } from "node:stream";

/** From CSA_PASSWORD, or else a line of standard input that is not echoed. Empty if there is none. */
export async function readPassword(user: string): Promise<string> {
  const given = process.env.CSA_PASSWORD;
  if (given) return given.trim();
  const terminal = process.stdin.isTTY === true;
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal, historySize: 0 });
  // Only now is the echo off.
  if (terminal) process.stderr.write(`Password for ${user}: `);
  const line = await new Promise<string>((resolve) => reader.once("line", resolve).once("close", () => resolve("")));
  reader.close();
  if (terminal) process.stderr.write("\n");
  else process.stdin.destroy();
  return line.trim();
}
