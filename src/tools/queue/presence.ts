// Which workers are alive. Every version reads these entries, so their fields must stay.
import type { Redis } from "ioredis";
import * as v from "valibot";
import { text, whole } from "../kit/shape.ts";
import { ID, KEYS, LEASE_MS } from "./protocol.ts";

export const MAX_SLOTS = 1024;

export interface Presence {
  id: string;
  /** For people. */
  name: string;
  version: string;
  /** How many jobs it runs at once. */
  slots: number;
}

const PRESENCE = v.object({ id: ID, name: text(), version: text(), slots: whole(1, MAX_SLOTS) });

export async function announce(redis: Redis, worker: Presence): Promise<void> {
  await Promise.all([
    redis.set(KEYS.worker(worker.id), JSON.stringify(worker), "PX", LEASE_MS),
    redis.sadd(KEYS.workers, worker.id),
  ]);
}

export async function withdraw(redis: Redis, { id }: Presence): Promise<void> {
  await Promise.all([redis.del(KEYS.worker(id)), redis.srem(KEYS.workers, id)]);
}

function parsePresence(entry: string | null): Presence[] {
  try {
    return [v.parse(PRESENCE, JSON.parse(entry ?? ""))];
  } catch {
    return [];
  }
}

export async function livingWorkers(redis: Redis): Promise<Presence[]> {
  const ids = await redis.smembers(KEYS.workers);
  const entries = ids.length > 0 ? await redis.mget(ids.map(KEYS.worker)) : [];
  const dead = ids.filter((_, index) => entries[index] === null);
  if (dead.length > 0) await redis.srem(KEYS.workers, dead);
  return entries.flatMap(parsePresence);
}
