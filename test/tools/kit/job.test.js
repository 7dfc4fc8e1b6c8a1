import { expect, test } from "vitest";
import { runJobs } from "../../../src/tools/kit/job.ts";
import { eventually } from "../queue/support.js";

test("runJobs follows a runner whose concurrency grows and shrinks", async () => {
  const finishers = [];
  const results = [];
  const runner = { concurrency: 1, run: (input) => new Promise((resolve) => finishers.push(() => resolve(input))) };
  const work = runJobs(runner, [0, 1, 2, 3, 4], (output) => void results.push(output));
  expect(finishers).toHaveLength(1);
  runner.concurrency = 3;
  await eventually(() => expect(finishers).toHaveLength(3));
  runner.concurrency = 1;
  for (const finish of finishers.splice(0)) finish();
  for (let count = 3; count < 5; count++) {
    await eventually(() => expect(results).toHaveLength(count));
    expect(finishers).toHaveLength(1);
    finishers.pop()();
  }
  await work;
  expect(results).toEqual([0, 1, 2, 3, 4]);
});

test("runJobs ends on an empty list, and draws nothing after a failure", async () => {
  const started = [];
  const runner = { concurrency: 2, run: (input) => (started.push(input), Promise.reject(new Error("broken"))) };
  await runJobs(runner, [], () => undefined);
  await expect(runJobs(runner, [0, 1, 2], () => undefined)).rejects.toThrow("broken");
  expect(started).toEqual([0, 1]);
});
