import { expect, test } from "vitest";
import { lostParts } from "../../src/records/losses.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { encodeRecord } from "../../src/records/write/encode.ts";
import { CSA, DIAGRAM_SFEN, KIF } from "./samples.js";

const REMARKS = "comments for programs";
const lossesOf = (game, format) => lostParts(game, readRecords(encodeRecord(game, format).text)[0]);

test.each([
  [KIF, "kifu", []],
  [KIF, "ki2u", ["times"]],
  [KIF, "csa", ["variations", "bookmarks"]],
  [KIF, "jkf", ["bookmarks", REMARKS]],
  [KIF, "usi", ["variations", "headers", "times", "comments", "bookmarks", REMARKS]],
  [CSA, "csa", []],
  ["先手：甲\n先手省略名：甲\n▲７六歩", "csa", []],
  [CSA, "kifu", ["fractions of seconds"]],
  ["PI\n+\n%MAX_MOVES", "kifu", ["the ending"]],
  ["PI\n+\n%MATTA\n'*why", "jkf", []],
  ["startpos moves 7g7f resign", "usi", []],
  ["startpos moves 7g7f resign", "sfen", ["moves", "the ending", "the winner"]],
  [DIAGRAM_SFEN.replace(/1$/, "57"), "sfen", []],
  [DIAGRAM_SFEN.replace(/1$/, "57"), "csa", ["the first move's number"]],
])("sample %# loses only what it must", (text, format, losses) => {
  expect(lossesOf(readRecords(text)[0], format)).toEqual(losses);
});

test.each(["kifu", "ki2u"])("games without moves stay apart in %s", (format) => {
  const { text } = encodeRecord(readRecords(DIAGRAM_SFEN)[0], format);
  expect(readRecords(text.repeat(2)).map(({ line }) => line.sfen)).toEqual([DIAGRAM_SFEN, DIAGRAM_SFEN]);
});
