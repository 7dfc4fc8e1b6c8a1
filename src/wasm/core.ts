import { Heap } from "./heap.ts";
import { type CoreExports, instantiate, type Parameter, type Program } from "./wasm.ts";

const INITIAL_PAGES = 16;
const MAX_PAGES = 65536;

/** `maxMegabytes` limits what it can grow to; devices that cannot reserve that much get less. */
export function createMemory(shared: boolean, maxMegabytes = 4096): WebAssembly.Memory {
  for (let maximum = Math.min(MAX_PAGES, Math.floor(maxMegabytes * 16)); ; maximum >>= 1) {
    try {
      return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared });
    } catch (error) {
      if (maximum <= 2048) throw error;
    }
  }
}

/** One wasm memory with its constant tables, and the instance that answers questions about the rules. */
export class Core implements Program {
  readonly exports: CoreExports;
  readonly heap: Heap;
  /** Empty except in the tuning build. */
  readonly parameters: Parameter[] = [];
  private view: Uint8Array;

  /** `memory` must be new, and shared or not as `module` was built. */
  constructor(
    readonly module: WebAssembly.Module,
    readonly memory: WebAssembly.Memory,
  ) {
    const tunable = (parameter: Parameter): number => {
      this.parameters.push(parameter);
      return parameter.value;
    };
    this.exports = instantiate(this, { tunable });
    this.exports.initBoardTables();
    this.exports.initEvalTables();
    this.exports.initSearchTables();
    this.heap = new Heap(memory, this.exports.staticBytes());
    this.view = new Uint8Array(memory.buffer);
  }

  /** The whole memory. Do not keep it across an allocation. */
  get bytes(): Uint8Array {
    const { buffer } = this.memory;
    if (this.view.buffer !== buffer) this.view = new Uint8Array(buffer);
    return this.view;
  }

  get isShared(): boolean {
    return !(this.memory.buffer instanceof ArrayBuffer);
  }
}
