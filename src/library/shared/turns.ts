import type { Platform } from "../../engine/platform.ts";
import type { UsiExtension } from "../../usi/command.ts";
import { UsiSession } from "../../usi/session.ts";

const TURN_COMMAND = "library-turn";

/**
 * One engine for raw USI and typed calls. A call waits in the session's own queue, as a private command. While it
 * runs, raw lines are held back, so that a `stop` meant for a raw `go` cannot end it.
 */
export class Turns {
  readonly session: UsiSession;
  private readonly waiting: (() => unknown)[] = [];
  private held: string[] | undefined;

  constructor(platform: Platform, write: (line: string) => void, extensions: readonly UsiExtension[]) {
    const commands = { [TURN_COMMAND]: () => this.runNext() };
    this.session = new UsiSession(platform, write, [...extensions, { commands }]);
  }

  send(line: string): void {
    if (this.held) this.held.push(line);
    else this.session.receive(line);
  }

  /** Runs `work` after all that came before it, with the engine to itself. */
  take(work: () => unknown): void {
    this.waiting.push(work);
    this.send(TURN_COMMAND);
  }

  private async runNext(): Promise<void> {
    const held = (this.held = []);
    try {
      await this.waiting.shift()?.();
    } finally {
      this.held = undefined;
      for (const line of held) this.session.receive(line);
    }
  }
}
