// The library's public types. The build joins them with those that they import, and publishes them as the declarations.
import type { PlayerReport, Problem } from "../../review/player/types.ts";
import type { GameAnalysis, MoveReview, PositionAnalysis, Side } from "../../review/types.ts";
import type { UsiOptions } from "./declarations.ts";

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

/** An editor completes the names and values of `UsiOptions`. To have them checked, write `satisfies UsiOptions`. */
export type GivenOptions = OptionValues | (OptionValues & UsiOptions);

export interface EngineOptions {
  /** USI options to start with. */
  options?: GivenOptions | undefined;
  /** A network in place of the built-in one. `"lite"` is the package's small one, a quarter of the download. */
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

/** `▲７六歩`, `P-76` or `7g7f`. */
export type Notation = "japanese" | "western" | "usi";

export interface SearchLine {
  /** Never empty. */
  moves: string[];
  /** With `notation`: a name for each move. */
  names?: string[];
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
  options?: GivenOptions | undefined;
  /** Gives each line its `names`. */
  notation?: Notation | undefined;
  /** Stops the search, which resolves to the best move so far. If it has not begun, it rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Not called once `signal` has aborted. */
  onProgress?: ((progress: SearchProgress) => void) | undefined;
}

interface SolverRequest {
  /** In milliseconds. */
  moveTime?: number | undefined;
  nodes?: number | undefined;
  /** `tsume` adds the count without futile interpositions. It is the default if the attacker has no king. */
  rules?: "tsume" | "game" | undefined;
  /** By default the option `PostSearchLevel`. `MinLength` improves the line until it is proven or a limit is reached. */
  level?: "None" | "UpperBound" | "MinLength" | undefined;
  /** Gives the result its `names`. */
  notation?: Notation | undefined;
  /** Stops the solver, as a limit would. If it has not begun, it rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** With no limit, the solver runs until it knows the answer or `signal` aborts. */
export interface MateRequest extends SolverRequest {
  /** The side to move attacks, with a check on every move. */
  position: Position;
  /** The side to move is in check, and is the one to be mated. The default if its opponent has no king. */
  defends?: boolean | undefined;
  /** Asks for a `verdict` on these moves, or with `true` on the solver's own solution. */
  check?: boolean | readonly string[] | undefined;
  /** Gets the first proof at once, and the result so far about once a second. Not called once `signal` has aborted. */
  onProgress?: ((progress: MateResult) => void) | undefined;
}

export interface NamedMoves {
  moves: string[];
  /** With `notation`: a name for each move. */
  names?: string[];
}

export interface MateLine extends NamedMoves {
  /** Whether it is proven that no mate is shorter and no defence longer. */
  isShortest: boolean;
  /** How many moves at the start are not proven to be best play. The rest are. */
  unprovenPlies: number;
}

/** Its moves begin with the one at fault. docs/mate.md defines the kinds. */
export interface MateFlaw extends NamedMoves {
  kind:
    | "noMate"
    | "shorterMate"
    | "otherMate"
    | "longerDefence"
    | "piecesLeft"
    | "equalDefence"
    | "freeChoice"
    | "otherLastMove"
    | "detour";
  /** Such as 余詰. */
  term: string;
  isFatal: boolean;
  /** The number in the solution, from 1, of the move that it replaces. */
  ply: number;
}

/** Its moves are the solution that was judged. */
export interface MateVerdict extends NamedMoves {
  /** `flawed` as soon as one flaw is fatal, and `sound` only if every other move is settled. */
  result: "sound" | "flawed" | "unsettled";
  flaws: MateFlaw[];
  /** Each has one move, which needs more time or nodes. */
  unsettled: (NamedMoves & { ply: number })[];
}

/** Its own line counts every legal move, and is empty unless there is a mate. */
export interface MateResult extends MateLine {
  /** `timeout`: a limit or the signal ended the search first. */
  status: "mate" | "nomate" | "timeout";
  /** For a mate under tsume rules: the solution as composers count it. */
  tsume?: MateLine & { plies: number };
  /** The side to move is the defender, so `mate` means that it is lost. */
  defends?: true;
  /** For a defender that is not lost: the move that saves it. */
  escape?: string;
  verdict?: MateVerdict;
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface MateMoveRequest extends SolverRequest {
  /** The attacker is to move. */
  position: Position;
  move: string;
}

/** Its lines begin with the move that was asked about. */
export interface MateMoveResult extends Omit<MateResult, "defends" | "verdict"> {
  /** A move that does not check is `nomate`. */
  isCheck: boolean;
  /** The length of the mate with this move, as a tsume where there is a `tsume`. Null without a mate. */
  plies: number | null;
  /** The longest defence, or the escape. Null if there is none: the move mates, does not check, or is not settled. */
  defence: string | null;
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

export interface PositionStatus {
  /** After the moves. */
  sfen: string;
  /** To move. */
  side: Side;
  inCheck: boolean;
  /** Why the game is over. `mate` is any position without a legal move. The last two follow the engine's options. */
  ending: "mate" | "repetition" | "perpetual-check" | "move-limit" | "try" | null;
  /** Null for a draw, and while the game goes on. */
  winner: Side | null;
  /** Whether the side to move would win by declaring, under `EnteringKingRule`. */
  canDeclare: boolean;
}

export interface NamesRequest {
  /** By default the start position. */
  position?: Position | undefined;
  /** A line of legal moves from there. */
  moves: readonly string[];
  notation: Notation;
}

/** The text or the bytes of a KIF, KI2, CSA, JKF or USI record, a file of one, parsed JKF, or a position with moves. */
export type GameRecord =
  | Position
  | ArrayBuffer
  | ArrayBufferView
  | { name?: string; arrayBuffer(): Promise<ArrayBuffer> }
  | { header: object; moves: readonly object[] };

export interface ReviewProgress {
  /** Positions, the start included. */
  done: number;
  total: number;
  /** The last of those that are done. */
  position: PositionAnalysis;
  /** The move that led to it. */
  move: MoveReview | undefined;
}

/** The limits are for each position. With none, it is 200 ms. */
export interface ReviewOptions {
  moveTime?: number | undefined;
  nodes?: number | undefined;
  depth?: number | undefined;
  multiPv?: number | undefined;
  /** Which game of a record of several, from 1. */
  game?: number | undefined;
  /** Rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: ReviewProgress) => void) | undefined;
}

/** What `tsubame analyze --json` prints. Its scores are from Black's view. */
export interface GameReview extends GameAnalysis {
  version: number;
  /** The file's name, or `-`. */
  file: string;
  game: number;
  format: "kif" | "ki2" | "csa" | "jkf" | "usi";
  players: Record<Side, string | null>;
  /** Under their KIF names. */
  headers: Record<string, string>;
  /** In the record's words, such as 投了. */
  ending: string | null;
  winner: Side | null;
  /** A last move that breaks the rules, as it is written. The review stops before it. */
  illegalMove: string | null;
  warnings: string[];
}

/** A `Map` is one. Either method may return a promise. */
export interface ReportCache {
  get(key: string): string | null | undefined | Promise<string | null | undefined>;
  set(key: string, value: string): unknown;
}

export interface ReportOptions {
  /** By default the commonest name. */
  player?: string | undefined;
  /** For each position. By default 60,000. */
  nodes?: number | undefined;
  /** Whether to make problems of the player's mistakes and missed mates. */
  problems?: boolean | undefined;
  /** Keeps each game's findings, so that a later report searches only new games. Use one for each network. */
  cache?: ReportCache | undefined;
  /** Rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Counts games. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** What `tsubame report --json` prints, with the problems themselves in place of their count. */
export interface Report extends PlayerReport {
  /** Games of other players, copies of a game, and a message for each that cannot be read. */
  leftOut: { others: number; repeats: number; unreadable: string[] };
  problems?: (Problem & { source: string })[];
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
  /** Judges a solver's move: whether it still mates, in how many, and what the defender answers. */
  checkMateMove(request: MateMoveRequest): Promise<MateMoveResult>;
  /** The static evaluation, in centipawns for the side to move. */
  evaluate(position?: Position): Promise<number>;
  /** Answers at once, even during a search. */
  legalMoves(position?: Position): Promise<string[]>;
  /** What the book holds, by count and then by value. Like `legalMoves`, it does not wait for a search. */
  bookMoves(position?: Position): Promise<BookMove[]>;
  /** Answers at once, even during a search. Repetitions count the moves of `position`. */
  status(position?: Position): Promise<PositionStatus>;
  /** Answers at once, even during a search. */
  nameMoves(request: NamesRequest): Promise<string[]>;
  /** Other calls take their turns between its searches. */
  reviewGame(record: GameRecord, options?: ReviewOptions): Promise<GameReview>;
  /** Sums up one player's games. A record may hold several. */
  reportOnPlayer(records: Iterable<GameRecord>, options?: ReportOptions): Promise<Report>;
  perft(request: PerftRequest): Promise<PerftResult>;

