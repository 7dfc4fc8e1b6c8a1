import { describe, expect, test, vi } from "vitest";

// The versions that package.json admits read the colour argument in opposite ways.
describe.each([
  ["as installed", (color) => color],
  ["with its colours turned round", (color) => (color === "black" ? "white" : "black")],
])("with tsshogi %s", (_name, turn) => {
  test.each([
    ["+ILLEGAL_ACTION", "black", "foulLose", "ILLEGAL_MOVE"],
    ["+ILLEGAL_ACTION", "white", "foulWin", "+ILLEGAL_ACTION"],
    ["-ILLEGAL_ACTION", "black", "foulWin", "-ILLEGAL_ACTION"],
    ["-ILLEGAL_ACTION", "white", "foulLose", "ILLEGAL_MOVE"],
  ])("%s with %s to move is a %s, and is written as %s", async (name, toMove, type, written) => {
    const real = await vi.importActual("tsshogi");
    vi.resetModules();
    vi.doMock("tsshogi", () => ({
      ...real,
      getSpecialMoveByName: (name, color) => real.getSpecialMoveByName(name, turn(color)),
      getCSASpecialMoveName: (move, color) => real.getCSASpecialMoveName(move, turn(color)),
    }));
    const { endingNamed, nameOfEnding } = await import("../../src/records/ending-names.ts");
    expect(endingNamed(name, toMove)).toEqual({ type });
    expect(nameOfEnding({ type }, toMove)).toBe(written);
  });
});
