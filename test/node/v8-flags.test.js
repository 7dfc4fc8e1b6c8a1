import { EventEmitter } from "node:events";
import { setFlagsFromString } from "node:v8";
import { afterEach, expect, test, vi } from "vitest";
import { keepYoungHeapsSmall, optimiseWasmAtOnce } from "../../src/node/v8-flags.ts";

vi.mock("node:v8");
afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetAllMocks();
});

test.each([
  ["11.3.244.8-node.38", true],
  ["14.6.202.34-node.20", true],
  ["15.0.1", false],
  ["100.1", false],
  [undefined, false],
])("V8 %s gets flags: %s", (v8, getsFlags) => {
  vi.stubGlobal("process", { ...process, versions: { v8 } });
  optimiseWasmAtOnce();
  expect(setFlagsFromString.mock.calls.length > 0).toBe(getsFlags);
});

test("the young heaps' growth is stopped again once a worker has started", () => {
  const [host, worker] = [new EventEmitter(), new EventEmitter()];
  vi.stubGlobal("process", { ...process, versions: { v8: "11.3" }, on: host.on.bind(host) });
  keepYoungHeapsSmall();
  host.emit("worker", worker);
  setFlagsFromString.mockClear();
  worker.emit("online");
  expect(setFlagsFromString.mock.calls).toEqual([["--semi-space-growth-factor=1"]]);
});
