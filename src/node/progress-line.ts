import { printable } from "../base/text.ts";

const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 10_000;

/** Progress on standard error: one line that is rewritten on a terminal, and an occasional new line elsewhere. */
export class ProgressLine {
  private readonly isTerminal = process.stderr.isTTY === true;
  private nextUpdate = performance.now() + (this.isTerminal ? 0 : LOG_INTERVAL_MS);
  private isShown = false;

  update(line: string): void {
    if (performance.now() < this.nextUpdate) return;
    this.nextUpdate = performance.now() + (this.isTerminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    this.isShown = this.isTerminal;
    const text = printable(line);
    process.stderr.write(
      this.isTerminal ? `\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K` : `${text}\n`,
    );
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
    this.isShown = false;
  }
}
