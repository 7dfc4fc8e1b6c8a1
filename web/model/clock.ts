// The clocks of a game. The time that is left follows from the times in the record, so a take-back restores it.
import type { Color } from "tsshogi";
import type { Game } from "./mode.ts";
import { pathTo } from "./nodes.ts";

export interface TimeControl {
  kind: "byoyomi" | "fischer" | "suddenDeath";
  minutes: number;
  /** The byoyomi, or what each move adds. */
  seconds: number;
}

export const byoyomiOf = ({ kind, seconds }: TimeControl): number => (kind === "byoyomi" ? seconds * 1000 : 0);
export const incrementOf = ({ kind, seconds }: TimeControl): number => (kind === "fischer" ? seconds * 1000 : 0);

/** In milliseconds, before the move that is being thought about. */
export function mainTime({ start, tip }: Game, control: TimeControl, color: Color): number {
  return pathTo(tip)
    .slice(start.ply + 1)
    .filter((node) => node.prev!.nextColor === color)
    .reduce((left, { elapsedMs }) => Math.max(0, left - elapsedMs) + incrementOf(control), control.minutes * 60_000);
}

/** `spent` is the time of the present move. The flag falls when `left` reaches 0. */
export function clockFace(game: Game, control: TimeControl, color: Color, spent: number) {
  const main = mainTime(game, control, color) - (game.tip.nextColor === color ? spent : 0);
  const isByoyomi = main <= 0 && control.kind === "byoyomi";
  return { left: Math.max(0, isByoyomi ? main + byoyomiOf(control) : main), isByoyomi };
}

/** For the record's header, which is in Japanese in any language. */
export function timeControlText({ kind, minutes, seconds }: TimeControl): string {
  if (kind === "suddenDeath") return `${minutes}分切れ負け`;
  return kind === "byoyomi" ? `${minutes}分+${seconds}秒` : `${minutes}分（1手ごとに${seconds}秒加算）`;
}

/** Times one move. It stands still while the game is out of sight, or the page is closed. */
export class Stopwatch {
  private before = 0;
  private runningSince: number | undefined;

  get elapsed(): number {
    return Math.round(this.before + (this.runningSince === undefined ? 0 : performance.now() - this.runningSince));
  }

  set elapsed(time: number) {
    this.before = time;
    this.runningSince &&= performance.now();
  }

  run(isRunning: boolean): void {
    this.before = this.elapsed;
    this.runningSince = isRunning ? performance.now() : undefined;
  }
}
