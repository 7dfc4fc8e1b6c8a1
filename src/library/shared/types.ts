// The library's public types. This file imports nothing, since it is published as the declarations.

/** A file's contents, or where to get it: a URL, which may be of another origin, or in Node also a path. */
export type FileSource = string | URL | ArrayBuffer | ArrayBufferView;

/** A network with the files that were published beside it, for when they do not lie in one folder. */
export interface NetworkFiles {
  /** nn.bin */
  network: FileSource;
  /** progress.bin */
  progress?: FileSource | undefined;
  /** eval_options.txt */
  evalOptions?: FileSource | undefined;
}

/** Beside a URL or a path, progress.bin and eval_options.txt are found by themselves. A folder's URL ends in a slash. */
export type NetworkSource = FileSource | NetworkFiles;

export interface NetworkInfo {
  /** Such as `SFNN_ka2_2048_8_64_progress8` or `HalfKP 256x2-32-32`. */
  shape: string;
  /** The `FV_SCALE` in force. Undefined for Tsubame's own networks, which take none. */
  fvScale: number | undefined;
  /** Whether eval_options.txt sets it, so that the option has no effect. */
  isScaleStated: boolean;
}

/** USI options by name, such as `{ Threads: 2, SkillLevel: 5 }`. Names ignore case. */
export type OptionValues = Record<string, string | number | boolean>;

export interface EngineOptions {
  /** USI options to start with. */
  options?: OptionValues | undefined;
  /** A network in place of the built-in one. */
  network?: NetworkSource | undefined;
  /** An opening book in place of the built-in one. */
  book?: FileSource | undefined;
  /** By default `threaded` wherever memory can be shared: in Node, and on a cross-origin isolated page. */
  build?: Build | undefined;
  /** The most that the wasm memory may grow to. A hash table that does not fit shrinks, with a notice. */
  maxMemoryMegabytes?: number | undefined;
  /** Browsers only: a copy of the package's dist/browser/ folder, which holds the worker, the wasm and the network. */
  baseUrl?: string | URL | undefined;
  /** Browsers only: overrides `baseUrl` for worker.js. */
  workerUrl?: string | URL | undefined;
  /** Browsers only: overrides `baseUrl` for tsubame.wasm, the threaded build. */
  wasmUrl?: string | URL | undefined;
  /** Browsers only: overrides `baseUrl` for tsubame-single.wasm. */
  singleWasmUrl?: string | URL | undefined;
  /** Receives what USI would print as `info string`, during start-up and typed calls. */
  onNotice?: ((text: string) => void) | undefined;
  /** Browsers only: follows the downloads of the package's own files. With it, one that is silent for 20 s fails. */
  onDownload?: ((progress: DownloadProgress) => void) | undefined;
}

export interface DownloadProgress {
  url: string;
  bytes: number;
  /** Undefined if the server does not say. */
  totalBytes: number | undefined;
}

export type Build = "threaded" | "single";

/**
 * An SFEN, `startpos`, `sfen …` or `position …`, each with optional `moves …`; or the same as an object, where `sfen`
 * defaults to the start position. Moves are USI text, such as `7g7f`, `8h2b+` and `P*5e`.
 */
export type Position = string | { sfen?: string | undefined; moves?: readonly string[] | undefined };

/** For the side to move. `cp` is hundredths of a pawn. `mate` counts plies, and is negative for the side being mated. */
export interface Score {
  type: "cp" | "mate";
  value: number;
}

export interface SearchLine {
  /** Never empty. */
  moves: string[];
  score: Score;
  /** `lower`: the true score is at least `score`. `upper`: at most. */
  bound: "exact" | "lower" | "upper";
  depth: number;
  selectiveDepth: number;
}

export interface SearchProgress {
  /** A whole set of lines, best first. */
  lines: SearchLine[];
  nodes: number;
  /** Nodes per second. */
  nps: number;
  /** In milliseconds. */
  time: number;
  /** How full the hash table is, per mille. */
  hashfull: number;
}

export interface SearchResult extends SearchProgress {
  /** A move, `resign` or `win` (a declaration). A position without a legal move gives `resign` and no lines. */
  bestMove: string;
  /** The reply that the engine expects. */
  ponderMove?: string;
}

