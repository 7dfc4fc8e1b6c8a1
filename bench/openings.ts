// How often the opening that a review names agrees with a record's own 戦型 header.
// node dist/dev/openings.js <files or folders>
import { RecordMetadataKey } from "tsshogi";
import { InputError } from "../src/base/errors.ts";
import { sfensOf, strategyOf } from "../src/review/strategy.ts";
import { OPENINGS } from "../src/shogi/formations/openings.ts";
import { entriesOf, findSources } from "../src/tools/kit/record-files.ts";

/** A shorter record is a sample of a format, and may stop before its opening shows. */
const LEAST_MOVES = 30;
const SPELLINGS: [RegExp, string][] = [
  [/向飛車|向い飛車/, "向かい飛車"],
  [/相振/, "相振り飛車"],
  [/角換り|角交換(?!.*飛車)/, "角換わり"],
  [/相掛り|相懸/, "相掛かり"],
  [/横歩取/, "横歩取り"],
  [/石田流/, "三間飛車"],
];

const seen = new Set<string>();
let agreed = 0;
for (const source of await findSources(process.argv.slice(2), () => false)) {
  for (const entry of entriesOf(source)) {
    if (entry instanceof InputError) continue;
    const { line, record } = entry.game;
    const header = record.metadata.getStandardMetadata(RecordMetadataKey.STRATEGY);
    if (!header || line.moves.length < LEAST_MOVES || seen.has(line.moves.join())) continue;
    const { opening, castles } = strategyOf(sfensOf(line));
    // A review calls them all 駒落ち.
    if (opening === "handicap") continue;
    seen.add(line.moves.join());
    const ours = OPENINGS[opening].japanese;
    const agrees = (SPELLINGS.find(([spelling]) => spelling.test(header))?.[1] ?? header).includes(ours);
    agreed += Number(agrees);
    console.log([agrees ? "same" : "DIFFERS", header, ours, castles.black, castles.white, entry.path].join("\t"));
  }
}
console.log(`${agreed} of ${seen.size} different even games agree`);
