// The trainer's module: the core, which plays and labels positions, and the float kernels.
export * from "../index";
export { touchAll } from "../prefetch";
export { gatherGradients, stepAdam } from "./adam";
export { batchBytes, batchSize, clearBatch, sampleCount } from "./batch";
export { backwardLayer, forwardLayer } from "./layer";
export { backwardLinear, forwardLinear } from "./linear";
export { sampleLine } from "./lines";
export { findErrors, findGradients, valueUnit, winRate } from "./loss";
export { addSample, allowForTactics, useRowMap } from "./samples";
export { addTeacher, MAX_LINE_PLIES, teacherBytes, useTeacherMemory } from "./teacher";
