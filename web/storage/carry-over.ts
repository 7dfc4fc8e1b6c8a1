// Moves what the first release saved into the database.
import { readFirstRelease } from "../model/first-release.ts";
import { newFiling } from "../model/filing.ts";
import { isBlank } from "../model/nodes.ts";
import { takeSnapshot } from "../model/snapshot.ts";
import type { Store } from "../model/store.ts";
import { flush, post, unsaved } from "./outbox.ts";
import { applyTabState } from "./tab-state.ts";
import { type Area, readItem, removeItem, writeItem } from "./web-storage.ts";

const KEY = "tsubame-board";

/** Returns what puts its record on the board, if `area` held one. The old copy goes only once all of it is stored. */
export async function carryOver(store: Store, area: Area): Promise<(() => void) | undefined> {
  const json = readItem(area, KEY);
  if (json === undefined) return undefined;
  try {
    const { studies, settings, draft } = readFirstRelease(json);
    const records = studies.map((study) => ({ study, filing: newFiling(), snapshot: takeSnapshot(study) }));
    for (const { study, filing, snapshot } of records) if (!isBlank(study.record) || study.game) post(filing, snapshot);
    await flush();
    if (!records.some(({ filing }) => unsaved.has(filing))) removeItem(area, KEY);
    const { study, filing, snapshot } = records[0]!;
    const { lineEnd, ply } = snapshot;
    return () => {
      store.open(study, filing);
      applyTabState(store, { settings, draft, lineEnd, ply, revision: filing.revisions.at(-1), isPlaying: true });
    };
  } catch {
    if (writeItem("localStorage", `${KEY}-damaged`, json)) removeItem(area, KEY);
    return () => store.announce({ code: "savedStateDamaged" }, "error");
  }
}
