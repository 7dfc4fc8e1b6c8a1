// The solver's memory: entries chained by board, so that all hands of one board are found together. Only the part in
// use is ever touched, and so a short problem costs the same in a table of any size.
import { Hand } from "../board/hand";
import { touch } from "../prefetch";
import { Rule } from "./rule";
import { zero } from "./zero";

export const enum Kind {
  Open,
  Proven,
  Disproven,
  /** Disproven only below a certain path. */
  Looped,
}

@unmanaged
export class Entry {
  boardKey!: u64;
  hand!: Hand;
  /** The address of the next entry in the chain, or 0. */
  link!: usize;
  proof!: u32;
  disproof!: u32;
  /** The nodes spent on it, up to MAX_EFFORT. */
  effort!: u16;
  /** As in Node. For an open entry, the least depth at which it was expanded. */
  plies!: u16;
  private tag!: u32;

  @inline get kind(): Kind {
    return this.tag & 3;
  }

  @inline get rule(): Rule {
    return (this.tag >> 2) & 3;
  }

  @inline get shallowestLoop(): i32 {
    return (this.tag >> 4) & 0x3fff;
  }

  @inline get deepestLoop(): i32 {
    return this.tag >> 18;
  }

  @inline setKind(kind: Kind, rule: Rule, shallowestLoop: i32 = 0, deepestLoop: i32 = 0): void {
    this.tag = kind | (rule << 2) | (shallowestLoop << 4) | (deepestLoop << 18);
  }

  /** An open entry keeps this in place of `shallowestLoop`. */
  @inline get isForShortMate(): bool {
    return this.shallowestLoop != 0;
  }

  @inline setOpen(rule: Rule, isForShortMate: bool): void {
    this.setKind(Kind.Open, rule, i32(isForShortMate));
  }

  /** A looped entry keeps the path's key, down to `deepestLoop`, in place of the two numbers. */
  @inline get pathKey(): u64 {
    return load<u64>(changetype<usize>(this), offsetof<Entry>("proof"));
  }

  @inline setPathKey(key: u64): void {
    store<u64>(changetype<usize>(this), key, offsetof<Entry>("proof"));
  }

  @inline get linkAddress(): usize {
    return changetype<usize>(this) + offsetof<Entry>("link");
  }
}

export const MAX_EFFORT = 0xffff;
const ENTRY_BYTES: usize = 32;
const CHAINS_PER_ENTRY: usize = 2;
const FIRST_CHAIN_COUNT: usize = 8192;
const EFFORT_CLASSES = 17;
const CLASS_COUNTS_BYTES: usize = 128;

let classCounts: usize = 0;
let chains: usize = 0;
let chainCount: usize = 0;
let first: usize = 0;
let capacity: usize = 0;
/** Entries from here on have not been handed out since the last collection. */
let end: usize = 0;
let freeList: usize = 0;
let collections = 0;

/** The memory need not be zero. */
export function useEntries(address: usize, bytes: usize): void {
  // A multiple of eight keeps every part on whole cache lines.
  capacity = ((bytes - CLASS_COUNTS_BYTES) / (ENTRY_BYTES + 4 * CHAINS_PER_ENTRY)) & ~7;
  classCounts = address;
  first = end = address + CLASS_COUNTS_BYTES;
  chains = first + capacity * ENTRY_BYTES;
  chainCount = min(FIRST_CHAIN_COUNT, capacity * CHAINS_PER_ENTRY);
  collections = 0;
  relink();
}

/** Zeroes what was written. */
export function wipeEntries(): void {
  zero(classCounts, (collections > 0 ? chains : end) - classCounts);
  zero(chains, chainCount << 2);
}

export function collectionCount(): i32 {
  return collections;
}

export function permilleFull(): i32 {
  return <i32>((<u64>((end - first) / ENTRY_BYTES) * 1000) / capacity);
}

/** The address of the link to the first entry that may have this board. @inline */
export function chainOf(boardKey: u64): usize {
  return chains + ((<usize>(((boardKey >> 32) * <u64>chainCount) >> 32)) << 2);
}

/** @inline */
export function touchChain(boardKey: u64): void {
  touch(load<usize>(chainOf(boardKey)));
}

/** @inline */
function link(entry: Entry): void {
  const chain = chainOf(entry.boardKey);
  entry.link = load<usize>(chain);
  store<usize>(chain, changetype<usize>(entry));
}

function relink(): void {
  zero(chains, chainCount << 2);
  freeList = 0;
  for (let at = first; at < end; at += ENTRY_BYTES) link(changetype<Entry>(at));
}

/** The address of the count of entries with about the same effort. */
function classOf(entry: Entry): usize {
  return classCounts + ((32 - clz<u32>(entry.effort)) << 2);
}

/** Drops the half of the entries that cost least, and among equals the oldest. */
function collect(): void {
  zero(classCounts, CLASS_COUNTS_BYTES);
  for (let at = first; at < end; at += ENTRY_BYTES) {
    const count = classOf(changetype<Entry>(at));
    store<usize>(count, load<usize>(count) + 1);
  }
  let toDrop = capacity >> 1;
  for (let index = 0; index < EFFORT_CLASSES; index++) {
    const dropped = min(toDrop, load<usize>(classCounts + (index << 2)));
    store<usize>(classCounts + (index << 2), dropped);
    toDrop -= dropped;
  }
  let kept = first;
  for (let at = first; at < end; at += ENTRY_BYTES) {
    const count = classOf(changetype<Entry>(at));
    if (load<usize>(count) > 0) store<usize>(count, load<usize>(count) - 1);
    else {
      v128.store(kept, v128.load(at));
      v128.store(kept, v128.load(at, 16), 16);
      kept += ENTRY_BYTES;
    }
  }
  end = kept;
  collections++;
}

/** Only with no free entries, which `relink` would take for live ones. */
function makeRoom(): void {
  if (end == chains) collect();
  else chainCount = min(chainCount << 2, capacity * CHAINS_PER_ENTRY);
  relink();
}

/** A new entry in the chain of its board. Others may move or vanish. */
export function addEntry(boardKey: u64, hand: Hand): Entry {
  let address = freeList;
  if (address != 0) freeList = changetype<Entry>(address).link;
  else {
    if (((end - first) / ENTRY_BYTES) * CHAINS_PER_ENTRY >= chainCount) makeRoom();
    address = end;
    end += ENTRY_BYTES;
  }
  const entry = changetype<Entry>(address);
  entry.boardKey = boardKey;
  entry.hand = hand;
  link(entry);
  return entry;
}

/** Frees the entry that the link at `linkAddress` points to. */
export function removeEntry(linkAddress: usize): void {
  const entry = load<Entry>(linkAddress);
  store<usize>(linkAddress, entry.link);
  entry.link = freeList;
  freeList = changetype<usize>(entry);
}
