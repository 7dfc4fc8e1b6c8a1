import { withPlace } from "../../base/errors.ts";
import type { Core } from "../core.ts";
import type { Network } from "./network.ts";
import { decodeNetwork, isOwnNetwork } from "./own-file.ts";
import { loadOwnNetwork } from "./own-network.ts";
import { identifyShape } from "./yaneuraou-shape.ts";
import { loadYaneuraOuNetwork } from "./yaneuraou.ts";

/** The value of `EvalDir` that asks for no network. */
export const HANDCRAFTED = "handcrafted";

/** `EvalDir` and `--eval` name a file or a folder, unless they are `handcrafted`, or empty for the built-in network. */
export function namesNetworkFile(evalDir: string): boolean {
  return evalDir !== "" && evalDir !== HANDCRAFTED;
}

export interface NetworkFile {
  /** For messages. */
  name: string;
  bytes: Uint8Array;
}

export interface LoadedNetwork {
  network: Network;
  /** Applies `FV_SCALE`, if the network is of a kind that has no scale of its own. */
  setScale(scale: number): void;
  warning: string | undefined;
}

/** Loads a network of any supported kind. Throws an InputError that names the file. */
export function loadNetwork(core: Core, { name, bytes }: NetworkFile): LoadedNetwork {
  return withPlace(`cannot load the network ${name}`, () => {
    if (isOwnNetwork(bytes))
      return { network: loadOwnNetwork(core, decodeNetwork(bytes)), setScale: () => undefined, warning: undefined };
    const identified = identifyShape(bytes);
    const network = loadYaneuraOuNetwork(core, bytes, identified);
    return { network, setScale: (divisor) => network.setFields({ divisor }), warning: identified.warning };
  });
}
