import { type ImmutableNode, Move } from "tsshogi";
import { formatGameLine } from "../../shogi/game-line.ts";
import { USI_ENDINGS } from "../ending-names.ts";
import { type Game, mainNodes } from "../game.ts";
import { impliedWinner, statedWinner, statementOfWin } from "../winner.ts";

/** The main line as a `position` command. A winner that no last word of USI can give follows it as a comment. */
export function formatUsi({ record, line }: Pick<Game, "record" | "line">): string {
  const nodes = mainNodes<ImmutableNode>(record);
  const last = nodes.at(-1)!;
  const words = nodes.flatMap(({ move }) => (move instanceof Move ? [move.usi] : []));
  const [ending] = [...USI_ENDINGS].find(([, type]) => "type" in last.move && last.move.type === type) ?? [];
  const winner = statedWinner(last) ?? (ending ? undefined : impliedWinner(last));
  if (ending && !winner) words.push(ending);
  const comment = winner ? ` # ${statementOfWin(last, winner)}` : "";
  return `position ${formatGameLine({ sfen: line.sfen, moves: words })}${comment}\n`;
}

/** The position after `ply` moves of the main line, or after its last. */
export function formatPosition({ record, line }: Pick<Game, "record" | "line">, ply = Infinity): string {
  const played = Math.min(ply, line.moves.length);
  const number = Number(line.sfen.split(" ")[3] ?? 1) + played;
  return `${mainNodes<ImmutableNode>(record)[played]!.sfen.replace(/\d+$/, String(number))}\n`;
}
