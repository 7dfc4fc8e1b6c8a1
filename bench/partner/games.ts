// Games of the engine against itself at any strength and strategy, on the calling thread.
import { seededRandom } from "../../src/base/random.ts";
import { Engine } from "../../src/engine/engine.ts";
import { nodePlatform } from "../../src/node/platform.ts";
import { DECLARE_WIN } from "../../src/shogi/move.ts";
import type { Color } from "../../src/shogi/pieces.ts";
import { DEFAULT_RULES } from "../../src/shogi/rules.ts";
import type { Setup } from "../../src/shogi/setup.ts";
import { FULL_STRENGTH, type StrategyName } from "../../src/shogi/strategies.ts";
import { findEnding } from "../../src/wasm/ending.ts";

export interface Player {
  Strength: number;
  Strategy?: StrategyName;
}

/** Without a limit the engine would analyse. The first is far more than any step uses. */
const NODES = { ofStep: 10_000_000, atFullStrength: 20_000 };

export function sparringEngine(seed: number): Engine {
  const platform = nodePlatform();
  delete platform.startWorker;
  const engine = new Engine(platform);
  engine.random = seededRandom(seed);
  engine.options.set("USI_Hash", 1);
  return engine;
}

export async function moveOf(engine: Engine, { Strength, Strategy = "None" }: Player): Promise<number> {
  engine.options.set("Strength", Strength);
  engine.options.set("Strategy", Strategy);
  return (await engine.go({ nodes: Strength < FULL_STRENGTH ? NODES.ofStep : NODES.atFullStrength })).bestMove;
}

/** A game that reaches `plies` has no winner. */
export async function playGame(
  engine: Engine,
  players: [Player, Player],
  plies = 400,
): Promise<{ winner: Color | undefined; positions: Setup[] }> {
  const { board } = engine;
  engine.setPosition("startpos");
  const positions = [board.toSetup()];
  while (board.length < plies) {
    const move = await moveOf(engine, players[board.side]);
    if (move === DECLARE_WIN) return { winner: board.side, positions };
    positions.push(board.push(move).toSetup());
    const ending = findEnding(board, DEFAULT_RULES);
    if (ending) return { winner: ending.winner, positions };
  }
  return { winner: undefined, positions };
}
