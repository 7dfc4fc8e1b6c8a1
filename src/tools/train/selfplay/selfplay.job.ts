import type { JobHandler } from "../../kit/job.ts";
import { seededRandom } from "../../../base/random.ts";
import type { StoredGame } from "../data/game.ts";
import { searchToolCache } from "../../kit/searching.ts";
import { playGame } from "./play-game.ts";
import type { SelfplayInput } from "./selfplay.ts";

export default function selfplayHandler(): JobHandler<SelfplayInput, StoredGame> {
  const toolsFor = searchToolCache();
  return {
    run({ evaluation, play, seed, index, start }) {
      const { board, search } = toolsFor(evaluation, play.nodes);
      return playGame(board, search, start, play, seededRandom(seed, index, 1));
    },
  };
}
