// The words for how a game ended, and for who won it.
import {
  anySpecialMove,
  Color,
  getBlackPlayerName,
  getWhitePlayerName,
  type ImmutableRecordMetadata,
  importKI2,
  reverseColor,
  type SpecialMove,
  specialMove,
  SpecialMoveType as Ending,
} from "tsshogi";
import type { RecordBuilder } from "./builder.ts";
import { type Place, unwrap } from "./lines.ts";

/** Those that tsshogi does not know. */
const SYNONYMS: [RegExp, Ending][] = [
  [/^time-?up$/i, Ending.TIMEOUT],
  [/^(入玉宣言|宣言勝ち|勝ち宣言)$/, Ending.ENTERING_OF_KING],
  [/^トライ$/, Ending.TRY],
];

/** From the words of KIF's last move, or those after まで. */
export function endingOf(words: string): SpecialMove {
  const synonym = SYNONYMS.find(([pattern]) => pattern.test(words));
  if (synonym) return specialMove(synonym[1]);
  if (/^\w+$/.test(words)) return anySpecialMove(words);
  return (unwrap(importKI2(`まで${words}`)).first.next?.move as SpecialMove | undefined) ?? anySpecialMove(words);
}

/** The side that `text` names, by its word, its mark or its player. */
export function sideNamed(text: string, metadata: ImmutableRecordMetadata): Color | undefined {
  const tidy = (name = ""): string => name.normalize("NFKC").replace(/\s/g, "");
  const names = [tidy(getBlackPlayerName(metadata)), tidy(getWhitePlayerName(metadata))];
  if (/^([先下]手|[▲☗])/.test(text)) return Color.BLACK;
  if (/^([後上]手|[△☖])/.test(text)) return Color.WHITE;
  return text === "" || names[0] === names[1] ? undefined : [Color.BLACK, Color.WHITE][names.indexOf(tidy(text))];
}

/** A line that begins with まで, such as まで64手で時間切れにより後手の勝ち. */
export function readSummary(builder: RecordBuilder, place: Place, text: string): void {
  const [, count, words = ""] = /^まで[、,]?(?:(\d+)手で?)?(.*)$/.exec(text.normalize("NFKC").replace(/\s/g, "")) ?? [];
  if (words === "") return;
  if (count !== undefined) builder.returnToMainLineOf(Number(count));
  const [, cause, subject = "", manner, verdict] =
    /^(?:(.+)により)?(.+?)の?(反則|入玉|宣言|不戦|時間切れ|切れ)?(勝ち?|勝利|負け|敗)[。.!]?$/.exec(words) ?? [];
  const side = sideNamed(subject, builder.record.metadata);
  if (!side) return builder.end(endingOf(words));
  const winner = verdict!.startsWith("勝") ? side : reverseColor(side);
  const winsToMove = winner === builder.record.position.color;
  const byManner = {
    反則: winsToMove ? Ending.FOUL_WIN : Ending.FOUL_LOSE,
    不戦: winsToMove ? Ending.WIN_BY_DEFAULT : Ending.LOSE_BY_DEFAULT,
    入玉: Ending.ENTERING_OF_KING,
    宣言: Ending.ENTERING_OF_KING,
    時間切れ: Ending.TIMEOUT,
    切れ: Ending.TIMEOUT,
  }[manner ?? cause ?? ""];
  builder.endWithWinner(place, cause && !byManner ? endingOf(cause) : specialMove(byManner ?? Ending.RESIGN), winner);
}
