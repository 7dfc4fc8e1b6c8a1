// A played game as a record that a GUI opens, with the scores that it draws its graph from.
import type { Board } from "../../wasm/board.ts";
import { type Game, gameOf, mainNodes, playLine } from "../../records/game.ts";
import { Color, RecordMetadataKey as Key, SpecialMoveType as Ending } from "tsshogi";
import type { OutputFormat } from "../../records/write/encode.ts";
import { type GameRecord, isFault, type Reason, SIDES } from "./game.ts";
import { matePlies } from "./usi-replies.ts";

const DRAWS: Partial<Record<Reason, Ending>> = { repetition: Ending.REPETITION_DRAW, "move limit": Ending.MAX_MOVES };
const LOSSES: Partial<Record<Reason, Ending>> = {
  mate: Ending.MATE,
  time: Ending.TIMEOUT,
  hang: Ending.TIMEOUT,
  resignation: Ending.RESIGN,
  adjudication: Ending.RESIGN,
  try: Ending.RESIGN,
};

/** The formats state an ending for the side to move, and lack some of ours: the nearest with the same winner stands in. */
function endingOf({ winner, reason }: GameRecord, toMove: GameRecord["winner"]): Ending {
  if (winner === null) return DRAWS[reason] ?? Ending.DRAW;
  if (winner !== toMove) return LOSSES[reason] ?? Ending.FOUL_LOSE;
  if (reason === "declaration") return Ending.ENTERING_OF_KING;
  return isFault(reason) || reason === "perpetual check" ? Ending.FOUL_WIN : Ending.INTERRUPT;
}

/** ShogiHome's lines for KIF, and floodgate's for CSA. `score` is for Black. */
function scoreComment(score: number, depth: number | null, format: OutputFormat): string {
  if (format === "csa") return `* ${score}`;
  const plies = matePlies(score);
  const winner = score > 0 ? "先手勝ち" : "後手勝ち";
  const value = plies === undefined ? `#評価値=${score}` : `#詰み=${winner}${plies > 0 ? `:${plies}手` : ""}`;
  return depth === null ? value : `${value}\n#深さ=${depth}`;
}

/** The moves are checked on `board`, since a file may have been edited. */
export function toKifuGame(game: GameRecord, format: OutputFormat, board: Board): Game {
  const { opening, moves, reason, detail } = game;
  const record = playLine(board.setGame({ sfen: opening.sfen, moves: [...opening.moves, ...moves] }).toGameLine());
  record.metadata.setStandardMetadata(Key.BLACK_NAME, game.black);
  record.metadata.setStandardMetadata(Key.WHITE_NAME, game.white);
  for (const [index, node] of mainNodes(record)
    .slice(1 + opening.moves.length)
    .entries()) {
    const score = game.scores[index] ?? null;
    const sign = node.nextColor === Color.WHITE ? 1 : -1;
    node.setElapsedMs(game.times[index] ?? 0);
    if (score !== null) node.comment = scoreComment(sign * score, game.depths[index] ?? null, format);
  }
  record.append(endingOf(game, SIDES[board.side]));
  record.current.comment = `${game.winner ? `${game.winner} wins` : "draw"} (${reason})${detail ? `: ${detail}` : ""}`;
  return gameOf(record);
}
