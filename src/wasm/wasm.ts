import { instantiateSync } from "@assemblyscript/loader";
import type { Address } from "./heap.ts";

/** Wasm has no booleans. */
type Flag = number;
/** A Move16 with the moving piece above it. */
export type FullMove = number;

/** assembly/board/exports.ts. An address above 2 GiB comes back negative: apply `>>> 0`. */
export interface BoardExports {
  initBoardTables(): void;
  positionBytes(): number;
  clearPosition(position: Address): void;
  placePiece(position: Address, piece: number, square: number): void;
  addToHand(position: Address, color: number, type: number, count: number): void;
  finishPosition(position: Address, side: number, ply: number): Flag;
  pieceOn(position: Address, square: number): number;
  heldCount(position: Address, color: number, type: number): number;
  kingSquare(position: Address, color: number): number;
  throneFor(color: number): number;
  sideToMove(position: Address): number;
  plyOf(position: Address): number;
  keyOf(position: Address): bigint;
  lastMoveOf(position: Address): FullMove;
  isInCheck(position: Address): Flag;
  listMoves(position: Address, kind: number, list: Address): number;
  legalMoveFrom(position: Address, move16: number): FullMove;
  play(position: Address, move: FullMove): Address;
  exchangeGains(position: Address, move: FullMove, threshold: number): Flag;
  fourfoldRepetition(position: Address): number;
  winByEnteringKing(position: Address, rule: number): FullMove;
  perft(position: Address, depth: number, lists: Address): number;
  perftWithStats(position: Address, depth: number, lists: Address, stats: Address): void;
}

/** assembly/eval/exports.ts */
export interface EvalExports {
  initEvalTables(): void;
  staticValue(position: Address, network: Address): number;
  tacticalValue(position: Address, network: Address): number;
}

/** assembly/search/exports.ts */
export interface SearchExports {
  initSearchTables(): void;
  threadBytes(): number;
  learnedBytes(): number;
  attachThread(block: Address): void;
  useTable(address: Address, bytes: number, searchNumber: number): void;
  setRules(everyMove: Flag, enteringKing: number, lastPly: number, drawScore: number): void;
  setStyle(root: Address, isOn: Flag, switchAbove: number): void;
  clearRootMoves(): void;
  addRootMove(move: FullMove): void;
  runSearch(
    position: Address,
    network: Address,
    depth: number,
    nodes: number,
    lineCount: number,
    stopsAtMate: Flag,
  ): void;
  rootMove(index: number): Address;
  searchedNodes(): number;
  hashfull(): number;
  tableMove(position: Address): number;
  findMateInOne(position: Address): FullMove;
}

/** assembly/mate/exports.ts */
export interface MateExports {
  openMate(position: Address, address: Address, bytes: number, stackBytes: number, maxPlies: number): number;
  letDefenderStart(): void;
  setMateRule(rule: number): void;
  barMatePosition(): void;
  closeMate(): void;
  pushMateMove(move16: number): Address;
  mayDefenceBeFutile(move16: number): Flag;
  pushInterposition(move16: number): Address;
  popMateMove(): void;
  listMateMoves(): number;
  listedMateMove(index: number): number;
  searchMate(plies: number, avoidsLine: Flag): void;
  mateOutcome(): number;
  matePlies(): number;
  mateMove(): number;
  matePliesAfterMove(): number;
  mateNodes(): number;
  mateHashfull(): number;
  mateCollections(): number;
}

/** What Binaryen's Asyncify pass adds to the single build. */
export interface SuspendExports {
  asyncify_start_unwind(buffer: Address): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(buffer: Address): void;
  asyncify_stop_rewind(): void;
}

export interface CoreExports extends BoardExports, EvalExports, MateExports, SearchExports, Partial<SuspendExports> {
  staticBytes(): number;
}

/** A search parameter of the tuning build. */
export interface Parameter {
  name: string;
  value: number;
  min: number;
  max: number;
}

/** assembly/host.ts */
export interface HostImports {
  checkpoint(nodes: number): boolean;
  reportLines(lineCount: number): void;
  shouldDeepen(timeScale: number): boolean;
  /** Returns the value to use. */
  tunable(parameter: Parameter): number;
}

/** All that a thread needs to make an instance. It can be posted to a worker if the memory is shared. */
export interface Program {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

function readString(memory: WebAssembly.Memory, address: Address): string {
  const bytes = new DataView(memory.buffer).getUint32(address - 4, true);
  return String.fromCharCode(...new Uint16Array(memory.buffer, address, bytes / 2));
}

/** Each instance has its own globals, and so its own search state. */
export function instantiate({ module, memory }: Program, imports: Partial<HostImports> = {}): CoreExports {
  const host = {
    checkpoint: imports.checkpoint ?? (() => false),
    reportLines: imports.reportLines ?? (() => undefined),
    shouldDeepen: imports.shouldDeepen ?? (() => true),
    tunable: (name: Address, value: number, min: number, max: number) =>
      imports.tunable?.({ name: readString(memory, name), value, min, max }) ?? value,
  };
  // The loader's own export wrappers are for managed objects, which the core does not have.
  return instantiateSync(module, { env: { memory }, host }).instance.exports as unknown as CoreExports;
}
