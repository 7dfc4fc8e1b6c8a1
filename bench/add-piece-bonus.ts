// Corrects a layer network's piece values for deep searches: node dist/dev/add-piece-bonus.js NETWORK OUT
import { readFileSync, writeFileSync } from "node:fs";
import { decodeNetwork, encodeNetwork } from "../src/wasm/network/own-file.ts";
import { withPieceBonus } from "./training/piece-bonus.ts";

/** Found by games with the built-in network: see eval/README.md. */
const BONUS = {
  onBoard: { lance: 13, knight: 13, bishop: 18, rook: 19 },
  inHand: { lance: 32, knight: 34, silver: 30, gold: 35, bishop: 67, rook: 75 },
};

const [source, out] = process.argv.slice(2);
if (!source || !out) throw new Error("usage: add-piece-bonus.js NETWORK OUT");
writeFileSync(out, encodeNetwork(withPieceBonus(decodeNetwork(readFileSync(source)), BONUS)));
