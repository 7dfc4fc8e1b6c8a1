// The offer of a game: what stands between BEGIN Game_Summary and END Game_Summary.
import { InputError, quote } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { SIGNS } from "../../records/csa-moves.ts";
import { BLACK, type Color, WHITE } from "../../shogi/pieces.ts";
import type { Rules } from "../../shogi/rules.ts";
import type { Board } from "../../wasm/board.ts";
import type { TimeControl } from "./clock.ts";
import { type GivenPosition, readPosition } from "./position.ts";

export interface Summary extends GivenPosition {
  id: string;
  /** By colour. */
  names: [string, string];
  ourSide: Color;
  rules: Rules;
  /** By colour. */
  times: [TimeControl, TimeControl];
}

type Fields = Map<string, string>;

const UNIT_MS: Record<string, number> = { msec: 1, sec: 1000, min: 60_000 };

/** The lines of each block by its name, and those outside any under "". */
function splitBlocks(lines: string[]): Map<string, string[]> {
  const blocks = new Map<string, string[]>([["", []]]);
  let current = "";
  for (const line of lines) {
    if (line.startsWith("BEGIN ")) blocks.set((current = line.slice(6).trim()), []);
    else if (line.startsWith("END ")) current = "";
    else blocks.get(current)!.push(line);
  }
  return blocks;
}

function readFields(lines: string[]): Fields {
  const pairs = lines.map((line) => line.split(":"));
  return new Map(pairs.map(([key = "", ...value]) => [key.trim(), printable(value.join(":")).trim()]));
}

function readNumber(fields: Fields, key: string): number {
  const text = fields.get(key) || "0";
  if (!/^\d{1,12}(\.\d+)?$/.test(text)) throw new InputError(`${key} is ${quote(text)}, not a number`);
  return Number(text);
}

function readTimeControl(fields: Fields): TimeControl {
  const unitText = fields.get("Time_Unit") || "1sec";
  const [, count, name = ""] = /^(\d{1,6}(?:\.\d+)?)? ?(msec|sec|min)$/.exec(unitText) ?? [];
  const unit = Number(count ?? 1) * (UNIT_MS[name] ?? 0);
  if (unit === 0) throw new InputError(`Time_Unit is ${quote(unitText)}, not a number of msec, sec or min`);
  const duration = (key: string): number => readNumber(fields, key) * unit;
  return {
    unit,
    total: duration("Total_Time"),
    byoyomi: duration("Byoyomi"),
    increment: duration("Increment"),
    leastPerMove: duration("Least_Time_Per_Move"),
    delay: duration("Delay"),
    roundsUp: fields.get("Time_Roundup")?.toUpperCase() === "YES",
  };
}

/**
 * shogi-server's stopwatch games, named like `x-900-060`, declare minutes but give and charge seconds. They have no
 * byoyomi: `Byoyomi` is the step in which time is charged, and the flag falls with the last step.
 */
function correctStopwatch(control: TimeControl, gameId: string): TimeControl {
  const [total, step] = [control.total / control.unit, control.byoyomi / control.unit];
  if (control.unit !== UNIT_MS.min || !new RegExp(`-0*${total}-0+${step}\\+`).test(gameId)) return control;
  return { ...control, unit: 1000, total: Math.max(0, total - step) * 1000, byoyomi: step * 1000, leastPerMove: 0 };
}

/** Throws an InputError if the game cannot be played. `board` is used to check the position. */
export function parseSummary(lines: string[], board: Board): Summary {
  const blocks = splitBlocks(lines);
  const linesOf = (...names: string[]): string[] => names.flatMap((name) => blocks.get(name) ?? []);
  const fields = readFields(linesOf(""));
  const format = fields.get("Format") ?? "Shogi";
  if (!/^Shogi\b/i.test(format)) throw new InputError(`Format is ${quote(format)}, not Shogi`);
  const turn = fields.get("Your_Turn") ?? "";
  if (turn !== "+" && turn !== "-") throw new InputError(`Your_Turn is ${quote(turn)}, not + or -`);
  const id = fields.get("Game_ID") ?? "";
  const timeOf = (color: Color): TimeControl =>
    correctStopwatch(readTimeControl(readFields(linesOf("Time", `Time${SIGNS[color]}`))), id);
  return {
    id,
    names: [fields.get("Name+") || "Black", fields.get("Name-") || "White"],
    ourSide: turn === "+" ? BLACK : WHITE,
    rules: {
      // A false declaration loses, so none is made under a rule that is missing or unknown.
      enteringKing: /^Jishogi 1\.1$/i.test(fields.get("Declaration") ?? "") ? "CSARule27" : "NoEnteringKing",
      maxMoves: Math.floor(readNumber(fields, "Max_Moves")),
    },
    times: [timeOf(BLACK), timeOf(WHITE)],
    ...readPosition(linesOf("Position"), fields.get("To_Move"), board),
  };
}
