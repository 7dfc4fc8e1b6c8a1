import type { JobHandler } from "../../kit/job.ts";
import { MATE } from "../../../shogi/score.ts";
import { searchToolCache } from "../../kit/searching.ts";
import type { StoredGame } from "./game.ts";
import { scoredPlies } from "./positions.ts";
import type { RelabelInput } from "./rewrite.ts";

export default function relabelHandler(): JobHandler<RelabelInput, StoredGame[]> {
  const toolsFor = searchToolCache();
  return {
    run({ evaluation, nodes, depth, games }) {
      const { board, search } = toolsFor(evaluation, nodes);
      const searches = (nodes ?? depth) !== undefined;
      if (searches) search.clear();
      return games.map(({ game, place }) => {
        for (const plies = scoredPlies(board, game, place); !plies.next().done;) {
          const line = searches ? search.search(board, { nodes, depth }).lines[0] : undefined;
          game.scores[board.length] = searches ? (line?.score ?? -MATE) : search.evaluate(board);
          // A record's move is its best move. In a longer game the moves are those that were played.
          if (line && game.moves.length === 1) game.moves[0] = line.moves[0]!;
        }
        return game;
      });
    },
  };
}