/** As in USI's `go`, in milliseconds. The times exclude this move's increment. */
export interface Clock {
  blackTime?: number | undefined;
  whiteTime?: number | undefined;
  blackIncrement?: number | undefined;
  whiteIncrement?: number | undefined;
  byoyomi?: number | undefined;
}

/** The first limit reached ends the search. With none, it analyses at full strength until `signal` aborts. */
export interface SearchRequest {
  /** By default the start position. */
  position?: Position | undefined;
  depth?: number | undefined;
  nodes?: number | undefined;
  /** In milliseconds. */
  moveTime?: number | undefined;
  /** The engine plans its own time, and may play from its book. */
  clock?: Clock | undefined;
  /** How many lines to report. By default the `MultiPV` option. */
  multiPv?: number | undefined;
  /** Consider only these first moves. */
  searchMoves?: readonly string[] | undefined;
  /** USI options for this search only, such as `{ SkillLevel: 3 }`. */
  options?: OptionValues | undefined;
  /** Stops the search, which resolves to the best move so far. If it has not begun, it rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Not called once `signal` has aborted. */
  onProgress?: ((progress: SearchProgress) => void) | undefined;
}

/** With no limit, the solver runs until it knows the answer or `signal` aborts. */
export interface MateRequest {
  /** The side to move attacks, with a check on every move. */
  position: Position;
  /** In milliseconds. */
  moveTime?: number | undefined;
  nodes?: number | undefined;
  /** Stops the solver, as a limit would. If it has not begun, it rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface MateResult {
  /** `timeout`: a limit or the signal ended the search first. */
  status: "mate" | "nomate" | "timeout";
  /** Empty unless there is a mate. */
  moves: string[];
  /** Whether it is proven that no mate is shorter and no defence longer. */
  isShortest: boolean;
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface PerftRequest {
  /** By default the start position. */
  position?: Position | undefined;
  depth: number;
  /** Rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface PerftResult {
  nodes: number;
  /** The count under each first move. */
  moves: Record<string, number>;
}

export interface BookMove {
  move: string;
  /** The expected answer. */
  reply: string | null;
  /** In centipawns, for the side that plays the move. 0 in a book without values. */
  value: number;
  depth: number;
  /** How often it was played. */
  count: number;
  /** Its part of the position's count, from 0 to 1. */
  share: number;
}

export type MessageListener = (line: string) => void;

/**
 * Typed calls and raw commands take turns, in the order they were made. They share the options and the hash table, but
 * not the position. Bad input rejects with an Error named `InputError`, and changes nothing.
 */
export interface Engine {
  /** The single build has one thread, whatever `Threads` says. */
  readonly build: Build;

  /** Sends a USI command. */
  postMessage(line: string): void;
  /** `listener` gets the answers to `postMessage`, one line a call. */
  addMessageListener(listener: MessageListener): void;
  removeMessageListener(listener: MessageListener): void;
  /** Frees the workers and the memory. Unfinished and later calls reject, and listeners hear nothing more. */
  terminate(): void;

  search(request?: SearchRequest): Promise<SearchResult>;
  solveMate(request: MateRequest): Promise<MateResult>;
  /** The static evaluation, in centipawns for the side to move. */
  evaluate(position?: Position): Promise<number>;
  /** Answers at once, even during a search. */
  legalMoves(position?: Position): Promise<string[]>;
  /** What the book holds, by count and then by value. Like `legalMoves`, it does not wait for a search. */
  bookMoves(position?: Position): Promise<BookMove[]>;
  perft(request: PerftRequest): Promise<PerftResult>;

  setOptions(options: OptionValues): Promise<void>;
  loadNetwork(source: NetworkSource): Promise<void>;
  /** The network in use. Undefined for the hand-written evaluation. */
  networkInfo(): Promise<NetworkInfo | undefined>;
  loadBook(source: FileSource): Promise<void>;
  /** Forgets earlier searches. */
  newGame(): Promise<void>;
}

/** Resolves when the engine is ready to search. */
export type CreateEngine = (options?: EngineOptions) => Promise<Engine>;
