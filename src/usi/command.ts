import type { Engine, EngineExtension } from "../engine/engine.ts";

/** One line of input. */
export interface Command {
  name: string;
  args: string[];
  /** All after the name, with its inner spacing. */
  rest: string;
  /** The `performance.now()` from which a `go` is on the clock. */
  receivedAt: number;
}

export interface CommandContext {
  engine: Engine;
  send(line: string): void;
  /** Sends an `info string`. */
  notify(text: string): void;
  /** Whether `stop` or `quit` has come since the command began. Long commands that are not searches poll it. */
  isCancelled(): boolean;
}

/** An InputError that it throws becomes an `info string`. */
export type CommandHandler = (command: Command, context: CommandContext) => void | Promise<void>;

export interface UsiExtension extends EngineExtension {
  /** By name, or by two words such as `go mate`. */
  commands?: Record<string, CommandHandler>;
}

/** Undefined for a blank line. */
export function parseCommand(line: string): Command | undefined {
  const text = line.trim();
  if (text === "") return undefined;
  const [name = "", ...args] = text.split(/\s+/);
  return { name, args, rest: text.slice(name.length).trim(), receivedAt: performance.now() };
}
