// Pairs the library with the typings in tsshogi.d.ts.
export * from "tsshogi";
