import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.ts";
import { lostParts } from "../../src/records/losses.ts";
import { eachRecord, readRecords } from "../../src/records/read-record.ts";
import { encodeRecord } from "../../src/records/write/encode.ts";
import { lacksSharedData, sharedPath } from "../support/shared.js";

const REMARKS = "comments for programs";
const lossesOf = (game, format) => lostParts(game, readRecords(encodeRecord(game, format).text)[0]);

test.skipIf(lacksSharedData).each([
  ["kifu", ["fractions of seconds", "the ending"]],
  ["ki2u", ["times", "fractions of seconds", "the ending"]],
  ["csa", ["variations", "bookmarks", "the ending"]],
  ["jkf", ["fractions of seconds", "bookmarks", "the ending", REMARKS]],
])("real records lose only what %s cannot hold", (format, allowed) => {
  for (const name of readdirSync(sharedPath("kifu"), { recursive: true }).filter((name) => /\.\w+$/.test(name))) {
    const [game] = eachRecord(readFileSync(sharedPath(`kifu/${name}`)));
    if (!(game instanceof InputError))
      expect
        .soft(
          lossesOf(game, format).filter((part) => !allowed.includes(part)),
          name,
        )
        .toEqual([]);
  }
});
