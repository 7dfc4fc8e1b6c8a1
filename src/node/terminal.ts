// All that a command prints. Any of it may quote a user's text, so none of it can steer a terminal.
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { fileError } from "./files.ts";

const STANDARD_OUTPUT = 1;
/** As a shell reports a program that SIGPIPE ended. */
const CLOSED_PIPE_STATUS = 141;
const PAUSE = new Int32Array(new SharedArrayBuffer(4));

const warned = new Set<string>();
let hasOtherWork = false;
let hasFailed = false;

/** In JSON's notation, so that a line of JSON keeps its meaning. */
function escaped(lines: string[]): string {
  return `${lines.join("\n")}\n`.replace(
    /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Node's own stream ignores a short write, which is how a disk that fills up answers. */
function writeWhole(bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(STANDARD_OUTPUT, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(PAUSE, 0, 0, 2);
    }
  }
}

/** For a command that writes files or plays games: it finishes them even if standard output fails. */
export function outliveStandardOutput(): void {
  hasOtherWork = true;
}

export function onOutputFailure(error: unknown): void {
  if (hasFailed) return;
  hasFailed = true;
  const isClosed = (error as NodeJS.ErrnoException).code === "EPIPE";
  if (!isClosed) {
    warn(`tsubame: ${fileError("write", "standard output", error).message}`);
    process.on("exit", () => (process.exitCode ||= 1));
  }
  if (!hasOtherWork) process.exit(isClosed ? CLOSED_PIPE_STATUS : 1);
}

/** To standard output. */
export function print(...lines: string[]): void {
  printFile(lines);
}

/** A file's contents: its `bytes` to a file or a pipe, and its `lines` to a terminal. */
export function printFile(lines: string[], bytes?: Uint8Array): void {
  if (hasFailed) return;
  try {
    // A Windows console needs the stream's conversion of the text.
    if (isatty(STANDARD_OUTPUT)) process.stdout.write(escaped(lines));
    else writeWhole(bytes ?? Buffer.from(escaped(lines)));
  } catch (error) {
    onOutputFailure(error);
  }
}

/** To standard error. */
export function warn(line: string, onWritten?: () => void): void {
  process.stderr.write(escaped([line]), onWritten);
}

/** For a flaw in a file that may be read several times. */
export function warnOnce(line: string): void {
  if (!warned.has(line)) warn(line);
  warned.add(line);
}
