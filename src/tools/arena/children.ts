// Child processes that never outlive this one.
import { type ChildProcessWithoutNullStreams as Child, spawnSync } from "node:child_process";
// Node itself starts no .bat or .cmd file, which is what npm and the launcher make on Windows.
import spawn from "cross-spawn";
import { atEnd } from "../../node/ending-signals.ts";

const IS_WINDOWS = process.platform === "win32";

/** Each with the function that calls off its killing at the end. */
const living = new Map<Child, () => void>();

/** Kills the child and whatever it started, since an engine is often a script around the real program. */
export function killChild(child: Child): void {
  living.get(child)?.();
  if (!living.delete(child) || child.pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-child.pid, "SIGKILL");
    else if (child.exitCode === null) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
  } catch {
    // It had already ended.
  }
}

/** In a process group of its own: Ctrl-C must not reach an engine first and be recorded as its crash. */
export function startChild(program: string, args: string[], cwd?: string): Child {
  const child = spawn(program, args, { cwd, detached: !IS_WINDOWS, windowsHide: true }) as Child;
  living.set(
    child,
    atEnd(() => killChild(child)),
  );
  return child.on("exit", () => killChild(child));
}
