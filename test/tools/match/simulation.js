import { seededRandom } from "../../../src/base/random.ts";
import { estimateElo, scoreOfElo, testSequentially } from "../../../src/tools/match/statistics.ts";

/** `bias` is what the opening adds to Black's score, which makes the two games of a pair dependent. */
export const MODELS = {
  "few draws": { draws: 0.04, bias: 0 },
  "lopsided openings": { draws: 0.04, bias: 0.3 },
  "many draws": { draws: 0.5, bias: 0.05 },
};

function addPair(pairs, elo, { draws, bias }, random) {
  const halfPoints = (score) => {
    const luck = random();
    return luck < draws ? 1 : luck < score + draws / 2 ? 2 : 0;
  };
  pairs[halfPoints(scoreOfElo(elo) + bias) + halfPoints(scoreOfElo(elo) - bias)]++;
}

/** The share of matches whose interval holds the true Elo, and the share with a LOS above 95%. */
export function simulateMatches({ elo, model, pairCount, runs }) {
  const random = seededRandom(1, pairCount);
  let covered = 0;
  let confident = 0;
  for (let run = 0; run < runs; run++) {
    const pairs = [0, 0, 0, 0, 0];
    for (let pair = 0; pair < pairCount; pair++) addPair(pairs, elo, model, random);
    const { eloLow, eloHigh, los } = estimateElo(pairs);
    covered += Number(eloLow <= elo && elo <= eloHigh);
    confident += Number(los > 0.95);
  }
  return { coverage: covered / runs, confident: confident / runs };
}

/** The share of tests that accept H1, and their mean length in games. */
export function simulateTests({ elo, model, plan, runs }) {
  const random = seededRandom(2, elo);
  let accepted = 0;
  let games = 0;
  for (let run = 0; run < runs; run++) {
    const pairs = [0, 0, 0, 0, 0];
    let verdict = null;
    for (; !verdict; games += 2) {
      addPair(pairs, elo, model, random);
      verdict = testSequentially(pairs, plan).accepted;
    }
    accepted += Number(verdict === "H1");
  }
  return { accepted: accepted / runs, games: games / runs };
}
