// Two games of one player, with errors that any evaluation sees.
import { RecordMetadataKey as Key } from "tsshogi";
import { gameOf, playLine } from "../../src/records/game.ts";
import { formatKif } from "../../src/records/write/kif.ts";
import { parseGameLine } from "../../src/shogi/game-line.ts";

export const PLAYER = "燕 <img src=x>";

export function clubGame(line, black, white, date, ending = "resign") {
  const record = playLine(parseGameLine(line));
  if (ending) record.append(ending);
  for (const [key, value] of [
    [Key.BLACK_NAME, black],
    [Key.WHITE_NAME, white],
    [Key.START_DATETIME, date],
  ])
    record.metadata.setStandardMetadata(key, value);
  return formatKif(gameOf(record));
}

/** Black gives up a bishop with the third move. */
export const LOST_BISHOP = clubGame("startpos moves 7g7f 3c3d 8h3c+ 2b3c", PLAYER, "山田", "2026/01/05 19:00:00");

/** Black has a mate in three, by B-52+ and S*, and moves the king instead. */
export const MATE_SFEN = "3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1";
export const MISSED_MATE = clubGame(`${MATE_SFEN} moves 9i9h 6a5b`, `${PLAYER} 初段`, "佐藤(1500)", "2026/02/07");
