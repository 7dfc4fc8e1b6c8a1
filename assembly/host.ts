// What the search asks of the host. src/wasm/searcher.ts supplies these.

/** Called every thousand nodes or so; true stops the search. The single build may suspend inside this call. */
export declare function checkpoint(nodes: f64): bool;

/** The first `lineCount` root moves have news: they can be read until this returns. */
export declare function reportLines(lineCount: i32): void;

/** Asked between iterations. `timeScale` is how much of the planned time this move deserves, around 1. */
export declare function shouldDeepen(timeScale: f64): bool;

/**
 * Declares a search parameter. The release builds replace the call by `value`; the tuning build asks the host
 * when an instance starts.
 */
export declare function tunable(name: string, value: i32, min: i32, max: i32): i32;
