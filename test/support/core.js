import { readFileSync } from "node:fs";
import { Board } from "../../src/wasm/board.ts";
import { Core, createMemory } from "../../src/wasm/core.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { formatMove } from "../../src/shogi/move.ts";
import { pick, seededRandom } from "../../src/base/random.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { packagePath } from "../../src/node/paths.ts";

let probe;

/** The build with assertions and test exports. */
export function probeCore() {
  probe ??= new WebAssembly.Module(readFileSync(packagePath("dist", "dev", "probe.wasm")));
  return new Core(probe, createMemory(true));
}

export function moveTexts(moves) {
  return moves.map(formatMove).sort();
}

const STARTS = [
  START_SFEN,
  START_SFEN,
  HANDICAPS["6-pieces"],
  "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
  "9/9/9/3k5/9/5K3/9/9/9 b RB2G2S2N2L9Prb2g2s2n2l9p 1",
];

/** Yields one board at each position of seeded random games. Captures and checks are favoured, so that games get sharp. */
export function* randomPositions(core, seed, games, plies = 120) {
  const board = new Board(core);
  for (let game = 0; game < games; game++) {
    const random = seededRandom(seed, game);
    board.setSfen(STARTS[game % STARTS.length]);
    while (board.length < plies && board.hasLegalMove()) {
      const favoured = random() < 0.35 ? board.legalMoves(random() < 0.6 ? "captures" : "checks") : [];
      yield board.push(pick(favoured, random) ?? pick(board.legalMoves(), random));
    }
  }
  board.dispose();
}

/** The moves after which the opponent is in check and has no reply, found by trying them all. */
export function matingMoves(board) {
  return board.legalMoves().filter((move) => {
    const mates = board.push(move).inCheck && !board.hasLegalMove();
    board.pop();
    return mates;
  });
}
