import { Position, Record, specialMove } from "tsshogi";
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { at } from "../../base/notice.ts";
import { linesOf, type NumberedLine } from "../../base/text.ts";
import { parseGameLine } from "../../shogi/game-line.ts";
import { parseMove } from "../../shogi/move.ts";
import { checkSetup } from "../../shogi/setup.ts";
import { formatSfen, parseSfen } from "../../shogi/sfen.ts";
import { USI_ENDINGS } from "../ending-names.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";
import { RecordBuilder } from "./builder.ts";
import { addLine, checkLength, type GameReader, placeOf } from "./lines.ts";
import { readSummary } from "./summary.ts";

function startsWithMove(text: string): boolean {
  return /^(moves|[1-9][a-i][1-9][a-i]\+?|[A-Z]\*[1-9][a-i])(\s|$)/.test(text) || USI_ENDINGS.has(text);
}

/** `rest` are lines of further moves, as when a long line was wrapped. */
function readGame(first: NumberedLine, rest: NumberedLine[], summary: string | undefined): Game {
  const start = withPlace(placeOf(first), () => {
    checkLength(first);
    const text = startsWithMove(first.text) ? `startpos moves ${first.text.replace(/^moves/, "")}` : first.text;
    const { sfen, moves } = parseGameLine(text);
    const setup = parseSfen(sfen);
    checkSetup(setup);
    return { sfen: formatSfen(setup), moves };
  });
  const record = new Record(Position.newBySFEN(start.sfen)!);
  const builder = new RecordBuilder(record, placeOf(first));
  for (const line of [first, ...rest]) {
    for (const word of line === first ? start.moves : line.text.split(/\s+/).filter((word) => word !== "moves")) {
      const ending = USI_ENDINGS.get(word);
      if (ending) builder.end(specialMove(ending));
      else if (parseMove(word) === undefined)
        throw new InputError(at(placeOf(line), RECORD_FAULTS.notUsiMove(quote(word))));
      else builder.play(placeOf(line), word, record.position.createMoveByUSI(word) ?? RECORD_FAULTS.emptySquare());
    }
  }
  if (summary) readSummary(builder, placeOf(first), summary);
  const game = builder.finish("usi");
  // A tsshogi record forgets the SFEN's move number.
  return { ...game, line: { ...game.line, sfen: start.sfen } };
}

/** One game or position a line. */
export function* usiGames(text: string): Generator<GameReader> {
  let lines: NumberedLine[] = [];
  let summary: string | undefined;
  function* flush(): Generator<GameReader> {
    const [[first, ...rest], stated] = [lines, summary];
    lines = [];
    if (first) yield () => readGame(first, rest, stated);
  }
  for (const line of linesOf(text)) {
    if (/^(#|\/\/)/.test(line.text)) continue;
    const isBareList = lines[0] !== undefined && startsWithMove(lines[0].text) && /\s/.test(lines[0].text);
    if (!startsWithMove(line.text) || isBareList) yield* flush();
    summary = /\s# (まで\d+手で\S+)$/.exec(line.text)?.[1];
    addLine(lines, { ...line, text: line.text.replace(/\s#.*/s, "") });
  }
  yield* flush();
}
