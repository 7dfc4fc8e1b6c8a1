import { expect, test } from "vitest";
import { startSession } from "../support/session.js";

const ENDGAMES = [
  "l2g5/2s3g2/3k1p2p/P2pp2P1/1pP4s1/p1+B6/NP1P+nPS1P/K1G4+p1/L6NL b RBGNLPrs3p 1",
  "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95",
  "l+BS3g1l/1S1GG4/1kp1p2pp/pr7/lpsp4+r/2Pn1PP2/PPNSP4/3K1G3/L8 b N4Pbnp 213",
];

test("the mates of earlier searches give way, so a new search has the whole table", async () => {
  const { think, send } = startSession();
  send("USI_Hash 1");
  for (const sfen of ENDGAMES) await think(`position sfen ${sfen}`, "go nodes 300000");
  const { infos } = await think("position startpos", "go nodes 600000");
  expect(Number(/hashfull (\d+)/.exec(infos.at(-1))[1])).toBeGreaterThan(900);
});
