import type { Link } from "./link.ts";
import { livingWorkers, type Presence } from "./presence.ts";

/** The workers that can take a coordinator's jobs. Its user hears of every change. */
export class Crew {
  members: Presence[] = [];
  slots = 0;
  private lastReport = "";

  constructor(
    private readonly link: Link,
    private readonly version: string,
  ) {}

  nameOf(id: string): string {
    return this.members.find((member) => member.id === id)?.name ?? id;
  }

  async refresh(): Promise<void> {
    const { link, version } = this;
    const workers = await livingWorkers(link.redis);
    for (const worker of workers)
      if (worker.version !== version)
        link.sayOnce(`Worker ${worker.name} has engine version ${worker.version}, and refuses jobs for ${version}`);
    this.members = workers.filter((worker) => worker.version === version);
    this.slots = this.members.reduce((sum, { slots }) => sum + slots, 0);
    const report =
      this.slots === 0
        ? `Waiting for workers at ${link.address.label}: start \`tsubame worker\` with the same --queue`
        : `Workers: ${this.members.length}; jobs at once: ${this.slots}`;
    if (report !== this.lastReport) link.say(report);
    this.lastReport = report;
  }
}
