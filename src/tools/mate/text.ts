import type { MateDescription } from "../../engine/mate/describe.ts";
import { formatLine, type Notation } from "../../records/notation.ts";
import type { Answer } from "./answer.ts";
import type { Words } from "./words.ts";

type Line = Pick<MateDescription, "moves" | "names" | "isShortest" | "unprovenPlies">;
type Verdict = NonNullable<MateDescription["verdict"]>;

export function leadingLine(found: MateDescription): Line {
  return found.tsume ?? found;
}

export function proofOf({ moves, isShortest, unprovenPlies }: Line, words: Words): string {
  return isShortest ? words.shortest : words.unproven(unprovenPlies, moves.length);
}

function withMoves(text: string, { moves, names = moves }: Pick<Line, "moves" | "names">): string {
  return names.length > 0 ? `${text}: ${names.join(" ")}` : text;
}

function formatMate(found: MateDescription, words: Words): string[] {
  const line = leadingLine(found);
  const length = (found.defends ? words.mated : words.mate)(line.moves.length);
  const notes = proofOf(line, words) + words.comma + words.effort(found.nodes, found.time);
  const lines = [withMoves(`${length} (${notes})`, line)];
  if (found.moves.length > line.moves.length)
    lines.push(withMoves(`  ${words.fullLine}${words.comma}${found.moves.length} (${proofOf(found, words)})`, found));
  return lines;
}

function formatVerdict(verdict: Verdict, own: Line, words: Words): string[] {
  const isOther = verdict.moves.length > 0 && verdict.moves.join() !== own.moves.join();
  const flaws = [true, false].flatMap((isFatal) =>
    verdict.flaws
      .filter((flaw) => flaw.isFatal === isFatal)
      .map((flaw) => {
        const weight = isFatal ? words.fatal : words.tolerated;
        return withMoves(`  ${weight}: ${words.flaw(flaw.kind)}${words.comma}${words.move(flaw.ply)}`, flaw);
      }),
  );
  const open = verdict.unsettled.map(({ ply, moves, names = moves }) => `${words.move(ply)} ${names[0]}`);
  return [
    ...(isOther ? [withMoves(words.solution, verdict)] : []),
    `${words.verdict}: ${words.verdicts[verdict.result]}`,
    ...flaws,
    ...(open.length > 0 ? [`  ${words.unsettled}: ${open.join(words.comma)}`] : []),
  ].map((line) => `  ${line}`);
}

function formatResult(answer: Answer, notation: Notation, words: Words): string[] {
  const { sfen, status, escape, defence } = answer;
  if (status === "mate") return formatMate(answer, words);
  const noMate = escape ? words.escape(formatLine(sfen, [escape], notation)[0]!) : words.noMate;
  return [
    `${status === "nomate" ? noMate : words.timeout} (${words.effort(answer.nodes, answer.time)})`,
    ...(defence ? formatMate(defence, words).map((line) => `  ${line}`) : []),
  ];
}

export function formatAnswer(answer: Answer, notation: Notation, words: Words): string[] {
  const { verdict } = answer;
  return [
    ...formatResult(answer, notation, words),
    ...(verdict ? formatVerdict(verdict, leadingLine(answer), words) : []),
  ];
}
