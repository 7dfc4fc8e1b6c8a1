import { Searcher } from "../wasm/searcher.ts";
import { Workspace } from "../wasm/workspace.ts";
import type { Control } from "./control.ts";
import type { Platform, WorkerPort } from "./platform.ts";
import type { Reply, Request } from "./serve-tasks.ts";
import { type OutcomeOf, type ProgressOf, runTask, type TaskKind, type TaskOf } from "./tasks.ts";

/** Runs one task at a time in its own workspace. */
export interface SearchThread {
  readonly workspace: Workspace;
  /** Why it can run nothing more, if it has died. */
  readonly failure: string | undefined;
  /** Must finish before the first task. `parameters` apply to the tuning build only. */
  attach(parameters: Record<string, number>): Promise<void>;
  /** Rejects if the thread dies. */
  run<Kind extends TaskKind>(
    kind: Kind,
    task: TaskOf<Kind>,
    onProgress: (progress: ProgressOf<Kind>) => void,
  ): Promise<OutcomeOf<Kind>>;
  dispose(): void;
}

interface Pending {
  resolve(outcome: unknown): void;
  reject(error: Error): void;
  onProgress?: ((progress: never) => void) | undefined;
}

class WorkerThread implements SearchThread {
  readonly workspace: Workspace;
  failure: string | undefined;
  private readonly port: WorkerPort;
  private pending: Pending | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly control: Control,
  ) {
    this.workspace = new Workspace(platform.core);
    try {
      this.port = platform.startWorker!({
        onMessage: (reply) => this.receive(reply as Reply),
        onFailure: (reason) => this.fail(reason),
      });
    } catch (error) {
      this.workspace.dispose();
      throw error;
    }
  }

  async attach(parameters: Record<string, number>): Promise<void> {
    const { module, memory } = this.platform.core;
    await this.send({
      type: "attach",
      program: { module, memory },
      workspace: this.workspace.view,
      control: this.control.buffer,
      parameters,
    });
  }

  run<Kind extends TaskKind>(
    kind: Kind,
    task: TaskOf<Kind>,
    onProgress: (progress: ProgressOf<Kind>) => void,
  ): Promise<OutcomeOf<Kind>> {
    return this.send({ type: "run", kind, task }, onProgress) as Promise<OutcomeOf<Kind>>;
  }

  dispose(): void {
    this.fail("the engine was closed");
    this.port.terminate();
    this.workspace.dispose();
  }

  private send(request: Request, onProgress?: Pending["onProgress"]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.failure !== undefined) return reject(new Error(this.failure));
      this.pending = { resolve, reject, onProgress };
      this.port.post(request);
    });
  }

  private receive(reply: Reply): void {
    if (reply.type === "progress") this.pending?.onProgress?.(reply.progress as never);
    else if (reply.type === "done") this.pending?.resolve(reply.outcome);
    else this.fail(reply.reason);
  }

  private fail(reason: string): void {
    this.failure ??= reason;
    this.pending?.reject(new Error(this.failure));
    this.pending = undefined;
  }
}

/** Searches on the calling thread, pausing for its events. */
class InlineThread implements SearchThread {
  readonly workspace: Workspace;
  failure: string | undefined;
  private searcher: Searcher | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly control: Control,
  ) {
    this.workspace = new Workspace(platform.core);
  }

  attach(parameters: Record<string, number>): Promise<void> {
    this.searcher = new Searcher(this.platform.core, this.workspace.view, parameters);
    return Promise.resolve();
  }

  async run<Kind extends TaskKind>(
    kind: Kind,
    task: TaskOf<Kind>,
    onProgress: (progress: ProgressOf<Kind>) => void,
  ): Promise<OutcomeOf<Kind>> {
    const report = onProgress as (progress: unknown) => void;
    const context = { searcher: this.searcher!, control: this.control, report, pause: () => this.platform.pause() };
    try {
      return (await runTask(kind, task, context)) as OutcomeOf<Kind>;
    } catch (error) {
      this.failure = String(error);
      throw error;
    }
  }

  dispose(): void {
    this.workspace.dispose();
  }
}

export function createThread(platform: Platform, control: Control): SearchThread {
  return platform.startWorker ? new WorkerThread(platform, control) : new InlineThread(platform, control);
}
