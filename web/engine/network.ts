// The network that the user has put in place of the built-in one. It is kept in IndexedDB.
import { signal } from "@preact/signals";
import { openDB } from "idb";
import { InputError, noticeOf } from "../../src/base/errors.ts";
import { NETWORK_FAULTS } from "../../src/base/network-faults.ts";
import type { Notice } from "../../src/base/notice.ts";
import { createEngine } from "../../src/library/browser/index.ts";
import type { Engine, NetworkFiles, NetworkInfo } from "../../src/library/shared/types.ts";

const DATABASE = "tsubame-network";
const VERSION = 1;
const TABLE = "networks";
const KEY = "chosen";
const MAX_MEGABYTES = 512;
const DEFAULT_SCALE = 16;

type Parts<Part> = { network: Part; progress?: Part; evalOptions?: Part };

export interface ChosenNetwork extends NetworkInfo {
  name: string;
  files: Parts<Blob>;
  /** What the engine had to say about it. */
  remarks: string[];
}

/** Undefined for the built-in network. */
export const chosenNetwork = signal<ChosenNetwork | undefined>();
/** Why the stored network is not in use, or will not be after a reload. */
export const networkTrouble = signal<Notice | "notKept" | undefined>();

const applied = new WeakMap<Engine, ChosenNetwork | undefined>();
const lastTurns = new WeakMap<Engine, Promise<unknown>>();
let restoring: Promise<void> | undefined;

function openDatabase() {
  return openDB(DATABASE, VERSION, { upgrade: (database) => database.createObjectStore(TABLE) });
}

/** Resolves once `chosenNetwork` is what was stored. */
export function restoreNetwork(): Promise<void> {
  return (restoring ??= openDatabase()
    .then(async (database) => {
      chosenNetwork.value = (await database.get(TABLE, KEY)) as ChosenNetwork | undefined;
      database.close();
    })
    // Where nothing can be read, nothing could be stored.
    .catch(() => undefined));
}

/** Undefined goes back to the built-in network. */
export async function keepNetwork(network: ChosenNetwork | undefined): Promise<void> {
  await restoreNetwork();
  networkTrouble.value = undefined;
  try {
    const database = await openDatabase();
    await (network ? database.put(TABLE, network, KEY) : database.delete(TABLE, KEY)).finally(() => database.close());
  } catch {
    if (network) networkTrouble.value = "notKept";
  }
  chosenNetwork.value = network;
}

async function mapParts<From, To>(parts: Parts<From>, change: (part: From) => Promise<To>): Promise<Parts<To>> {
  const entries = Object.entries(parts).map(async ([name, part]) => [name, await change(part)]);
  return Object.fromEntries(await Promise.all(entries)) as Parts<To>;
}

function bytesOf(files: Parts<Blob>): Promise<NetworkFiles> {
  return mapParts(files, (file) => file.arrayBuffer());
}

/** Browsers number a file that was downloaded twice. Whatever else came along, the network is the largest. */
function sortFiles(files: File[]): Parts<File> {
  const progress = files.find(({ name }) => /^progress.*\.bin$/i.test(name));
  const evalOptions = files.find(({ name }) => /^eval_options.*\.txt$/i.test(name));
  const [network] = files.filter((file) => file !== progress && file !== evalOptions).sort((a, b) => b.size - a.size);
  if (!network) throw new InputError(NETWORK_FAULTS.noNetworkFile());
  const large = [network, progress, evalOptions].find((file) => file && file.size > MAX_MEGABYTES * 2 ** 20);
  if (large) throw new InputError(NETWORK_FAULTS.networkTooLarge(large.name, MAX_MEGABYTES));
  return { network, ...(progress && { progress }), ...(evalOptions && { evalOptions }) };
}

/** The library knows bytes only by a number. */
export function withFileNames(text: string, networkName: string): string {
  return text.replace(/bytes#\d+\/(nn\.bin)?/g, (_path, network) => (network ? networkName : ""));
}

/** Tries the files on an engine of their own, so that bad ones disturb nothing. Throws if they cannot be used. */
export async function chooseNetwork(given: File[], onName: (name: string) => void): Promise<void> {
  const parts = sortFiles(given);
  const { name } = parts.network;
  onName(name);
  // A File is only a link to the disk.
  const files = await mapParts(parts, async (file) => new Blob([await file.arrayBuffer()]));
  const remarks: string[] = [];
  const engine = await createEngine({
    network: await bytesOf(files),
    build: "single",
    options: { USI_Hash: 1 },
    onNotice: (text) => /^warning|eval_options\.txt:/.test(text) && remarks.push(withFileNames(text, name)),
  });
  const info = await engine.networkInfo().finally(() => engine.terminate());
  await keepNetwork({ ...info!, name, files, remarks });
}

async function load(engine: Engine, onFailure?: (cause: Notice) => void): Promise<void> {
  const [before, network] = [applied.get(engine), chosenNetwork.value];
  if (before === network) return;
  try {
    if (network && network.files !== before?.files) await engine.loadNetwork(await bytesOf(network.files));
    await engine.setOptions({ FV_SCALE: network?.fvScale ?? DEFAULT_SCALE, ...(!network && { EvalDir: "" }) });
    applied.set(engine, network);
  } catch (error) {
    if (!network) throw error;
    networkTrouble.value = noticeOf(error);
    if (chosenNetwork.value === network) chosenNetwork.value = undefined;
    onFailure?.(noticeOf(error));
    await load(engine);
  }
}

/** Call before each job. If the network fails, the engine goes on with the built-in one, and `onFailure` hears why. */
export function applyNetwork(engine: Engine, onFailure?: (cause: Notice) => void): Promise<void> {
  const turn = (lastTurns.get(engine) ?? restoreNetwork()).then(() => load(engine, onFailure));
  lastTurns.set(
    engine,
    turn.catch(() => undefined),
  );
  return turn;
}
