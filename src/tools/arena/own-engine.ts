import { packagePath } from "../../node/paths.ts";
import { joinCommand } from "./engine-spec.ts";

/** The command line that starts this installation's engine. */
export function ownCommand(...args: string[]): string {
  return joinCommand([process.execPath, packagePath("bin", "tsubame.js"), ...args]);
}
