import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readJournal } from "../../../src/tools/kit/journal.ts";
import { MATCH_FILE, openMatchFile } from "../../../src/tools/match/match-file.ts";
import { runMatch } from "../../../src/tools/match/match.ts";
import { poolResults } from "../../../src/tools/match/pool-results.ts";
import { scratchFolder } from "../../support/process.js";
import { fixture, planOf, pretendRunner, spec, START } from "../arena/support.js";

const openingsOf = (...moves) => moves.map((move) => ({ ...START, moves: [move] }));
const firstInAlphabet = ({ black, white }) => (black.name < white.name ? "black" : "white");
const describeJob = ({ black, white, opening }) => `${black.name}${white.name} ${opening.moves}`;

async function playInto(path, plan, runner = pretendRunner(firstInAlphabet)) {
  const file = openMatchFile(path, plan);
  return runMatch(plan, runner, { played: file.entries, onGame: file.append });
}

describe("the schedule", () => {
  test("plays each opening with both colours, and exactly the games asked for", async () => {
    const runner = pretendRunner(() => "black");
    const summary = await runMatch(planOf(["a", "b"], { games: 5, openings: openingsOf("7g7f", "2g2f") }), runner);
    expect(runner.jobs.map(describeJob)).toEqual(["ab 7g7f", "ba 7g7f", "ab 2g2f", "ba 2g2f", "ab 7g7f"]);
    expect(summary).toMatchObject({ wins: 3, draws: 0, losses: 2, pentanomial: [0, 0, 2, 0, 0], elo: 0 });
  });

  test.each([
    ["round-robin", ["b a 0", "b c 4", "a c 4"], [4, 8, 0]],
    ["gauntlet", ["b a 0", "b c 4"], [4, 4, 0]],
  ])("of a %s", async (tournament, pairings, wins) => {
    const summary = await runMatch(planOf(["b", "a", "c"], { tournament }), pretendRunner(firstInAlphabet, 3));
    expect(summary.pairings.map((each) => `${each.name} ${each.opponent} ${each.wins}`)).toEqual(pairings);
    expect(summary.engines.map((each) => each.wins)).toEqual(wins);
  });

  test.each([
    [["a", "b"], "H1", 72],
    [["b", "a"], "H0", 66],
  ])("stops when the SPRT decides: %s", async (names, accepted, games) => {
    const plan = planOf(names, { games: Infinity, sprt: { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 } });
    expect(await runMatch(plan, pretendRunner(firstInAlphabet))).toMatchObject({ games, sprt: { accepted } });
  });

  test("ends at once when aborted, without the game in progress", async () => {
    const controller = new AbortController();
    const runner = pretendRunner(() => (runner.jobs.length < 3 ? null : new Promise(() => controller.abort())));
    expect((await runMatch(planOf(["a", "b"]), runner, { signal: controller.signal })).draws).toBe(2);
  });
});

describe("the match file", () => {
  const plan = planOf(["燕", "b"], { games: 6, openings: openingsOf("7g7f", "2g2f", "5g5f") });

  test("cut at any byte of its games, resumes to the same result", async () => {
    const path = join(scratchFolder(), "m.jsonl");
    const summary = await playInto(path, plan);
    const whole = readFileSync(path);
    const start = whole.indexOf("\n");
    for (let length = start; length <= whole.length; length += length < start + 40 ? 1 : 41) {
      writeFileSync(path, whole.subarray(0, length));
      expect(await playInto(path, plan)).toEqual(summary);
      expect(readFileSync(path).equals(whole)).toBe(true);
    }
  });

  test("fills gaps, counts a doubled line once, and grows, after an editor saved it", async () => {
    const path = join(scratchFolder(), "m.jsonl");
    await playInto(path, { ...plan, games: 4 });
    const [header, game0, , game2, game3] = readFileSync(path, "utf8").split("\n");
    writeFileSync(path, `\ufeff${[header, game3, game0, game0, "", game2].join("\r\n")}`, "utf16le");
    const runner = pretendRunner(firstInAlphabet);
    expect(await playInto(path, plan, runner)).toMatchObject({ games: 6, pentanomial: [3, 0, 0, 0, 0] });
    expect(runner.jobs.map(describeJob)).toEqual(["b燕 7g7f", "燕b 5g5f", "b燕 5g5f"]);
    expect(readJournal(path, MATCH_FILE).entries).toHaveLength(6);
  });

  test.each([
    [{ engines: [spec("燕"), spec("b", { limits: { nodes: 2 } })] }, "engines 2 limits nodes was 1 and is now 2"],
    [{ openings: plan.openings.toReversed() }, "openings was"],
    [{ conditions: { rules: { enteringKing: "CSARule27", maxMoves: 9 } } }, "maxMoves was 320 and is now 9"],
  ])("refuses other settings and stays as it was: %#", async (changes, message) => {
    const path = join(scratchFolder(), "m.jsonl");
    await playInto(path, plan);
    const before = readFileSync(path, "utf8");
    expect(() => openMatchFile(path, { ...plan, ...changes })).toThrow(message);
    expect(readFileSync(path, "utf8")).toBe(before);
  });

  test("version 1 opens; a newer one, a damaged line and another kind of file are named", () => {
    expect(poolResults([fixture("match-v1.jsonl")])).toMatchObject({
      name: "shuffle",
      wins: 2,
      pairings: [{ opponent: "illegal" }],
      engines: [{ faults: {} }, { faults: { "illegal move": 2 } }],
    });
    const path = join(scratchFolder(), "m.jsonl");
    copyFileSync(fixture("match-v1.jsonl"), path);
    appendFileSync(path, '{"game":2}\n');
    expect(() => poolResults([path])).toThrow("m.jsonl:4: this line is damaged");
    writeFileSync(path, readFileSync(path, "utf8").replace('"version":1', '"version":2'));
    expect(() => poolResults([path])).toThrow("has format version 2");
    writeFileSync(path, "my notes");
    expect(() => openMatchFile(path, plan)).toThrow("is not a tsubame-match file");
    expect(readFileSync(path, "utf8")).toBe("my notes");
  });
});

test("pooling matches engines by name, leaves out repeated pairs, and points out a changed engine", async () => {
  const folder = scratchFolder();
  const paths = ["one", "two", "three"].map((name) => join(folder, name));
  await playInto(paths[0], planOf(["a", "b"], { openings: openingsOf("7g7f", "2g2f") }));
  await playInto(paths[1], planOf(["b", "a"], { openings: openingsOf("2g2f", "5g5f") }));
  const engines = [spec("a", { options: { Threads: "2" } }), spec("b")];
  await playInto(
    paths[2],
    planOf([], { engines, games: 3 }),
    pretendRunner(() => null),
  );
  expect(poolResults(paths)).toMatchObject({
    name: "a",
    wins: 6,
    draws: 3,
    pentanomial: [0, 0, 1, 0, 3],
    duplicates: 2,
    warnings: [expect.stringContaining('options Threads was not set and is now "2"')],
  });
});

test("results are counted by colour", async () => {
  const { asBlack, asWhite } = await runMatch(
    planOf(["a", "b"]),
    pretendRunner(() => "black"),
  );
  expect([asBlack, asWhite]).toMatchObject([
    { games: 2, wins: 2 },
    { games: 2, losses: 2 },
  ]);
});
