// What can be done to a stored game.
import type { GameDigest } from "../../src/review/player/digest.ts";
import type { Problem } from "../../src/review/player/types.ts";
import type { Evaluation, Side } from "../../src/review/types.ts";
import { type Drill, newDrill } from "../model/drills.ts";
import type { Entry, Filed } from "../model/entries.ts";
import { type Filing, newId } from "../model/filing.ts";
import { restoreSnapshot, revisionOf, type Study, takeSnapshot } from "../model/snapshot.ts";
import { fillMainLine } from "../model/stored-analysis.ts";
import { change } from "./catalogue.ts";
import { database, type Tables } from "./database.ts";

/** With its analysis from the background. Throws if the record is damaged. */
export async function readGame(id: string): Promise<{ study: Study; filing: Filing } | undefined> {
  const reading = (await database()).transaction(["records", "analyses"]);
  const [snapshot, analysis] = await Promise.all([
    reading.objectStore("records").get(id),
    reading.objectStore("analyses").get(id),
  ]);
  if (!snapshot) return undefined;
  const study = restoreSnapshot(snapshot);
  fillMainLine(study.record, analysis ?? []);
  return { study, filing: { id, revisions: [revisionOf(snapshot), revisionOf(takeSnapshot(study))] } };
}

export async function readAnalysis(id: string): Promise<Evaluation[] | undefined> {
  return (await database()).get("analyses", id);
}

/** Never replaces another tab's work: the record then gets another id. Returns its id. */
export async function saveGame({ id, revisions }: Filing, { snapshot, entry }: Filed): Promise<string> {
  const [saved] = await change(async ({ entries, records, analyses }) => {
    let old = await entries.get(id);
    if (!old || !revisions.includes(old.revision)) {
      const sameGames = await entries.index("identity").getAll(entry.identity);
      const twin = sameGames.find(({ revision }) => revision === entry.revision);
      // A record that is opened again is the same record, but a bare position is the start of a new one.
      if (twin && (old ?? entry.moveCount > 0)) return [twin.id];
      if (old) [id, old] = [newId(), undefined];
    }
    const kept = old?.identity === entry.identity ? old : undefined;
    if (!kept) await analyses.delete(id);
    // A game that is still being played is queued when it ends.
    const isQueued = entry.isQueued || (old?.isQueued === true && !entry.human);
    await entries.put({ ...entry, id, isQueued, digest: entry.digest ?? kept?.digest, mined: kept?.mined ?? [] });
    await records.put(snapshot, id);
    return [id];
  });
  return saved!;
}

async function update({ entries }: Tables, id: string, changed: (entry: Entry) => Partial<Entry>): Promise<string[]> {
  const entry = await entries.get(id);
  if (entry) await entries.put({ ...entry, ...changed(entry) });
  return [id];
}

export function queueGame(id: string): Promise<unknown> {
  return change((tables) => update(tables, id, () => ({ isQueued: true })));
}

/** Whether the game is still the one that was analysed. */
async function isUnchanged({ entries }: Tables, { id, identity }: Entry): Promise<boolean> {
  return (await entries.get(id))?.identity === identity;
}

export function keepAnalysis(entry: Entry, evaluations: Evaluation[], digest: GameDigest): Promise<unknown> {
  return change(async (tables) => {
    if (!(await isUnchanged(tables, entry))) return [entry.id];
    await tables.analyses.put(evaluations, entry.id);
    return update(tables, entry.id, () => ({ digest }));
  });
}

/** A position that is a problem already keeps its schedule. */
export function keepProblems(entry: Entry, side: Side, problems: Problem[]): Promise<unknown> {
  return change(async (tables) => {
    if (!(await isUnchanged(tables, entry))) return [entry.id];
    for (const problem of problems)
      if (!(await tables.drills.count(problem.sfen))) await tables.drills.put(newDrill(problem, entry.id));
    return update(tables, entry.id, ({ mined }) => ({ mined: [...mined, side] }));
  });
}

export function keepDrill(drill: Drill): Promise<unknown> {
  return change(async ({ drills }) => {
    if (await drills.count(drill.problem.sfen)) await drills.put(drill);
    return [drill.gameId];
  });
}

/** With their analyses and problems. */
export function deleteGames(ids: string[]): Promise<unknown> {
  return change(async ({ entries, records, analyses, drills }) => {
    const positions = await Promise.all(ids.map((id) => drills.index("gameId").getAllKeys(id)));
    await Promise.all([
      ...ids.flatMap((id) => [entries.delete(id), records.delete(id), analyses.delete(id)]),
      ...positions.flat().map((position) => drills.delete(position)),
    ]);
    return ids;
  });
}
