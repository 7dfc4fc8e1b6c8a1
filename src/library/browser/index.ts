// The entry point for a plain script tag. The other files lie beside it.
import { filesBeside, libraryOn } from "./create-engine.ts";

export const { createEngine, createPool } = libraryOn(filesBeside(import.meta.url));
