// tsshogi's index of typings names its files without extensions, which NodeNext resolution cannot follow.
export * from "../../node_modules/tsshogi/dist/cjs/errors.js";
export * from "../../node_modules/tsshogi/dist/cjs/piece.js";
export * from "../../node_modules/tsshogi/dist/cjs/color.js";
export * from "../../node_modules/tsshogi/dist/cjs/square.js";
export * from "../../node_modules/tsshogi/dist/cjs/move.js";
export * from "../../node_modules/tsshogi/dist/cjs/board.js";
export * from "../../node_modules/tsshogi/dist/cjs/position.js";
export * from "../../node_modules/tsshogi/dist/cjs/text.js";
export * from "../../node_modules/tsshogi/dist/cjs/record.js";
export * from "../../node_modules/tsshogi/dist/cjs/kakinoki.js";
export * from "../../node_modules/tsshogi/dist/cjs/csa.js";
export * from "../../node_modules/tsshogi/dist/cjs/jkf.js";
