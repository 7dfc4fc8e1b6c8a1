import { useEffect, useState } from "preact/hooks";
import type { Color } from "tsshogi";
import { classes } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { clockFace } from "../model/clock.ts";
import { text } from "../text/language.ts";

const TICK_MS = 200;
const SHORT_OF_TIME_SECONDS = 10;

export function Clock({ color }: { color: Color }) {
  const store = useStore();
  const game = store.during("playing")?.game;
  const [, redraw] = useState(0);
  const isTicking = game?.clock !== undefined && game.tip.nextColor === color;
  useEffect(() => {
    const timer = isTicking ? setInterval(() => redraw(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isTicking]);
  if (!game?.clock) return null;
  const { left, isByoyomi } = clockFace(game, game.clock, color, store.stopwatch.elapsed);
  const seconds = Math.ceil(left / 1000);
  return (
    <span class={classes({ clock: true, short: isTicking && seconds <= SHORT_OF_TIME_SECONDS })} role="timer">
      {isByoyomi ? text.seconds(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
    </span>
  );
}
