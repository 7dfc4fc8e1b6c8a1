// The stored games and problems as signals, kept in step with the database and with other tabs.
import { batch, computed, signal } from "@preact/signals";
import type { Drill } from "../model/drills.ts";
import { type Entry, namesIn, ownSide } from "../model/entries.ts";
import { database, type Tables, transact } from "./database.ts";
import { readItem, writeItem } from "./web-storage.ts";

const PLAYER_KEY = "tsubame-player";

export const entriesById = signal<ReadonlyMap<string, Entry>>(new Map());
const allDrills = signal<readonly Drill[]>([]);
const chosenPlayer = signal(readItem("localStorage", PLAYER_KEY));
export const isLoaded = signal(false);
/** Why the last write failed. It lasts until one succeeds. */
export const storageTrouble = signal<"cannotSave" | "savedByNewerVersion" | undefined>();

export const entries = computed(() => [...entriesById.value.values()]);
export const playerNames = computed(() => namesIn(entries.value));
/** Whose games are the user's own. */
export const player = computed(() => chosenPlayer.value ?? playerNames.value[0]?.name);
export const drills = computed(() =>
  allDrills.value.filter(({ gameId, problem }) => {
    const entry = entriesById.value.get(gameId);
    return entry && ownSide(entry, player.value) === problem.side;
  }),
);

const news = new BroadcastChannel("tsubame");

export function choosePlayer(name: string): void {
  chosenPlayer.value = name;
  writeItem("localStorage", PLAYER_KEY, name);
}

export function noteFailure(error: unknown): void {
  storageTrouble.value = (error as Error | null)?.name === "VersionError" ? "savedByNewerVersion" : "cannotSave";
}

/** Reads these games anew, or all of them. */
async function refresh(ids?: string[]): Promise<void> {
  const reading = (await database()).transaction(["entries", "drills"]);
  const [table, drillTable] = [reading.objectStore("entries"), reading.objectStore("drills")];
  const [found, foundDrills] = await Promise.all([
    ids ? Promise.all(ids.map((id) => table.get(id))) : table.getAll(),
    ids ? Promise.all(ids.map((id) => drillTable.index("gameId").getAll(id))) : drillTable.getAll(),
  ]);
  const changed = new Set(ids ?? entriesById.peek().keys());
  const next = new Map([...entriesById.peek()].filter(([id]) => !changed.has(id)));
  for (const entry of found) if (entry) next.set(entry.id, entry);
  batch(() => {
    entriesById.value = next;
    allDrills.value = [...allDrills.peek().filter(({ gameId }) => !changed.has(gameId)), ...foundDrills.flat()];
  });
}

/** Stores a change, and tells every tab. `work` returns the ids of the games that it touched. */
export async function change(work: (tables: Tables) => Promise<string[]>): Promise<string[]> {
  try {
    const ids = await transact(work);
    await refresh(ids);
    news.postMessage(ids);
    return ids;
  } catch (error) {
    noteFailure(error);
    throw error;
  }
}

export async function loadCatalogue(): Promise<void> {
  news.onmessage = ({ data }: MessageEvent<string[]>) => void refresh(data).catch(noteFailure);
  addEventListener("storage", () => (chosenPlayer.value = readItem("localStorage", PLAYER_KEY)));
  await refresh().catch(noteFailure);
  isLoaded.value = true;
}
