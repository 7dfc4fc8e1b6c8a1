// Samples a second of CPU time at width 256, on one thread: node dist/dev/train-speed.js GAMES [TEACHER]
import { layerShape } from "../src/tools/train/trainer/layout.ts";
import { DEFAULT_RATES, DEFAULT_SETTINGS, type Settings } from "../src/tools/train/trainer/settings.ts";
import { FloatModel } from "./training/float-model.ts";

const WARM_UP_STEPS = 30;
const STEPS = 150;

const [games, evalDir = ""] = process.argv.slice(2);
if (!games) throw new Error("give a game file from `tsubame selfplay`, and optionally a teacher");

function measure(name: string, teacher: Settings["teacher"], reuses: boolean): void {
  const rate = DEFAULT_RATES.layer;
  const { maker, stepper } = new FloatModel({
    ...DEFAULT_SETTINGS,
    shape: layerShape(256, 1),
    data: [games!],
    teacher,
    rate,
  });
  const kept = Array.from({ length: reuses ? STEPS : 0 }, (_, step) => maker.make("training", step).slice());
  const run = (steps: number) =>
    stepper.run(steps, (step) => kept[step] ?? maker.make("training", step), new Array<number>(steps).fill(rate));
  run(WARM_UP_STEPS);
  const before = process.cpuUsage();
  const { samples } = run(STEPS);
  const { user, system } = process.cpuUsage(before);
  console.log(`${name.padEnd(40)}${Math.round((samples / (user + system)) * 1e6)} samples/s`);
}

measure("stored games", undefined, false);
measure("a teacher's lines, made and learnt", { evalDir, fvScale: 24 }, false);
measure("a teacher's lines, in a later pass", { evalDir, fvScale: 24 }, true);
