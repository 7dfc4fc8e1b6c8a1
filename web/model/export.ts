import type { Remark } from "../../src/records/game.ts";
import type { Record as GameRecord } from "tsshogi";
import { formatCsa } from "../../src/records/write/csa.ts";
import { formatJkf } from "../../src/records/write/jkf.ts";
import { formatKi2, formatKif } from "../../src/records/write/kif.ts";
import { gameLineTo, positionNode } from "./nodes.ts";
import { makeLink } from "./share-link.ts";
import { withAnalysis } from "./stored-analysis.ts";

interface Source {
  record: GameRecord;
  remarks: Remark[];
  /** The URL that links start with. */
  page: string;
}

interface Format {
  keeps: "all" | "mainLine" | "moves" | "position";
  /** Absent for a link. Files are UTF-8, which for KIF and KI2 the final `u` tells other programs. */
  extension?: string;
  write(source: Source): string;
}

const formats = {
  kif: {
    keeps: "all",
    extension: "kifu",
    write: ({ record, remarks }) => formatKif({ record: withAnalysis(record), remarks }),
  },
  ki2: {
    keeps: "all",
    extension: "ki2u",
    write: ({ record, remarks }) => formatKi2({ record: withAnalysis(record), remarks }),
  },
  jkf: { keeps: "all", extension: "jkf", write: ({ record }) => formatJkf({ record: withAnalysis(record) }) },
  csa: {
    keeps: "mainLine",
    extension: "csa",
    write: ({ record, remarks }) => formatCsa({ record: withAnalysis(record), remarks }),
  },
  usi: { keeps: "moves", extension: "usi", write: ({ record }) => record.getUSI({ allMoves: true }) },
  sfen: {
    keeps: "position",
    extension: "sfen",
    write: ({ record }) => record.position.getSFEN(positionNode(record.current).ply + 1),
  },
  positionLink: {
    keeps: "position",
    write: ({ record, page }) => makeLink(page, { sfen: record.position.sfen, moves: [] }),
  },
  gameLink: {
    keeps: "moves",
    write: ({ record, page }) => makeLink(page, gameLineTo(record.moves.at(-1)!), record.current.ply),
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof formats;
export const FORMATS: Record<FormatName, Format> = formats;