  setOptions(options: GivenOptions): Promise<void>;
  loadNetwork(source: NetworkSource): Promise<void>;
  /** The network in use. Undefined for the hand-written evaluation. */
  networkInfo(): Promise<NetworkInfo | undefined>;
  loadBook(source: FileSource): Promise<void>;
  /** Forgets earlier searches. */
  newGame(): Promise<void>;
}

/** Resolves when the engine is ready to search. */
export type CreateEngine = (options?: EngineOptions) => Promise<Engine>;

export interface PoolOptions extends EngineOptions {
  /** How many engines. By default one for each core. */
  size?: number | undefined;
  /** How many calls may wait. One more rejects with the code `queueFull`. By default 1,000. */
  maxQueue?: number | undefined;
}

export interface CallOptions {
  /** If the call is still waiting, it leaves the queue and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/**
 * Several engines behind one queue. Each call gets an engine to itself. If that engine dies, the call rejects with the code
 * `workerDied`, and a new engine takes its place. A change of settings holds for every call that starts after it resolves.
 */
export interface Pool extends Pick<
  Engine,
  | "search"
  | "solveMate"
  | "checkMateMove"
  | "perft"
  | "reviewGame"
  | "reportOnPlayer"
  | "setOptions"
  | "loadNetwork"
  | "networkInfo"
  | "loadBook"
  | "newGame"
  | "terminate"
> {
  readonly size: number;
  /** `replaced` counts the engines that have died. */
  readonly stats: { running: number; waiting: number; replaced: number };
  evaluate(position?: Position, options?: CallOptions): Promise<number>;
  legalMoves(position?: Position, options?: CallOptions): Promise<string[]>;
  bookMoves(position?: Position, options?: CallOptions): Promise<BookMove[]>;
  status(position?: Position, options?: CallOptions): Promise<PositionStatus>;
  nameMoves(request: NamesRequest, options?: CallOptions): Promise<string[]>;
}

/** Resolves when every engine is ready to search. */
export type CreatePool = (options?: PoolOptions) => Promise<Pool>;
