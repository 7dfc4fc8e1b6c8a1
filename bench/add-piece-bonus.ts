// Corrects a layer network's piece values for deep searches: node dist/dev/add-piece-bonus.js NETWORK OUT
import { readFileSync, writeFileSync } from "node:fs";
import { decodeNetwork, encodeNetwork } from "../src/wasm/network/own-file.ts";
import { withPieceBonus } from "./training/piece-bonus.ts";

/** Found by games with the built-in network: see eval/README.md. */
const BONUS = {
  onBoard: { silver: -15, gold: -15, bishop: 30, rook: 30 },
  inHand: { pawn: 7, lance: 17, knight: 20, silver: 14, gold: 19, bishop: 75, rook: 82 },
};

const [source, out] = process.argv.slice(2);
if (!source || !out) throw new Error("usage: add-piece-bonus.js NETWORK OUT");
writeFileSync(out, encodeNetwork(withPieceBonus(decodeNetwork(readFileSync(source)), BONUS)));
