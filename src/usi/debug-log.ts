import { messageOf } from "../base/errors.ts";
import type { Platform } from "../engine/platform.ts";

/** The file that `WriteDebugLog` names. A log that fails is reported once and dropped. */
export class DebugLog {
  private path = "";
  private file: ReturnType<NonNullable<Platform["openLog"]>> | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly notify: (text: string) => void,
  ) {}

  /** An empty path closes the log. */
  use(path: string): void {
    if (path === this.path) return;
    this.path = path;
    this.attempt(() => {
      this.file?.close();
      this.file = undefined;
      if (path === "") return;
      if (!this.platform.openLog) throw new Error("there are no files here");
      this.file = this.platform.openLog(path);
    });
  }

  record(direction: ">" | "<", line: string): void {
    if (this.file) this.attempt(() => this.file?.write(`${direction} ${line}`));
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.file = undefined;
      this.notify(`error: cannot write the debug log ${this.path}: ${messageOf(error)}`);
    }
  }
}
