import type { Engine } from "./engine.ts";

/** Captures, drops and checks abound, so every part of the search runs. */
const BUSY_POSITION = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const LIMITS = { nodes: 30_000, moveTime: 500 };

/**
 * V8 optimises a function only once it has run for a while, so a new engine's first search runs at half speed. This one
 * takes its place, and leaves no trace.
 */
export async function warmUp(engine: Engine): Promise<void> {
  const { givenPosition } = engine;
  engine.setPosition(BUSY_POSITION);
  await engine.go(LIMITS);
  engine.setPosition(givenPosition);
  engine.newGame();
}
