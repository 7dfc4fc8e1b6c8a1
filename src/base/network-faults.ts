// The faults of a network's files that a player can meet and mend, coded so that a page can translate them.
import { defineNotices } from "./notice.ts";

export const NETWORK_WORDINGS = {
  cannotLoadNetwork: (name: string) => `cannot load the network ${name}`,
  noNetworkFile: () => "none of these files is a network, such as nn.bin",
  networkTooLarge: (name: string, limit: number) => `${name} is larger than the limit of ${limit} MB`,
  networkVersion: (version: string, expected: string, description: string) =>
    `it is not a supported network: its version is ${version}, not ${expected}.${description}`,
  networkCutOff: (bytes: number, part: string) => `it is truncated: it ends inside its ${part}, after ${bytes} bytes`,
  networkTooShort: (bytes: number, shape: string, expected: number) =>
    `it is truncated: it has ${bytes} bytes, and a ${shape} network needs ${expected}`,
  noProgressFile: (shape: string) => `${shape} needs the progress.bin that was published with it, in the same folder`,
  progressLength: (name: string, bytes: number, expected: number) =>
    `${name} is not a progress table: it has ${bytes} bytes, not ${expected}`,
  progressValue: (name: string, offset: number) =>
    `${name} is not a progress table: byte ${offset} begins no finite number`,
};
export const NETWORK_FAULTS = defineNotices(NETWORK_WORDINGS);
