// Starts the engine, and tells how far that has come.
import { signal } from "@preact/signals";
import { createEngine } from "../../src/library/browser/index.ts";
import type { DownloadProgress, Engine } from "../../src/library/shared/types.ts";

export interface StartUp {
  bytes: number;
  /** Undefined until the size of each file is known. */
  totalBytes: number | undefined;
}

/** Undefined unless the engine is starting. */
export const startUp = signal<StartUp | undefined>();
/** Raised to give up an engine that is starting, and start another. */
export const restarts = signal(0);

let current: unknown;

export async function startEngine(): Promise<Engine> {
  const files = (current = new Map<string, DownloadProgress>());
  startUp.value = { bytes: 0, totalBytes: undefined };
  function onDownload(progress: DownloadProgress): void {
    if (current !== files) return;
    const all = [...files.set(progress.url, progress).values()];
    const sum = (of: (file: DownloadProgress) => number): number => all.reduce((total, file) => total + of(file), 0);
    startUp.value = {
      bytes: sum(({ bytes }) => bytes),
      totalBytes: sum(({ totalBytes }) => totalBytes ?? NaN) || undefined,
    };
  }
  try {
    return await createEngine({ onDownload });
  } finally {
    if (current === files) startUp.value = current = undefined;
  }
}
