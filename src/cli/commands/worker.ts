import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Link } from "../../tools/queue/link.ts";
import { MAX_SLOTS } from "../../tools/queue/presence.ts";
import { Roster } from "../../tools/queue/travel/roster.ts";
import { parseLocalEngines } from "../../tools/queue/worker/local-engines.ts";
import { QueueWorker } from "../../tools/queue/worker/queue-worker.ts";
import { measureSpeed, REFERENCE_SPEED } from "../../tools/queue/worker/speed.ts";
import { defineCommand } from "../command.ts";
import { QUEUE_OPTION } from "../flags/runner.ts";
import { manyTexts, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";

async function serve(link: Link, worker: QueueWorker, signal: AbortSignal): Promise<void> {
  const stopped = once(signal, "abort");
  await Promise.race([worker.start(), stopped]);
  const { name, version, slots } = worker.presence;
  link.say(`Worker ${name} takes jobs for engine version ${version} from ${link.address.label}, ${slots} at once`);
  await stopped;
}

export default defineCommand({
  command: "worker",
  describe: "Run the jobs that other commands send with --queue",
  builder: (parser) =>
    parser.options({
      queue: {
        ...QUEUE_OPTION.queue,
        describe: "The Redis to take jobs from: redis://[:PASSWORD@]HOST[:PORT]",
        demandOption: true,
      },
      concurrency: {
        ...wholeNumber("--concurrency", "Jobs at once", 1, MAX_SLOTS),
        default: availableParallelism(),
        defaultDescription: "all cores",
      },
      engine: manyTexts("An engine that jobs may ask for besides Tsubame, as NAME=COMMAND"),
      option: manyTexts("A USI option of such an engine, as NAME:OPTION=VALUE"),
      speed: wholeNumber("--speed", "Nodes a second, by which time controls are scaled [default: measured]", 1000),
    }),
  async handler({ queue, concurrency, engine = [], option = [], speed: givenSpeed }) {
    const engines = parseLocalEngines(engine, option);
    const link = await Link.open(queue);
    try {
      const roster = await Roster.of(engines);
      const speed = givenSpeed ?? (await measureSpeed(concurrency));
      link.say(`${speed} nodes a second: time controls are multiplied by ${(REFERENCE_SPEED / speed).toFixed(2)}`);
      const worker = new QueueWorker(link, { concurrency, roster, speed });
      await interruptible(worker, (signal) => serve(link, worker, signal));
    } finally {
      link.close();
    }
  },
});
