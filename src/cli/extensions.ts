import type { UsiExtension } from "../usi/command.ts";

/** The features that the engine plays with on the command line. */
export function usiExtensions(): UsiExtension[] {
  return [];
}
