import { DISK_BOOKS } from "../book/disk.ts";
import { bookExtension } from "../book/extension.ts";
import type { UsiExtension } from "../usi/command.ts";

/** The features that the engine plays with on the command line. */
export function usiExtensions(): UsiExtension[] {
  return [bookExtension(DISK_BOOKS)];
}
