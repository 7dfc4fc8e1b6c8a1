import { describe, expect, onTestFinished, test } from "vitest";
import { Engine } from "../../../src/engine/engine.ts";
import { solveMate } from "../../../src/engine/mate.ts";
import { loadCore, nodePlatform } from "../../../src/node/platform.ts";
import { UsiSession } from "../../../src/usi/session.ts";
import { converse } from "../../support/process.js";

const EASY = "position sfen 4k4/9/4P4/8r/9/9/9/9/9 b Gr2b3g4s4n4l17p 1";
const HARD =
  "position sfen g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";

describe.each(["threaded", "single"])("go mate in the %s build", (build) => {
  function start() {
    let session;
    const talk = converse((onLine) => {
      session = new UsiSession(nodePlatform(loadCore(build)), onLine);
      return (line) => session.receive(line);
    });
    onTestFinished(() => session.engine.close());
    talk.send("setoption name USI_Hash value 8");
    const answer = async (...lines) => {
      talk.send(...lines);
      return (await talk.until(/^checkmate/)).at(-1);
    };
    return { ...talk, session, answer };
  }

  test("answers a mate, no mate and a timeout", async () => {
    const { answer, send, until } = start();
    send(EASY, "go mate infinite");
    expect((await until(/^checkmate/)).slice(-3)).toEqual([
      expect.stringMatching(/^info depth 1 score mate 1 nodes \d+ .* pv G\*5b$/),
      "info string mate in 1, proven shortest",
      "checkmate G*5b",
    ]);
    expect(await answer("position startpos moves 7g7f", "go mate 60000")).toBe("checkmate nomate");
    expect(await answer(HARD, "go mate 20")).toBe("checkmate timeout");
  });

  test("counts futile interpositions unless MateRules says otherwise", async () => {
    const { answer } = start();
    const futile = "position sfen 7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1";
    expect((await answer(futile, "go mate infinite")).split(" ")).toHaveLength(1 + 13);
    expect(await answer("setoption name MateRules value Auto", "go mate infinite")).toBe("checkmate 1e2d");
  });

  test("reports progress, answers isready and obeys stop", async () => {
    const { answer, send, until, unread } = start();
    send(HARD, "go mate infinite");
    await until(/^info nodes \d+ nps/);
    send("isready");
    expect((await until(/^readyok/)).concat(unread).join()).not.toContain("checkmate");
    expect(await answer("stop")).toBe("checkmate timeout");
    expect(await answer(EASY, "go mate infinite")).toBe("checkmate G*5b");
  });

  test("the end of input stops an endless search", async () => {
    const { send, session, unread } = start();
    send(HARD, "go mate infinite");
    session.endInput();
    await session.closed;
    expect(unread.at(-1)).toBe("checkmate timeout");
  });

  test("bad input is named and still answered", async () => {
    const { answer, send, until } = start();
    send(EASY, "go mate soon");
    expect((await until(/^checkmate G\*5b/)).join()).toContain('takes milliseconds or infinite, not "soon"');
    expect(await answer("position sfen 9/9 b - 1", "go mate infinite")).toBe("checkmate timeout");
  });
});

test("the solver and the main search do not read each other's entries", async () => {
  const engine = new Engine(nodePlatform());
  onTestFinished(() => engine.close());
  engine.options.set("USI_Hash", 1);
  engine.setPosition(HARD);
  const { nodes, collections } = await solveMate(engine, { nodeLimit: 100_000 });
  expect(collections).toBeGreaterThan(0);
  const { address, bytes } = engine.resources.table;
  expect(engine.platform.core.bytes.subarray(address, address + bytes).some(Boolean)).toBe(false);

  engine.platform.core.bytes.fill(0xa5, address, address + bytes);
  expect(await solveMate(engine, { nodeLimit: 100_000 })).toMatchObject({ nodes, collections });
});
