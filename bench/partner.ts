// Measures the sparring partner: node dist/dev/partner.js ladder|strategies|A-STRATEGY [GAMES] [SEED]
import { seededRandom, pick } from "../src/base/random.ts";
import { castleIn } from "../src/shogi/formations/castles.ts";
import { rookStyleOf } from "../src/shogi/formations/openings.ts";
import { type Color, COLORS } from "../src/shogi/pieces.ts";
import { STEPS, STRATEGIES, strengthOfStep } from "../src/shogi/strategies.ts";
import { fitSlopes, type Result } from "./partner/fit.ts";
import { playGame, type Player, sparringEngine } from "./partner/games.ts";
import { SIGNS, tradedBishops } from "./partner/signs.ts";

/** Games between steps this far apart tell most about the slope. */
const GAP = 3;
const BENDS = [1, 6, 11, 16, 21, 26, 31, 36, STEPS];
const OPENING_PLIES = 40;

const [part = "ladder", count = "100", seed = "1"] = process.argv.slice(2);
const games = Number(count);
const engine = sparringEngine(Number(seed));
const random = seededRandom(Number(seed), 1);
const stepFrom = (lowest: number): number => lowest + Math.floor(random() * (STEPS + 1 - lowest));
const seated = (color: Color, own: Player, other: Player): [Player, Player] =>
  color === 0 ? [own, other] : [other, own];

async function ladder(): Promise<void> {
  const results: Result[] = [];
  for (let weaker = 1; weaker + GAP <= STEPS; weaker++) {
    const stronger = weaker + GAP;
    let plies = 0;
    for (let game = 0; game < games; game++) {
      const color = COLORS[game % 2]!;
      const players = seated(color, { Strength: strengthOfStep(stronger) }, { Strength: strengthOfStep(weaker) });
      const { winner, positions } = await playGame(engine, players);
      results.push({ weaker, stronger, score: winner === undefined ? 0.5 : Number(winner === color) });
      plies += positions.length - 1;
    }
    const points = results.slice(-games).reduce((sum, { score }) => sum + score, 0);
    console.log(`step ${stronger} against ${weaker}: ${points} of ${games}, ${Math.round(plies / games)} moves a game`);
  }
  fitSlopes(results, BENDS).forEach(({ elo, error }, index) =>
    console.log(`steps ${BENDS[index]} to ${BENDS[index + 1]}: ${elo.toFixed(0)} ± ${error.toFixed(0)} Elo a step`),
  );
}

/** From the tenth step up, against any step with any strategy. */
async function openings(Strategy: NonNullable<Player["Strategy"]>): Promise<void> {
  const tally = { shown: 0, castled: 0, ranged: 0, traded: 0 };
  for (let game = 0; game < games; game++) {
    const color = COLORS[game % 2]!;
    const other = { Strength: strengthOfStep(stepFrom(1)), Strategy: pick(STRATEGIES, random)! };
    const players = seated(color, { Strength: strengthOfStep(stepFrom(10)), Strategy }, other);
    const { positions } = await playGame(engine, players, OPENING_PLIES);
    tally.shown += Number(SIGNS[Strategy]?.(positions, color) ?? false);
    tally.castled += Number(positions.some((setup) => castleIn(setup, color)));
    tally.traded += Number(tradedBishops(positions, color));
    tally.ranged += Number(rookStyleOf(positions, color) !== "static");
  }
  const shown = SIGNS[Strategy] ? `shown in ${tally.shown}` : `a ranging rook in ${tally.ranged}`;
  const traded = Strategy === "BishopExchange" ? ` (bishops traded in ${tally.traded})` : "";
  console.log(`${Strategy}: ${shown}${traded}, and a castle in ${tally.castled}, of ${games} games`);
}

if (part === "ladder") await ladder();
else
  for (const strategy of STRATEGIES)
    if (part === "strategies" ? strategy !== "Random" : strategy === part) await openings(strategy);
console.log(`${(process.cpuUsage().user / 1e6).toFixed(0)} s of CPU`);
