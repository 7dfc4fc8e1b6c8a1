import type { EngineSpec } from "./engine-spec.ts";
import { UsiEngine } from "./usi-engine.ts";

/** Enough for a small round robin, and a bound on memory in a large one. */
const MAX_KEPT = 4;

/** Numbers can be set again on a running engine. Other options often name files that are read only once. */
function identityOf({ name, command, folder, options }: EngineSpec): string {
  const fixed = Object.entries(options).map(([option, value]) => (/^-?\d+$/.test(value) ? option : [option, value]));
  return JSON.stringify([name, command, folder, fixed]);
}

/** Keeps engines running from one job to the next, and replaces those that have died. */
export class EnginePool {
  private kept: { identity: string; engine: UsiEngine }[] = [];
  private isClosed = false;

  /** A process of its own for each spec. */
  async take(specs: EngineSpec[], readyTimeout?: number): Promise<UsiEngine[]> {
    if (this.isClosed) throw new Error("the engines were closed");
    this.kept = this.kept.filter(({ engine }) => engine.process.isAlive);
    const taken: UsiEngine[] = [];
    for (const spec of specs) {
      const identity = identityOf(spec);
      const found = this.kept.find((entry) => entry.identity === identity && !taken.includes(entry.engine));
      const entry = found ?? { identity, engine: new UsiEngine(spec.command, readyTimeout, spec.folder) };
      this.kept = [entry, ...this.kept.filter((other) => other !== entry)];
      taken.push(entry.engine);
    }
    await Promise.all(this.kept.splice(MAX_KEPT).map(({ engine }) => engine.process.close()));
    return taken;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.kept.splice(0).map(({ engine }) => engine.process.close()));
  }
}
