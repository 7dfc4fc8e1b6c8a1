// What passes between the caller's thread and the worker that holds the engine.
import type { Notice } from "../../base/notice.ts";
import type { PositionAnswer, PositionRequest } from "../../review/types.ts";
import type {
  BookMove,
  Build,
  MateMoveRequest,
  MateMoveResult,
  MateRequest,
  MateResult,
  NamesRequest,
  NetworkInfo,
  OptionValues,
  PerftRequest,
  PerftResult,
  Position,
  PositionStatus,
  SearchProgress,
  SearchRequest,
  SearchResult,
} from "./types.ts";

/** A file's bytes, or its URL or path. */
export type Source = Uint8Array | string;

/** The files of one network, by the names that they have in its folder. */
export type Folder = Map<string, Source>;

/** A file of the package. Bundlers get it inside a script, as gzip in base64. */
export type Asset = Source | { packed: string };
export type AssetName = "tsubame.wasm" | "tsubame-single.wasm" | "tsubame.nnue" | "tsubame-lite.nnue" | "book.db";

export interface Settings {
  options?: OptionValues | undefined;
  network?: Source | Folder | undefined;
  book?: Source | undefined;
}

export interface Start extends Settings {
  build: Build;
  maxMemoryMegabytes?: number | undefined;
  /** A new shared memory, where the host supplies its own. */
  memory?: WebAssembly.Memory | undefined;
  /** Spends a moment on reaching full speed. A page would rather show its first line. */
  warmsUp?: boolean;
  /** What a relative URL is relative to. */
  pageUrl?: string | undefined;
}

/** The typed calls: the argument, then the result. */
export interface Calls {
  start: [Start, void];
  configure: [Settings, void];
  search: [Omit<SearchRequest, "signal" | "onProgress">, SearchResult];
  solveMate: [Omit<MateRequest, "signal" | "onProgress">, MateResult];
  checkMateMove: [Omit<MateMoveRequest, "signal">, MateMoveResult];
  evaluate: [Position | undefined, number];
  legalMoves: [Position | undefined, string[]];
  bookMoves: [Position | undefined, BookMove[]];
  status: [Position | undefined, PositionStatus];
  nameMoves: [NamesRequest, string[]];
  /** One search of a review. */
  examine: [Omit<PositionRequest, "signal">, PositionAnswer];
  perft: [Omit<PerftRequest, "signal">, PerftResult];
  networkInfo: [undefined, NetworkInfo | undefined];
  newGame: [undefined, void];
}

export type Call = { [Method in keyof Calls]: { method: Method; argument: Calls[Method][0] } }[keyof Calls];

export type ToWorker =
  | { type: "line"; line: string }
  | { type: "call"; id: number; call: Call }
  | { type: "abort"; id: number }
  | { type: "asset"; name: AssetName; asset: Asset | Notice }
  | { type: "close" };

export type FromWorker =
  | { type: "line"; line: string }
  | { type: "notice"; text: string }
  | { type: "progress"; id: number; progress: SearchProgress | MateResult }
  | { type: "done"; id: number; result: unknown }
  | { type: "failed"; id: number; cause: Notice; isBadInput: boolean }
  | { type: "aborted"; id: number }
  | { type: "locate"; name: AssetName }
  /** The first `lines` raw commands have all finished. */
  | { type: "idle"; lines: number }
  | { type: "closed" };
