export * from "./board/exports";
export * from "./eval/exports";
export * from "./mate/exports";
export * from "./search/exports";

/** Memory from here on is the host's to plan. */
export function staticBytes(): usize {
  return __heap_base;
}
