// Child processes that never outlive this one.
import { type ChildProcessWithoutNullStreams as Child, spawn, spawnSync } from "node:child_process";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const IS_WINDOWS = process.platform === "win32";

const living = new Set<Child>();

/** Kills the child and whatever it started, since an engine is often a script around the real program. */
export function killChild(child: Child): void {
  if (!living.delete(child)) return;
  if (living.size === 0) watchForExit("off");
  if (child.pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-child.pid, "SIGKILL");
    else if (child.exitCode === null) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
  } catch {
    // It had already ended.
  }
}

function killAll(): void {
  for (const child of living) killChild(child);
}

/** A program with a handler of its own decides when to end. Any other dies of the signal, as it would without this one. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  killAll();
  process.kill(process.pid, signal);
}

function watchForExit(change: "prependListener" | "off"): void {
  const events: NodeJS.EventEmitter = process;
  events[change]("exit", killAll);
  for (const signal of ENDING_SIGNALS) events[change](signal, onSignal);
}

/** In a process group of its own: Ctrl-C must not reach an engine first and be recorded as its crash. */
export function startChild(program: string, args: string[]): Child {
  const child = spawn(program, args, { detached: !IS_WINDOWS, windowsHide: true });
  if (living.size === 0) watchForExit("prependListener");
  living.add(child);
  return child.on("exit", () => killChild(child));
}
