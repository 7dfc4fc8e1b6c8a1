// Records on their way into the database. A page may close before a write ends, so they can also wait in localStorage.
import { fileStudy } from "../model/entries.ts";
import { type Filing, newId } from "../model/filing.ts";
import { restoreSnapshot, revisionOf, type Snapshot } from "../model/snapshot.ts";
import { storageTrouble } from "./catalogue.ts";
import { saveGame } from "./games.ts";
import { keysStartingWith, readItem, removeItem, writeItem } from "./web-storage.ts";

const KEY_START = "tsubame-unsaved-";
const VERSION = 1;

/** The newest state of each record that the database lacks. */
export const unsaved = new Map<Filing, Snapshot>();
const keys = new Map<Filing, string>();
let lastFlush = Promise.resolve<Filing[]>([]);

/** Does nothing unless the contents have changed. */
export function post(filing: Filing, snapshot: Snapshot): void {
  const revision = revisionOf(snapshot);
  if (revision === filing.revisions.at(-1)) return;
  filing.revisions.push(revision);
  unsaved.set(filing, snapshot);
}

async function save(filing: Filing, snapshot: Snapshot): Promise<boolean> {
  const filed = fileStudy(restoreSnapshot(snapshot), snapshot);
  const wasStored = filing.revisions.length > 1;
  const id = await saveGame(filing, filed);
  const isCopy = wasStored && id !== filing.id;
  filing.id = id;
  filing.revisions = filing.revisions.slice(filing.revisions.lastIndexOf(filed.entry.revision));
  if (unsaved.get(filing) === snapshot) unsaved.delete(filing);
  if (keys.has(filing) && !unsaved.has(filing)) {
    removeItem("localStorage", keys.get(filing)!);
    keys.delete(filing);
  }
  return isCopy;
}

/** Resolves to the records that became copies, since another tab had changed them. What fails stays for the next time. */
export function flush(): Promise<Filing[]> {
  return (lastFlush = lastFlush.then(async () => {
    if (unsaved.size === 0) return [];
    const copies: Filing[] = [];
    for (const [filing, snapshot] of [...unsaved]) {
      if (await save(filing, snapshot).catch(() => void (storageTrouble.value ??= "cannotSave"))) copies.push(filing);
      else if (unsaved.get(filing) === snapshot) return copies;
    }
    storageTrouble.value = undefined;
    return copies;
  }));
}

/** For a page that is about to close. */
export function rescue(): void {
  for (const [filing, snapshot] of unsaved) {
    if (!keys.has(filing)) keys.set(filing, KEY_START + newId());
    writeItem("localStorage", keys.get(filing)!, JSON.stringify({ version: VERSION, filing, snapshot }));
  }
}

/** Takes over what any page left behind. One that cannot be read stays where it is. */
export function takeRescued(): void {
  for (const key of keysStartingWith("localStorage", KEY_START)) {
    try {
      const saved = JSON.parse(readItem("localStorage", key)!) as {
        version: number;
        filing: Filing;
        snapshot: Snapshot;
      };
      if (saved.version !== VERSION) continue;
      restoreSnapshot(saved.snapshot);
      unsaved.set(saved.filing, saved.snapshot);
      keys.set(saved.filing, key);
    } catch {
      continue;
    }
  }
}
