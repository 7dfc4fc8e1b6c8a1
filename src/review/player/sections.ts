// What the terminal and the page both say of a player, as plain text.
import { printable } from "../../base/text.ts";
import { formatLine, type Notation } from "../../records/notation.ts";
import { legalPart } from "../mates.ts";
import { columns, paragraphs } from "../report/columns.ts";
import { percent } from "../report/wording.ts";
import { castleName, openingName, verdictText, type Words } from "../words/words.ts";
import type { Figures, GameMoment, Moment, Occurrences, PlayerReport } from "./types.ts";

export interface Style {
  words: Words;
  notation: Notation;
}

export interface Table {
  title: string;
  names: string[];
  /** `share` is from 0 to 1, for a bar beside the row. */
  rows: { label: string; cells: (string | number)[]; share: number | null }[];
}

const shareText = (share: number | null): string => (share === null ? "-" : percent(share));

function resultTable(title: string, rows: [string, Figures][], words: Words): Table {
  return {
    title,
    names: [words.games, words.results, words.winRate, words.accuracy, words.accuracyGames],
    rows: rows.map(([label, { games, wins, losses, draws, winRate, accuracy, accuracyGames }]) => ({
      label,
      cells: [games, [wins, losses, draws].join("–"), shareText(winRate), shareText(accuracy), accuracyGames],
      share: winRate,
    })),
  };
}

export function tablesOf(report: PlayerReport, words: Words) {
  const table = <Row extends Figures>(title: string, rows: Row[], labelOf: (row: Row) => string): Table =>
    resultTable(
      title,
      rows.map((row) => [labelOf(row), row]),
      words,
    );
  const finishing = (label: string, { times, inGames, ofGames }: Occurrences): Table["rows"][number] => ({
    label,
    cells: [times, inGames, ofGames],
    share: ofGames > 0 ? inGames / ofGames : null,
  });
  const colours = [{ ...report.overall, side: undefined }, ...report.byColour];
  return {
    colours: table(words.byColour, colours, ({ side }) => (side ? words.sides[side] : words.allGames)),
    phases: {
      title: words.byPhase,
      names: [words.games, words.moves, words.accuracy],
      rows: report.byPhase.map(({ phase, moves, accuracy, accuracyGames }) => ({
        label: words.phases[phase],
        cells: [accuracyGames, moves, shareText(accuracy)],
        share: accuracy,
      })),
    },
    openings: table(words.byOpening, report.byOpening, ({ opening, isOpponents }) =>
      isOpponents ? words.against(openingName(opening, words)) : openingName(opening, words),
    ),
    castles: table(words.byCastle, report.byCastle, ({ castle }) => castleName(castle, words)),
    finishing: {
      title: words.endings,
      names: [words.times, words.inGames, words.ofGames],
      rows: [
        finishing(words.counts["missed-mate"], report.missedMates),
        finishing(words.counts["sudden-death"], report.suddenDeaths),
        finishing(words.winsLost, report.winsLost),
      ],
    },
    periods: table(words.overTime, report.overTime, ({ period }) => period ?? words.undated),
  } satisfies Record<string, Table>;
}

export function strayText({ stray: { move, inGames, ofGames } }: PlayerReport, words: Words): string {
  return move === null ? words.neverStrays(ofGames) : words.straysAt(move, inGames, ofGames);
}

/** From the position before the moment's move. */
export function spellFrom({ sfen, previous }: Moment, moves: string[], { notation }: Style): string {
  return formatLine(sfen, legalPart(sfen, moves), notation, previous).join(" ").replaceAll("\u3000", "");
}

export function momentVerdict({ mark, isSuddenDeath, loss }: Moment, words: Words): string {
  const verdict = verdictText(mark, isSuddenDeath ? ["sudden-death"] : [], words);
  return [verdict, loss >= 0.005 && `(−${percent(loss)})`].filter(Boolean).join(" ");
}

/** Which game it is from. */
export function momentPlace({ date, opponent, games }: GameMoment & { games?: number }, words: Words): string {
  if (games) return words.gameCount(games);
  return [date?.slice(0, 10), opponent && words.versus.trimStart() + opponent].filter(Boolean).join(" ");
}

export function formatSummary(report: PlayerReport, style: Style): string {
  const { words } = style;
  const tables = Object.values<Table>(tablesOf(report, words)).map(({ title, names, rows }) =>
    columns(
      [[title, ...names], ...rows.map(({ label, cells }) => [`  ${label}`, ...cells.map(String)])],
      `l${"r".repeat(names.length)}`,
    ),
  );
  const list = (title: string, moments: GameMoment[]): string[] => {
    const lines = moments.flatMap((moment) => {
      const played = `${moment.number}. ${spellFrom(moment, [moment.move], style)}`;
      const better = spellFrom(moment, moment.bestLine.slice(0, 3), style) || words.declareWin;
      return [
        `  ${words.momentLine(played, momentVerdict(moment, words), better)}`,
        `      ${printable([momentPlace(moment, words), moment.source].filter(Boolean).join(" · "))}`,
      ];
    });
    return lines.length > 0 ? [title, ...lines] : [];
  };
  return paragraphs([
    [printable(words.reportOn(report.player))],
    ...tables,
    [words.strays, `  ${strayText(report, words)}`],
    list(words.habits, report.habits),
    list(words.costliest, report.costliest),
    [words.accuracyNote],
  ]);
}
