import { type Move, parseMoves, Square, stringToPieceType } from "tsshogi";
import type { Notice } from "../../base/notice.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { RecordBuilder } from "./builder.ts";

/** For text in NFKC, without spaces or a mark for the side. */
export const JAPANESE_MOVE =
  /^([1-9][1-9一二三四五六七八九]同?|同)(成[銀桂香]|[王玉飛龍竜角馬金銀全桂圭香杏歩と])([左直右]?[引寄上行入]?)(成|不成|生|打|合|)(\((?:[1-9][1-9]|00)\)|)$/;

const OLD_SPELLINGS: Record<string, string> = { 行: "上", 入: "上", 生: "不成", 合: "打" };

/** The move that matches JAPANESE_MOVE, or why there is none. */
export function japaneseMove({ record, lastMove }: RecordBuilder, text: string): Move | Notice {
  const [, target = "", piece = "", direction = "", action = "", origin = ""] = JAPANESE_MOVE.exec(text) ?? [];
  if (target === "同" && !lastMove) return RECORD_FAULTS.noLastMove();
  const parse = (rest: string): Move | undefined => {
    const modern = rest.replace(/[行入生合]/g, (old) => OLD_SPELLINGS[old]!);
    return parseMoves(record.position, target.slice(0, 2) + piece + modern, lastMove)[0][0];
  };
  // Some programs give a drop an origin.
  if (/[打合]/.test(action) || (origin === "(00)" && action !== "成")) return parse("打") ?? RECORD_FAULTS.noSuchMove();
  if (origin === "(00)") return RECORD_FAULTS.noSuchMove();
  const move = parse(direction + action + origin);
  if (!origin) return move ?? RECORD_FAULTS.noSuchMove();
  // Given an origin, tsshogi moves whatever stands on it.
  const isNamedPiece = move?.from instanceof Square && move.pieceType === stringToPieceType(piece);
  return isNamedPiece ? move : RECORD_FAULTS.notOnSquare();
}
