// A generation's first step: the best generation so far plays the pool.
import { existsSync } from "node:fs";
import { seededRandom } from "../../base/random.ts";
import { type GameJob, isFault, pointsOf } from "../arena/game.ts";
import { readJournal } from "../kit/journal.ts";
import type { MatchGame } from "../match/match.ts";
import { MATCH_FILE } from "../match/match-file.ts";
import { runJobsUntil } from "../kit/run-jobs-until.ts";
import type { Config } from "./config.ts";
import { generationFiles } from "./folder.ts";
import { bestOf, generationName, type Results, type Verdict } from "./history.ts";
import { conditionsOf, type Host, openGames } from "./matches.ts";
import { OpponentTable } from "./opponents.ts";
import { generationSpec, LEARNER, poolOf } from "./players.ts";
import { writePositions } from "./positions.ts";
import type { ThompsonBook } from "./thompson-book.ts";

function opponentIn({ black, white }: MatchGame): string {
  return black === LEARNER ? white : black;
}

function teachBook(book: ThompsonBook, game: MatchGame): void {
  if (!isFault(game.reason)) book.learn(game);
}

/** Gives `book` the games of a generation whose play has ended, and returns them. Old ones may have been deleted. */
export function replayGames({ folder }: Config, generation: number, book: ThompsonBook): MatchGame[] {
  const path = generationFiles(folder, generation).games;
  const games = existsSync(path) ? readJournal(path, MATCH_FILE).entries : [];
  for (const game of games) teachBook(book, game);
  return games;
}

async function playMissing(config: Config, history: Verdict[], book: ThompsonBook, host: Host): Promise<MatchGame[]> {
  const generation = history.length + 1;
  const best = bestOf(history);
  const { games: total, limits } = config.play;
  const learner = { ...generationSpec(config, best, limits), name: LEARNER };
  const pool = poolOf(config, history, limits);
  const conditions = conditionsOf(config);
  const plan = { engines: [learner, ...pool], tournament: "gauntlet" as const, games: total, openings: [], conditions };
  const file = openGames(generationFiles(config.folder, generation).games, plan, config, host);

  const table = new OpponentTable(
    pool.map(({ name }) => name),
    history.flatMap(({ parent, played }) => (parent === best ? played : [])),
  );
  const games: MatchGame[] = [];
  const count = (game: MatchGame): void => {
    games.push(game);
    table.add(opponentIn(game), pointsOf(game, LEARNER));
    teachBook(book, game);
  };
  file.entries.forEach(count);

  const done = new Set(games.map(({ game }) => game));
  const numbers = new WeakMap<GameJob, number>();
  // Each job is made only when there is room for it, from all the results up to then.
  function* jobs(): Generator<GameJob> {
    for (let game = 0; game < total; game++) {
      if (done.has(game)) continue;
      const random = seededRandom(config.seed, generation, game);
      const opponent = pool[table.pick(random)]!;
      const [black, white] = game % 2 === 0 ? [learner, opponent] : [opponent, learner];
      const job = { ...conditions, black, white, opening: book.draw(random) };
      numbers.set(job, game);
      yield job;
    }
  }
  await host.withRunner((runner, signal) =>
    runJobsUntil(signal, runner, jobs(), (record, job) => {
      const game = { game: numbers.get(job)!, ...record };
      file.append(game);
      count(game);
      host.progress(`${generationName(generation)}, play: ${games.length}/${total}`);
    }),
  );
  return games;
}

/** Leaves the positions to learn from in the generation's folder, and returns the learner's results. */
export async function play(config: Config, history: Verdict[], book: ThompsonBook, host: Host): Promise<Results[]> {
  const generation = history.length + 1;
  const { positions } = generationFiles(config.folder, generation);
  const hasEnded = existsSync(positions);
  const games = hasEnded ? replayGames(config, generation, book) : await playMissing(config, history, book, host);
  if (!hasEnded) {
    const teachers = config.opponents.filter(({ teaches }) => teaches).map(({ name }) => name);
    await writePositions(positions, games, [LEARNER, generationName(bestOf(history)), ...teachers]);
  }
  const names = poolOf(config, history, config.play.limits).map(({ name }) => name);
  const table = new OpponentTable([...new Set([...names, ...games.map(opponentIn)])]);
  for (const game of games) table.add(opponentIn(game), pointsOf(game, LEARNER));
  return table.rows;
}
