// How a checkpoint's quantised values compare with its float ones, and with a teacher's, on the positions of the
// games that training held out: node dist/dev/network-accuracy.js CHECKPOINT GAMES [TEACHER]
import { readFileSync } from "node:fs";
import { loadEvaluation } from "../src/node/evaluation.ts";
import { loadCore } from "../src/node/platform.ts";
import { BLACK, WHITE } from "../src/shogi/pieces.ts";
import { readGames } from "../src/tools/train/data/game-file.ts";
import { scoredPlies } from "../src/tools/train/data/positions.ts";
import { decodeCheckpoint } from "../src/tools/train/trainer/checkpoint.ts";
import { DEFAULT_SETTINGS } from "../src/tools/train/trainer/settings.ts";
import { Board } from "../src/wasm/board.ts";
import { LocalSearch } from "../src/wasm/local-search.ts";
import { loadOwnNetwork } from "../src/wasm/network/own-network.ts";
import { FloatModel } from "./training/float-model.ts";

/** Every twentieth game is held out at both of the usual shares, 0.05 and 0.1. */
const GAME_STEP = 20;
const POSITIONS = 50_000;
const BANDS = [0, 300, 1000, 2000, 4000, Infinity];

const FULL_SET = 40;

function isHandicap(board: Board): boolean {
  const { squares, hands } = board.toSetup();
  const held = hands.flatMap((hand) => [...hand]).reduce((sum, count) => sum + count, 0);
  return squares.filter(Boolean).length + held < FULL_SET;
}

function hasEnteredKing(board: Board): boolean {
  return board.kingSquare(BLACK)! % 9 < 3 || board.kingSquare(WHITE)! % 9 > 5;
}

const [path, games, evalDir] = process.argv.slice(2);
if (!path || !games) throw new Error("give a checkpoint, a game file, and optionally a teacher at FV_SCALE 24");

const { shape, state } = decodeCheckpoint(path, readFileSync(path));
const model = new FloatModel({ ...DEFAULT_SETTINGS, shape, rate: 0 });
model.state.set(state);
const core = loadCore();
const board = new Board(core);
const student = new LocalSearch(core, 1, loadOwnNetwork(core, model.quantised()));
const teacher = evalDir ? new LocalSearch(core, 1, loadEvaluation(core, { evalDir, fvScale: 24 })) : undefined;

const rows: { float: number; quantised: number; taught: number; isHandicap: boolean; hasEnteredKing: boolean }[] = [];
let number = 0;
for (const game of readGames(games)) {
  if (++number % GAME_STEP !== 0) continue;
  for (const plies = scoredPlies(board, game, games); !plies.next().done;) {
    if (!board.inCheck)
      rows.push({
        float: model.valueOf(board),
        quantised: student.evaluate(board),
        taught: teacher?.evaluate(board) ?? 0,
        isHandicap: isHandicap(board),
        hasEnteredKing: hasEnteredKing(board),
      });
  }
  if (rows.length >= POSITIONS) break;
}

type Row = (typeof rows)[number];
const meanOf = (list: Row[], of: (row: Row) => number): number =>
  list.reduce((sum, row) => sum + of(row), 0) / list.length;
const spread = Math.sqrt(meanOf(rows, ({ float }) => float ** 2) - meanOf(rows, ({ float }) => float) ** 2);
const difference = meanOf(rows, ({ float, quantised }) => Math.abs(float - quantised));
console.log(`${rows.length} positions, standard deviation ${spread.toFixed(0)}`);
console.log(
  `quantised against float: mean difference ${difference.toFixed(1)}, ${((100 * difference) / spread).toFixed(2)}%`,
);

function compareWithTeacher(title: string, belongs: (row: Row) => boolean): void {
  const group = rows.filter(belongs);
  const ratio = meanOf(group, ({ quantised }) => Math.abs(quantised)) / meanOf(group, ({ taught }) => Math.abs(taught));
  const error = meanOf(group, ({ quantised, taught }) => Math.abs(quantised - taught));
  console.log(
    `${title}: ${group.length} positions, ${ratio.toFixed(2)} times the teacher's size, mean difference ${error.toFixed(0)}`,
  );
}

if (teacher) {
  // Bands go by the mean of the two values: choosing by either alone would make the other look too small.
  const size = ({ quantised, taught }: Row): number => Math.abs(quantised + taught) / 2;
  BANDS.slice(1).forEach((high, band) => {
    const low = BANDS[band]!;
    compareWithTeacher(`${low} to ${high}`, (row) => size(row) >= low && size(row) < high);
  });
  compareWithTeacher("all", () => true);
  compareWithTeacher("handicap games", (row) => row.isHandicap);
  compareWithTeacher("a king in the far three ranks", (row) => row.hasEnteredKing);
}
