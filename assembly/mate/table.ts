// Reads and writes results. A proof holds for every larger hand and a disproof for every smaller one.
import { covers, Hand } from "../board/hand";
import { addEntry, chainOf, Entry, Kind, MAX_EFFORT, removeEntry } from "./entries";
import { Acquaintance, NEVER, NO_LOOP, Node } from "./node";
import { Path, stepAt } from "./path";
import { disproofCarriesOver, proofCarriesOver } from "./rule";

/** A result is worth more than an estimate that cost as much. */
const SOLVED_EFFORT_FACTOR = 4;
/** Bounds the chain of a board that is reached by countless paths. */
const MAX_LOOPED_ENTRIES = 8;

/** @inline */
function holdsOnPath(entry: Entry, depth: i32): bool {
  const deepest = entry.deepestLoop;
  return deepest < depth && entry.shallowestLoop >= Path.firstCounted && stepAt(deepest).pathKey == entry.pathKey;
}

/** For an entry that was found under another rule. Estimates serve all rules. */
function carriesOver(entry: Entry): bool {
  if (entry.kind == Kind.Proven) return proofCarriesOver(entry.rule, Path.rule);
  if (entry.kind == Kind.Disproven) return disproofCarriesOver(entry.rule, entry.plies == NEVER);
  return entry.kind == Kind.Open;
}

/**
 * Fills in an unseen node at `depth`. Other hands raise its numbers: a mate is no easier with less, and an escape no
 * easier against more.
 */
export function recall(node: Node, depth: i32, pliesLeft: i32): void {
  const boardKey = node.boardKey;
  const hand = node.hand;
  let longestProof = pliesLeft;
  let proof: u32 = 1;
  let disproof: u32 = 1;
  let own: usize = 0;
  let proven: usize = 0;
  let looped: usize = 0;
  for (let at = load<usize>(chainOf(boardKey)); at != 0; at = changetype<Entry>(at).link) {
    const entry = changetype<Entry>(at);
    if (entry.boardKey != boardKey || (entry.rule != Path.rule && !carriesOver(entry))) continue;
    const kind = entry.kind;
    if (kind == Kind.Open) {
      // Where only a short mate would do, the way to a long one looks hopeless, and would never be tried again.
      if (!Path.seeksShortMate && entry.isForShortMate) continue;
      if (entry.hand == hand) own = at;
      else if (covers(entry.hand, hand)) proof = max(proof, entry.proof);
      else if (covers(hand, entry.hand)) disproof = max(disproof, entry.disproof);
    } else if (kind == Kind.Proven) {
      if (!covers(hand, entry.hand) || <i32>entry.plies > longestProof) continue;
      proven = at;
      longestProof = <i32>entry.plies - 1;
    } else if (covers(entry.hand, hand) && <i32>entry.plies > pliesLeft) {
      if (kind == Kind.Disproven) return node.disprove(entry.hand, entry.plies);
      if (holdsOnPath(entry, depth)) looped = at;
    }
  }

  if (proven != 0) node.prove(changetype<Entry>(proven).hand, changetype<Entry>(proven).plies);
  else if (looped != 0) {
    const entry = changetype<Entry>(looped);
    node.disprove(hand, entry.plies);
    node.setLoop(entry.shallowestLoop, entry.deepestLoop);
  } else if (own != 0) {
    const entry = changetype<Entry>(own);
    node.setNumbers(max(proof, entry.proof), max(disproof, entry.disproof));
    node.acquaintance = <u8>(<i32>entry.plies < depth ? Acquaintance.ExpandedAbove : Acquaintance.Expanded);
  } else node.setNumbers(proof, disproof);
}

function setEffort(entry: Entry, effort: i32): void {
  entry.effort = <u16>min(effort, MAX_EFFORT);
}

function rememberOpen(node: Node, depth: i32, effort: i32): void {
  let at = load<usize>(chainOf(node.boardKey));
  for (; at != 0; at = changetype<Entry>(at).link) {
    const other = changetype<Entry>(at);
    if (other.boardKey == node.boardKey && other.hand == node.hand && other.kind == Kind.Open) break;
  }
  const entry = at != 0 ? changetype<Entry>(at) : addEntry(node.boardKey, node.hand);
  setEffort(entry, at != 0 ? effort + entry.effort : effort);
  entry.plies = <u16>(at != 0 ? min<i32>(depth, entry.plies) : depth);
  entry.proof = node.proof;
  entry.disproof = node.disproof;
  entry.setOpen(Path.rule, Path.seeksShortMate);
}

/** Whether the result of `node`, which holds on every path, leaves `entry` nothing to add. @inline */
function supersedes(node: Node, entry: Entry): bool {
  const kind = entry.kind;
  if (kind != Kind.Open && entry.rule != Path.rule) return false;
  const plies = kind == Kind.Open ? Path.horizon - entry.plies : <i32>entry.plies;
  if (node.isProven)
    return (kind == Kind.Open || kind == Kind.Proven) && covers(entry.hand, node.hand) && <i32>node.plies <= plies;
  return kind != Kind.Proven && covers(node.hand, entry.hand) && <i32>node.plies >= plies + i32(kind == Kind.Open);
}

function rememberSolved(node: Node, effort: i32): void {
  effort *= SOLVED_EFFORT_FACTOR;
  for (let link = chainOf(node.boardKey); load<usize>(link) != 0;) {
    const other = load<Entry>(link);
    if (other.boardKey == node.boardKey && supersedes(node, other)) {
      effort += other.effort;
      removeEntry(link);
    } else link = other.linkAddress;
  }
  const entry = addEntry(node.boardKey, node.hand);
  setEffort(entry, effort);
  entry.plies = node.plies;
  entry.setKind(node.isProven ? Kind.Proven : Kind.Disproven, Path.rule);
}

function rememberLooped(node: Node, hand: Hand, effort: i32): void {
  let count = 0;
  for (let link = chainOf(node.boardKey); load<usize>(link) != 0;) {
    const other = load<Entry>(link);
    const isRival = other.boardKey == node.boardKey && other.hand == hand && other.kind == Kind.Looped;
    if (isRival && ++count >= MAX_LOOPED_ENTRIES) removeEntry(link);
    else link = other.linkAddress;
  }
  const entry = addEntry(node.boardKey, hand);
  setEffort(entry, effort);
  entry.plies = node.plies;
  entry.setPathKey(stepAt(node.deepestLoop).pathKey);
  entry.setKind(Kind.Looped, Path.rule, node.shallowestLoop, node.deepestLoop);
}

/** `hand` is the one that the attacker really holds. */
export function remember(node: Node, hand: Hand, depth: i32, nodesSpent: i64): void {
  const effort = <i32>min<i64>(nodesSpent + 1, MAX_EFFORT);
  if (!node.isSolved) rememberOpen(node, depth, effort);
  else if (node.isDisproven && node.shallowestLoop != NO_LOOP) rememberLooped(node, hand, effort);
  else rememberSolved(node, effort);
}
