// localStorage and sessionStorage throw when they are full, and on the mere mention if they are switched off.
export type Area = "localStorage" | "sessionStorage";

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function readItem(area: Area, key: string): string | undefined {
  return attempt(() => window[area].getItem(key)) ?? undefined;
}

/** Returns whether it was stored. */
export function writeItem(area: Area, key: string, value: string): boolean {
  return attempt(() => (window[area].setItem(key, value), true)) ?? false;
}

export function removeItem(area: Area, key: string): void {
  attempt(() => window[area].removeItem(key));
}

export function keysStartingWith(area: Area, start: string): string[] {
  return attempt(() => Object.keys(window[area]).filter((key) => key.startsWith(start))) ?? [];
}
