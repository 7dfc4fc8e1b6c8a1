import type { Board } from "./board.ts";
import type { Core } from "./core.ts";
import { HashTable } from "./hash-table.ts";
import type { Move } from "../shogi/move.ts";
import type { Network } from "./network/network.ts";
import { DEFAULT_RULES, type Rules } from "../shogi/rules.ts";
import type { Score } from "../shogi/score.ts";
import { Searcher, type SearchObserver, type SearchOutcome } from "./searcher.ts";
import { Workspace } from "./workspace.ts";

export interface LocalLimits extends SearchObserver {
  depth?: number | undefined;
  nodes?: number | undefined;
  lineCount?: number | undefined;
  rootMoves?: Move[] | undefined;
}

/** A blocking search on the calling thread, for tools that run one search per core. The same calls give the same results. */
export class LocalSearch {
  /** Undefined selects the hand-written evaluation. */
  network: Network | undefined;
  rules: Rules = DEFAULT_RULES;
  private readonly workspace: Workspace;
  private readonly table: HashTable;
  readonly searcher: Searcher;

  constructor(core: Core, hashMegabytes: number, network?: Network) {
    this.network = network;
    this.workspace = new Workspace(core);
    this.table = new HashTable(core, hashMegabytes);
    this.searcher = new Searcher(core, this.workspace.view);
  }

  /** Has no lines if there is no legal move. It does not look for a declaration at the root. */
  search(board: Board, limits: LocalLimits): SearchOutcome {
    const rootMoves = limits.rootMoves ?? board.legalMoves("useful");
    if (rootMoves.length === 0) return { lines: [], nodes: 0 };
    const job = {
      position: this.workspace.loadGame(board),
      rootMoves,
      table: this.table.beginSearch(limits.nodes),
      network: this.network?.address ?? 0,
      rules: this.rules,
      drawScore: 0,
      everyMove: false,
      lineCount: limits.lineCount ?? 1,
      depth: limits.depth,
      nodes: limits.nodes,
      stopsAtMate: true,
    };
    return this.searcher.search(job, limits);
  }

  /** The static value for the side to move. */
  evaluate(board: Board): Score {
    return this.searcher.exports.staticValue(board.address, this.network?.address ?? 0);
  }

  /** Forgets every earlier search. */
  clear(): void {
    this.table.clear();
    this.workspace.clear();
  }

  dispose(): void {
    this.table.dispose();
    this.workspace.dispose();
  }
}
