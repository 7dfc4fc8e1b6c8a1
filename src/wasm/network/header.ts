// The header of an nn.bin, which classic networks and SFNNs share.
import { InputError, quote } from "../../base/errors.ts";
import { NETWORK_FAULTS } from "../../base/network-faults.ts";
import { type ByteSource, textAt, wordAt } from "./files.ts";

const VERSION = 0x7af32f16;
const WIDE_LAYERS_VERSION = 0x7af32f17;
const HEADER_BYTES = 12;
const MAX_DESCRIPTION_BYTES = 65536;

export interface Header {
  hash: number;
  description: string;
  /** Where the transformer's hash lies. */
  bodyOffset: number;
}

export function hasYaneuraOuVersion(bytes: ByteSource): boolean {
  return wordAt(bytes, 0) === VERSION;
}

/** A sentence to end a message with. */
export function selfDescription(description: string): string {
  return description && ` It describes itself as ${quote(description, 400)}.`;
}

export function readHeader(bytes: ByteSource): Header {
  const cutOff = (): InputError => new InputError(NETWORK_FAULTS.networkCutOff(bytes.length, "header"));
  if (bytes.length < HEADER_BYTES) throw cutOff();
  const [version = 0, hash = 0, length = 0] = [0, 4, 8].map((offset) => wordAt(bytes, offset));
  const bodyOffset = HEADER_BYTES + length;
  const description = length > MAX_DESCRIPTION_BYTES ? "" : textAt(bytes, HEADER_BYTES, bodyOffset);
  if (version === WIDE_LAYERS_VERSION)
    throw new InputError("nn16.bin networks, whose layers have 16-bit weights, are not supported: use an nn.bin");
  if (version !== VERSION) {
    const hex = (value: number): string => `0x${value.toString(16)}`;
    throw new InputError(NETWORK_FAULTS.networkVersion(hex(version), hex(VERSION), selfDescription(description)));
  }
  if (bodyOffset + 4 > bytes.length) throw cutOff();
  return { hash, description, bodyOffset };
}
