import { InputError, withPlace } from "../../base/errors.ts";
import type { Core } from "../core.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { type ByteSource, type Companion, copyInto, type NetworkFile, wordAt } from "./files.ts";
import { hasYaneuraOuVersion, type Header, readHeader } from "./header.ts";
import { hasBlockAt } from "./leb128.ts";
import type { Network } from "./network.ts";
import { decodeNetwork, isOwnNetwork } from "./own-file.ts";
import { loadOwnNetwork } from "./own-network.ts";
import { describeOwnShape } from "./own-shape.ts";
import { isSfnn, measureSfnn } from "./sfnn-file.ts";
import { settleShape, sfnnName } from "./sfnn-shape.ts";
import { loadSfnn } from "./sfnn.ts";
import { readProgressFile, readProgressSection } from "./stack-rule.ts";
import { describeShape, identifyShape } from "./yaneuraou-shape.ts";
import { loadYaneuraOuNetwork } from "./yaneuraou.ts";

export type { NetworkFile };

/** The value of `EvalDir` that asks for no network. */
export const HANDCRAFTED = "handcrafted";

/** `EvalDir` and `--eval` name a file or a folder, unless they are `handcrafted`, or empty for the built-in network. */
export function namesNetworkFile(evalDir: string): boolean {
  return evalDir !== "" && evalDir !== HANDCRAFTED;
}

export interface LoadedNetwork {
  network: Network;
  /** Whether it is of a kind that has no scale of its own. */
  takesScale: boolean;
  /** Applies `FV_SCALE`, if it takes one. */
  setScale(scale: number): void;
  warning: string | undefined;
  /** Its own tactical term. */
  tactics: Int8Array | undefined;
}

/** A file that has been checked as far as it can be without loading it. */
export interface RecognisedNetwork {
  kind: "own" | "classic" | "sfnn";
  description: string;
  warning?: string | undefined;
  /** Its own tactical term. */
  tactics?: Int8Array | undefined;
  load(core: Core): Network;
}

/** The files that are worth looking for beside a network. */
export function companionsOf(bytes: ByteSource): Companion[] {
  if (!hasYaneuraOuVersion(bytes)) return [];
  return hasBlockAt(bytes, 16 + (wordAt(bytes, 8) ?? 0)) ? ["progress", "evalOptions"] : ["evalOptions"];
}

function recogniseOwn(source: ByteSource): RecognisedNetwork {
  const bytes = source instanceof Uint8Array ? source : new Uint8Array(source.length);
  if (bytes !== source) copyInto(bytes, source, 0);
  const decoded = decodeNetwork(bytes);
  const load = (core: Core): Network => loadOwnNetwork(core, decoded);
  return { kind: "own", description: describeOwnShape(decoded.shape), tactics: decoded.tactics, load };
}

function recogniseClassic(bytes: ByteSource, header: Header): RecognisedNetwork {
  const { shape, warning } = identifyShape(bytes.length, header);
  const load = (core: Core): Network => loadYaneuraOuNetwork(core, bytes, header.bodyOffset, shape);
  return { kind: "classic", description: describeShape(shape), warning, load };
}

function recogniseSfnn({ bytes, progress }: NetworkFile<ByteSource>, header: Header, given: string): RecognisedNetwork {
  const layout = measureSfnn(bytes, header);
  const { progressOffset } = layout;
  const hasProgressTable = progressOffset !== undefined || progress !== undefined;
  const { shape, warning } = settleShape(bytes, layout, { description: header.description, given, hasProgressTable });
  const description = sfnnName(shape);
  if (shape.rules.progress && !hasProgressTable) throw new InputError(NETWORK_FAULTS.noProgressFile(description));
  const table =
    shape.rules.progress &&
    (progressOffset === undefined ? readProgressFile(progress!) : readProgressSection(bytes, progressOffset));
  return { kind: "sfnn", description, warning, load: (core) => loadSfnn(core, bytes, shape, table) };
}

/** `evalShape` names the shape of an SFNN; other kinds ignore it. Throws an InputError that names the file. */
export function recogniseNetwork(file: NetworkFile<ByteSource>, evalShape = ""): RecognisedNetwork {
  const { name, bytes } = file;
  return withPlace(NETWORK_FAULTS.cannotLoadNetwork(name), () => {
    if (isOwnNetwork(bytes.subarray(0, 16))) return recogniseOwn(bytes);
    const header = readHeader(bytes);
    return isSfnn(bytes, header) ? recogniseSfnn(file, header, evalShape) : recogniseClassic(bytes, header);
  });
}

/** Loads what `recogniseNetwork` accepts. The file's options are the caller's to apply. */
export function loadNetwork(core: Core, file: NetworkFile<ByteSource>, evalShape = ""): LoadedNetwork {
  const recognised = recogniseNetwork(file, evalShape);
  const network = withPlace(NETWORK_FAULTS.cannotLoadNetwork(file.name), () => recognised.load(core));
  const takesScale = recognised.kind !== "own";
  const setScale = (divisor: number): void => (takesScale ? network.setFields({ divisor }) : undefined);
  return { network, takesScale, setScale, warning: recognised.warning, tactics: recognised.tactics };
}
