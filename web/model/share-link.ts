// Links carry the game in the fragment, which never reaches a server: `#sfen=…`, `#moves=…` or both, with `&ply=N`.
import { InputError } from "../../src/base/errors.ts";
import { defineNotices } from "../../src/base/notice.ts";
import { type Game, readRecords } from "../../src/records/read-record.ts";
import { formatGameLine, type GameLine } from "../../src/shogi/game-line.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";

export const LINK_WORDINGS = { badPly: () => "the link's ply must be a whole number" };
const LINK_FAULTS = defineNotices(LINK_WORDINGS);

/** Uses only characters that chat programs leave alone. */
function encode(value: string): string {
  return value.replaceAll(" ", "_").replaceAll("+", "%2B").replaceAll("*", "%2A");
}

export function makeLink(page: string, { sfen, moves }: GameLine, ply = moves.length): string {
  const parts = [
    (sfen !== START_SFEN || moves.length === 0) && `sfen=${encode(sfen)}`,
    moves.length > 0 && `moves=${encode(moves.join(" "))}`,
    ply < moves.length && `ply=${ply}`,
  ];
  return `${page.split("#")[0]}#${parts.filter(Boolean).join("&")}`;
}

/** The record stands at the move that the link names. Undefined if the URL carries no game. */
export function readLink(url: string): Game | undefined {
  // In shogi text a plus is a promotion, never a space.
  const fields = new URLSearchParams(new URL(url).hash.slice(1).replaceAll("+", "%2B"));
  const [sfen, moves] = ["sfen", "moves"].map((name) =>
    fields
      .get(name)
      ?.replace(/[_,\s]+/g, " ")
      .trim(),
  );
  if (sfen === undefined && moves === undefined) return undefined;
  const ply = fields.get("ply");
  if (ply !== null && !/^\d+$/.test(ply)) throw new InputError(LINK_FAULTS.badPly());
  const [game] = readRecords(
    `position ${formatGameLine({ sfen: sfen ?? START_SFEN, moves: moves ? moves.split(" ") : [] })}`,
  );
  game.record.goto(ply === null ? Infinity : Number(ply));
  return game;
}
