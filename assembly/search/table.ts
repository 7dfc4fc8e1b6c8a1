// The hash table, shared by all threads without locks. An entry is one 64-bit word and a 16-bit check. The check is
// mixed with the word, so that an entry torn between two writers reads as a miss.
import { Move16 } from "../board/move";
import { Bound, Score, SLOWEST_MATE } from "./scores";

/** From bit 0: move 16, score 16, static value 16, depth 8, bound 2, was-PV 1, generation 5. 0 is no entry. */
export type Entry = u64;
export const NO_ENTRY: Entry = 0;

/** The address of three entries and their checks. */
type Bucket = usize;
const BUCKET_SHIFT = 5;
const ENTRIES_PER_BUCKET = 3;
const CHECKS_OFFSET = 24;
const SPARE_OFFSET = 30;

/** Depths are stored above this one, so that no real entry is zero. */
const DEPTH_FLOOR = -3;
/** The depth of an entry that holds only a static value. */
export const UNSEARCHED = -2;
const GENERATION_MASK = 31;

let buckets: usize = 0;
let bucketCount: u64 = 0;
let generation = 0;

export function useTable(address: usize, bytes: usize, searchNumber: i32): void {
  buckets = address;
  bucketCount = bytes >> BUCKET_SHIFT;
  generation = searchNumber & GENERATION_MASK;
}

export function entryMove(entry: Entry): Move16 {
  return (<u32>entry) & 0xffff;
}

export function entryScore(entry: Entry): Score {
  return (<i32>entry) >> 16;
}

export function entryStaticValue(entry: Entry): Score {
  return <i16>(entry >> 32);
}

export function entryDepth(entry: Entry): i32 {
  return ((<i32>(entry >> 48)) & 255) + DEPTH_FLOOR;
}

export function entryBound(entry: Entry): Bound {
  return (<i32>(entry >> 56)) & 3;
}

export function entryWasPv(entry: Entry): bool {
  return ((<i32>(entry >> 58)) & 1) != 0;
}

/** Whether a bound says that one side is mated, which no deeper search can undo. */
function isMateBound(score: Score, bound: Bound): bool {
  return abs(score) >= SLOWEST_MATE && (bound & select(Bound.Lower, Bound.Upper, score > 0)) != 0;
}

export function holdsMate(entry: Entry): bool {
  return isMateBound(entryScore(entry), entryBound(entry));
}

function ageOf(entry: Entry): i32 {
  return (generation - <i32>(entry >> 59)) & GENERATION_MASK;
}

function bucketFor(key: u64): Bucket {
  return buckets + ((<usize>(((key >> 32) * bucketCount) >> 32)) << BUCKET_SHIFT);
}

/** Starts to fetch the bucket. A load would soon hold up the instructions behind it, while a store waits aside. */
export function expectProbe(key: u64): void {
  store<u8>(bucketFor(key), 0, SPARE_OFFSET);
}

function checkOf(key: u64, entry: Entry): u32 {
  return (<u32>(key ^ ((entry * 0x9e3779b97f4a7c15) >> 48))) & 0xffff;
}

function entryIn(bucket: Bucket, index: i32): Entry {
  return load<u64>(bucket + (index << 3));
}

/** @inline */
function matches(bucket: Bucket, index: i32, key: u64, entry: Entry): bool {
  return <u32>load<u16>(bucket + (index << 1), CHECKS_OFFSET) == checkOf(key, entry);
}

/** @inline */
export function probe(key: u64): Entry {
  const bucket = bucketFor(key);
  const first = entryIn(bucket, 0);
  const second = entryIn(bucket, 1);
  const third = entryIn(bucket, 2);
  const last = select(third, NO_ENTRY, matches(bucket, 2, key, third));
  return select(first, select(second, last, matches(bucket, 1, key, second)), matches(bucket, 0, key, first));
}

/** How much an entry is worth keeping, with its index in the low bits. Least of all if it is for `key`. @inline */
function worthOf(bucket: Bucket, index: i32, key: u64): i32 {
  const entry = entryIn(bucket, index);
  const worth = select(entryDepth(entry) - 8 * ageOf(entry), -500, entry != NO_ENTRY);
  return (select(-1000, worth, matches(bucket, index, key, entry)) << 2) | index;
}

export function save(
  key: u64,
  move: Move16,
  score: Score,
  staticValue: Score,
  depth: i32,
  bound: Bound,
  wasPv: bool,
): void {
  const bucket = bucketFor(key);
  const index = min(worthOf(bucket, 0, key), min(worthOf(bucket, 1, key), worthOf(bucket, 2, key))) & 3;
  const old = entryIn(bucket, index);
  const details = (depth - DEPTH_FLOOR) | (bound << 8) | ((<i32>wasPv) << 10) | (generation << 11);
  let entry = ((<u64>(<u32>((staticValue & 0xffff) | (details << 16)))) << 32) | (<u64>(<u32>(score << 16)));
  if (matches(bucket, index, key, old)) {
    // A search for a faster mate that finds none must not cost the one that is known.
    if (holdsMate(old) && !(isMateBound(score, bound) && abs(score) >= abs(entryScore(old)))) return;
    if (move == 0) move = entryMove(old);
    const oldIsDeeper = entryDepth(old) >= depth + 4 + 2 * <i32>wasPv;
    if (oldIsDeeper && bound != Bound.Exact && ageOf(old) == 0) entry = old & ~(<u64>0xffff);
  }
  entry |= <u64>move;
  store<u64>(bucket + (index << 3), entry);
  store<u16>(bucket + (index << 1), checkOf(key, entry), CHECKS_OFFSET);
}

/** Per mille of a sample of the entries that the current search wrote. */
export function hashfull(): i32 {
  let used = 0;
  for (let sample = 0; sample < 1000; sample++) {
    const entry = entryIn(buckets + ((sample / ENTRIES_PER_BUCKET) << BUCKET_SHIFT), sample % ENTRIES_PER_BUCKET);
    if (entry != NO_ENTRY && ageOf(entry) == 0) used++;
  }
  return used;
}
