// The trainer's index of its data. Positions stay in their files; it knows where each run of up to 32 lies.
import type { Board } from "../../../wasm/board.ts";
import { UNSCORED } from "../data/game.ts";
import { GameFile, isGameFile } from "../data/game-file.ts";
import { InputFile } from "../data/input-file.ts";
import { KeySet } from "../data/key-set.ts";
import { loadRecord, scoredPlies } from "../data/positions.ts";
import { countRecords, RECORD_BYTES } from "../data/psv.ts";

export const RUN_LENGTH = 32;

/** Successive plies of one game, or successive records. */
export interface Run {
  file: number;
  /** The game's number, or the run's index in a file of records. */
  number: number;
  offset: number;
  bytes: number;
  firstPly: number;
  /** A bit for each position to use. */
  mask: number;
}

const WORDS = 6;

/** Its words are in shared memory, so posting them to a worker copies nothing. */
export class RunList {
  constructor(
    public words = new Uint32Array(new SharedArrayBuffer(4 * WORDS * 256)),
    public length = 0,
  ) {}

  push({ file, number, offset, bytes, firstPly, mask }: Run): void {
    if (this.length * WORDS === this.words.length) {
      const old = this.words;
      this.words = new Uint32Array(new SharedArrayBuffer(2 * old.byteLength));
      this.words.set(old);
    }
    const offsetHigh = Math.floor(offset / 2 ** 32);
    this.words.set([file, number, offset, (offsetHigh << 16) | firstPly, bytes, mask], this.length++ * WORDS);
  }

  at(index: number): Run {
    const [file = 0, number = 0, low = 0, packed = 0, bytes = 0, mask = 0] = this.words.subarray(
      index * WORDS,
      (index + 1) * WORDS,
    );
    return { file, number, offset: (packed >>> 16) * 2 ** 32 + low, bytes, firstPly: packed & 0xffff, mask };
  }
}

export interface DataIndex {
  training: RunList;
  heldOut: RunList;
}

class Indexer implements DataIndex {
  readonly training = new RunList();
  readonly heldOut = new RunList();

  constructor(
    private readonly board: Board,
    private readonly holdOut: number,
    private readonly seen: KeySet | undefined,
  ) {}

  /** A game's number alone decides whether it is held out, so a file can grow without mixing the two sets. */
  addGames(games: GameFile, file: number): void {
    for (const { game, place } of games.games()) {
      const masks = new Array<number>(Math.ceil(game.moves.length / RUN_LENGTH)).fill(0);
      const use = (ply: number): void => void (masks[Math.floor(ply / RUN_LENGTH)]! |= 1 << (ply % RUN_LENGTH));
      if (!this.seen) game.scores.forEach((score, ply) => score !== UNSCORED && use(ply));
      else {
        const plies = scoredPlies(this.board, game, games.describe(place));
        while (!plies.next().done) if (this.seen.add(this.board.key)) use(this.board.length);
      }
      const isHeldOut = Math.floor(place.number * this.holdOut) > Math.floor((place.number - 1) * this.holdOut);
      masks.forEach((mask, index) => this.add({ file, ...place, firstPly: index * RUN_LENGTH, mask }, isHeldOut));
    }
  }

  /** Records do not say which game they are from, so the end of the file is held out. */
  addRecords(input: InputFile, file: number): void {
    const count = countRecords(input);
    for (let first = 0; first < count; first += RUN_LENGTH) {
      const length = Math.min(RUN_LENGTH, count - first);
      let mask = 2 ** length - 1;
      for (let index = first; this.seen && index < first + length; index++) {
        loadRecord(this.board, input, index, input.scan(index * RECORD_BYTES, RECORD_BYTES));
        if (!this.seen.add(this.board.key)) mask &= ~(1 << (index - first));
      }
      const place = { number: first / RUN_LENGTH, offset: first * RECORD_BYTES, bytes: length * RECORD_BYTES };
      this.add({ file, ...place, firstPly: 0, mask }, first >= count * (1 - this.holdOut));
    }
  }

  private add(run: Run, isHeldOut: boolean): void {
    if (run.mask !== 0) (isHeldOut ? this.heldOut : this.training).push(run);
  }
}

/** `holdOut` is the share to keep for validation. */
export function indexData(board: Board, paths: string[], holdOut: number, dropsDuplicates: boolean): DataIndex {
  const indexer = new Indexer(board, holdOut, dropsDuplicates ? new KeySet() : undefined);
  paths.forEach((path, file) => {
    const input = new InputFile(path);
    try {
      if (isGameFile(input)) indexer.addGames(new GameFile(input), file);
      else indexer.addRecords(input, file);
    } finally {
      input.close();
    }
  });
  return { training: indexer.training, heldOut: indexer.heldOut };
}
