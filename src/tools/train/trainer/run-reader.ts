import type { Board } from "../../../wasm/board.ts";
import { GameFile, isGameFile } from "../data/game-file.ts";
import { InputFile } from "../data/input-file.ts";
import { lookAhead } from "../data/look-ahead.ts";
import { loadRecord, scoredPlies } from "../data/positions.ts";
import { type Label, RECORD_BYTES } from "../data/psv.ts";
import { type Run, RUN_LENGTH } from "./runs.ts";

/** Fetches runs from their files. */
export class RunReader {
  private readonly files: (GameFile | InputFile)[];

  constructor(
    private readonly board: Board,
    paths: string[],
    private readonly lookAheadShare = 0,
  ) {
    this.files = paths.map((path) => new InputFile(path)).map((file) => (isGameFile(file) ? new GameFile(file) : file));
  }

  /** Puts the board on each of the run's positions that `mask` selects. */
  *positions(run: Run, mask = run.mask): Generator<Label> {
    const file = this.files[run.file]!;
    const end = RUN_LENGTH - Math.clz32(mask);
    if (file instanceof GameFile) {
      const { board } = this;
      const game = file.gameAt(run);
      if (this.lookAheadShare > 0) game.scores = lookAhead(game.scores, this.lookAheadShare);
      for (const label of scoredPlies(board, game, file.describe(run), run.firstPly, run.firstPly + end))
        if (mask & (1 << (board.length - run.firstPly))) yield label;
      return;
    }
    const records = file.read(run.offset, run.bytes);
    for (let index = 0; index < end; index++) {
      if (!(mask & (1 << index))) continue;
      const record = records.subarray(index * RECORD_BYTES, (index + 1) * RECORD_BYTES);
      yield loadRecord(this.board, file, run.number * RUN_LENGTH + index, record);
    }
  }
}
