import { DISK_BOOKS } from "../node/disk-books.ts";
import { bookExtension } from "../usi/book-extension.ts";
import type { UsiExtension } from "../usi/command.ts";

/** The solver is loaded only when it is called, to keep start-up short. */
const MAKEBOOK: UsiExtension = {
  commands: { makebook: async (...call) => (await import("../tools/book/makebook.ts")).makebook(...call) },
};

/** The features that the engine plays with on the command line. */
export function usiExtensions(): UsiExtension[] {
  return [bookExtension(DISK_BOOKS), MAKEBOOK];
}
