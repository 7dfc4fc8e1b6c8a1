import { messageOf } from "../base/errors.ts";
import type { Notice } from "../base/notice.ts";
import { START_ERRORS } from "../base/start-errors.ts";
import { HashTable } from "../wasm/hash-table.ts";
import { OutOfMemoryError } from "../wasm/heap.ts";
import { Control } from "./control.ts";
import { isSameChoice, type NetworkChoice, NetworkSlot } from "./network-slot.ts";
import { NOTICES } from "./notices.ts";
import type { Platform } from "./platform.ts";
import { createThread, type SearchThread } from "./search-thread.ts";

/** What the options ask for. */
export interface Wishes extends NetworkChoice {
  fvScale: number;
  threads: number;
  hashMegabytes: number;
  parameters: Record<string, number>;
}

/** The network, the threads and the hash table. What cannot be had is reported, and replaced by less. */
export class Resources {
  readonly control: Control;
  readonly network: NetworkSlot;
  threads: SearchThread[] = [];
  private hashTable: HashTable | undefined;
  private met: Partial<Wishes> = {};
  private isUsed = false;

  constructor(
    private readonly platform: Platform,
    private readonly notify: (notice: Notice) => void,
  ) {
    this.control = Control.create(platform.core.isShared);
    this.network = new NetworkSlot(platform, notify);
  }

  get table(): HashTable {
    if (!this.hashTable) throw new OutOfMemoryError(START_ERRORS.noTable());
    return this.hashTable;
  }

  /** 0 for the hand-written evaluation. */
  get networkAddress(): number {
    return this.network.address;
  }

  /** Changes only what differs. With `retry`, it tries again to load a network that failed. */
  async meet(wishes: Wishes, retry: boolean): Promise<void> {
    this.dropDeadThreads();
    const needsNetwork = !isSameChoice(this.met, wishes) || (retry && this.network.hasFailed);
    const needsThreads = wishes.threads !== this.met.threads;
    // The table is by far the largest block. It goes last, so that resizing it leaves no hole.
    if (needsNetwork || needsThreads || wishes.hashMegabytes !== this.met.hashMegabytes) this.dropTable();
    if (needsNetwork) await this.network.choose(wishes);
    const isRescaled = this.network.setScale(wishes.fvScale);

    const areParametersNew = JSON.stringify(wishes.parameters) !== JSON.stringify(this.met.parameters);
    if (needsThreads) this.resizePool(wishes.threads);
    const attaching =
      needsThreads || areParametersNew ? this.threads.map((thread) => thread.attach(wishes.parameters)) : [];
    const settled = Promise.allSettled(attaching);
    // The table holds static values, and the histories corrections to them.
    if (needsNetwork || isRescaled) this.forget();
    this.hashTable ??= this.allocateTable(wishes.hashMegabytes);
    await settled;
    this.met = wishes;
    this.dropDeadThreads();
  }

  /** Call before each search. */
  noteUse(): void {
    this.isUsed = true;
  }

  /** Clears the table and the histories, so that what follows does not depend on earlier searches. */
  forget(): void {
    if (!this.isUsed) return;
    this.hashTable?.clear();
    for (const thread of this.threads) thread.workspace.clear();
    this.isUsed = false;
  }

  /** Reports them once. The next `meet` starts new ones. */
  dropDeadThreads(): void {
    for (const thread of this.threads.filter(({ failure }) => failure !== undefined)) {
      this.notify(NOTICES.threadDied(thread.failure!));
      thread.dispose();
      this.threads = this.threads.filter((other) => other !== thread);
      this.met = { ...this.met, threads: 0 };
    }
  }

  dispose(): void {
    this.resizePool(0);
    this.dropTable();
    this.network.dispose();
    this.met = {};
  }

  private dropTable(): void {
    this.hashTable?.dispose();
    this.hashTable = undefined;
  }

  private resizePool(wanted: number): void {
    const count = this.platform.startWorker ? wanted : Math.min(wanted, 1);
    if (count < wanted) this.notify(NOTICES.oneThread());
    for (const thread of this.threads.splice(count)) thread.dispose();
    try {
      while (this.threads.length < count) {
        this.threads.push(createThread(this.platform, this.control));
      }
    } catch (error) {
      // The last thread's memory leaves room for a table.
      if (this.threads.length > 1) this.threads.pop()?.dispose();
      this.notify(NOTICES.fewerThreads(this.threads.length, count, messageOf(error)));
    }
  }

  private allocateTable(wanted: number): HashTable | undefined {
    for (let megabytes = wanted; megabytes >= 1; megabytes = Math.floor(megabytes * 0.75)) {
      try {
        const table = new HashTable(this.platform.core, megabytes);
        if (megabytes < wanted) this.notify(NOTICES.smallerTable(wanted, megabytes));
        return table;
      } catch (error) {
        if (!(error instanceof OutOfMemoryError)) throw error;
      }
    }
    return undefined;
  }
}
