// The entry point for a plain script tag. The other files lie beside it.
import type { CreateEngine } from "../shared/types.ts";
import { createBrowserEngine, filesBeside } from "./create-engine.ts";

export const createEngine: CreateEngine = (options = {}) => createBrowserEngine(options, filesBeside(import.meta.url));
