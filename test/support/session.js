import { onTestFinished } from "vitest";
import { loadCore, nodePlatform } from "../../src/node/platform.ts";
import { UsiSession } from "../../src/usi/session.ts";
import { converse } from "./process.js";

/** A USI session in this process, with a small hash table and no book. It ends with the test. */
export function startSession(platform = nodePlatform(loadCore())) {
  let session;
  const talk = converse((onLine) => {
    session = new UsiSession(platform, onLine);
    return (line) => session.receive(line);
  });
  talk.send("setoption name USI_Hash value 4");
  onTestFinished(() => {
    session.receive("quit");
    return session.closed;
  });

  /** Sends the lines, and sums up what comes back until `bestmove`. */
  async function think(...lines) {
    talk.send(...lines);
    const output = await talk.until(/^bestmove/);
    const infos = output.filter((line) => line.includes(" pv "));
    const last = infos.at(-1) ?? "";
    const numberAfter = (word) => (new RegExp(` ${word} (-?\\d+)`).exec(last) ?? []).slice(1).map(Number)[0];
    const [, best, , ponder] = output.at(-1).split(" ");
    const pv = last.split(" pv ")[1]?.split(" ");
    return {
      output,
      infos,
      best,
      ponder,
      pv,
      cp: numberAfter("cp"),
      mate: numberAfter("mate"),
      depth: numberAfter("depth"),
      nodes: numberAfter("nodes"),
    };
  }

  /** Sends the lines, and returns all that they print. */
  async function ask(...lines) {
    talk.send(...lines, "getoption ResignValue");
    return (await talk.until(/^Options\[ResignValue\]/)).slice(0, -1);
  }

  return { ...talk, session, think, ask };
}
