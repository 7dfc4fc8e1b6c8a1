// Tidying that must be done however the process ends, short of a kill.

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const chores = new Set<() => void>();
let isWatching = false;

function doChores(): void {
  for (const chore of [...chores]) chore();
}

/** A program with a handler of its own decides when to end. Any other dies of the signal, as it would without this one. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  doChores();
  watch(false);
  process.kill(process.pid, signal);
}

function watch(wanted: boolean): void {
  if (wanted === isWatching) return;
  isWatching = wanted;
  const events: NodeJS.EventEmitter = process;
  const change = wanted ? "prependListener" : "off";
  events[change]("exit", doChores);
  for (const signal of ENDING_SIGNALS) events[change](signal, onSignal);
}

/** Returns the function that calls it off. Until then a signal waits for the event loop: see `breather`. */
export function atEnd(chore: () => void): () => void {
  chores.add(chore);
  watch(true);
  return () => {
    chores.delete(chore);
    // A signal that came during synchronous work arrives in the loop's next turn, and would be lost without a handler.
    setImmediate(() => setImmediate(() => watch(chores.size > 0)));
  };
}

const BREATH_INTERVAL_MS = 50;

/** For long loops, so that Ctrl-C gets through: `if (breath.isDue) await breath.take()`. */
export function breather(): { readonly isDue: boolean; take(): Promise<void> } {
  let dueAt = 0;
  return {
    get isDue() {
      return performance.now() >= dueAt;
    },
    async take() {
      await new Promise((resolve) => setImmediate(resolve));
      dueAt = performance.now() + BREATH_INTERVAL_MS;
    },
  };
}
