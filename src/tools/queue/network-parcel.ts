// A network with its companions as one value: their lengths, the companions, then the network.
import { formatEvalOptions, readEvalOptions } from "../../wasm/network/eval-options.ts";
import { COMPANION_NAMES, NETWORK_NAME, type NetworkFile } from "../../wasm/network/files.ts";

const HEADER_BYTES = 8;

export function packNetwork({ bytes, progress, evalOptions }: NetworkFile): Buffer {
  const companions = [progress, evalOptions].map((file) => file?.bytes ?? new Uint8Array(0));
  const header = Buffer.alloc(HEADER_BYTES);
  companions.forEach(({ length }, index) => header.writeUInt32LE(length, 4 * index));
  return Buffer.concat([header, ...companions, bytes]);
}

/** The files to write, by name. The network is last, so that its presence says that all are there. */
export function unpackNetwork(parcel: Buffer): [name: string, bytes: Uint8Array][] {
  const optionsAt = HEADER_BYTES + parcel.readUInt32LE(0);
  const networkAt = optionsAt + parcel.readUInt32LE(4);
  // Another engine would obey any line of it, and options can name files.
  const options = readEvalOptions({ name: COMPANION_NAMES.evalOptions, bytes: parcel.subarray(optionsAt, networkAt) });
  const companions: [string, Uint8Array][] = [
    [COMPANION_NAMES.progress, parcel.subarray(HEADER_BYTES, optionsAt)],
    [COMPANION_NAMES.evalOptions, Buffer.from(formatEvalOptions(options))],
  ];
  return [...companions.filter(([, bytes]) => bytes.length > 0), [NETWORK_NAME, parcel.subarray(networkAt)]];
}
