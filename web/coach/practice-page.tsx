import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { dueDrills, isNew } from "../model/drills.ts";
import { startDrill } from "../model/practice.ts";
import { drills } from "../storage/catalogue.ts";
import { text } from "../text/language.ts";

const CLOCK_MS = 10_000;

export function PracticePage() {
  const store = useStore();
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), CLOCK_MS);
    return () => clearInterval(timer);
  }, []);
  const { coach } = text;
  const all = drills.value;
  if (all.length === 0) return <p class="drop-hint">{coach.noProblems}</p>;
  const due = dueDrills(all);
  const fresh = due.filter(isNew).length;
  const soonest = new Date(all.reduce((least, { card }) => Math.min(least, +card.due), Infinity));
  const time = soonest.toLocaleString(store.settings.value.language, { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="panel practice-start">
      <p class="turn">{coach.problemCounts(due.length - fresh, fresh, all.length)}</p>
      {due[0] ? (
        <Button class="primary" onClick={() => startDrill(store, due[0]!)}>
          {coach.start}
        </Button>
      ) : (
        <p>{coach.nextDue(time)}</p>
      )}
      <p class="faint">{coach.practiceHint}</p>
    </section>
  );
}
