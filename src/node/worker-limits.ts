/**
 * For an engine's workers, whose work is in wasm. Left alone, V8 lets the space for new objects in each of them creep up
 * by tens of megabytes.
 */
export const ENGINE_WORKER_LIMITS = { maxYoungGenerationSizeMb: 4 };
