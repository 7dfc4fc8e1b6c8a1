// How a job crosses to another machine, where no path, command line or speed is the same.
import type { GameLine } from "../../../shogi/game-line.ts";
import type { JobKind } from "../../kit/job.ts";
import { listOf, record, type Shape, text } from "../../kit/shape.ts";
import type { Roster } from "./roster.ts";

/** Gives the hash under which the network at a location travels. */
export type NameNetwork = (location: string) => string;

/** What a worker has to offer to a job. */
export interface Site {
  roster: Roster;
  /** Times are multiplied by it. */
  timeScale: number;
  /** A folder with the nn.bin and the companions that have this hash. */
  fetchNetwork(hash: string): Promise<string>;
}

export interface Travel<Input, Output> {
  kind: JobKind<Input, Output>;
  /** On the coordinator. */
  pack(input: Input, nameNetwork: NameNetwork): unknown;
  /** On the worker, which trusts nothing in `packed`. An InputError refuses the job. */
  unpack(packed: unknown, site: Site): Promise<Input>;
  /** On the worker, if the output says something in the worker's terms. */
  packOutput?(output: Output, site: Site): Output;
  output: Shape<Output>;
}

export const HASH = text(/^[\da-f]{64}$/);
// Positions are written into engines' input, where a line break would start a command.
export const SFEN = text(/^[\w+/ -]+$/);
export const MOVES = listOf(text(/^[\w*+]{4,5}$/));
export const GAME_LINE = record<GameLine>({ sfen: SFEN, moves: MOVES });
