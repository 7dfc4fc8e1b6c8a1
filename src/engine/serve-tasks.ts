// The worker's side of a search thread.
import { messageOf } from "../base/errors.ts";
import { Searcher } from "../wasm/searcher.ts";
import type { Program } from "../wasm/wasm.ts";
import type { WorkspaceView } from "../wasm/workspace.ts";
import { Control } from "./control.ts";
import { runTask, type TaskKind } from "./tasks.ts";

export type Request =
  | {
      type: "attach";
      program: Program;
      workspace: WorkspaceView;
      control: ArrayBufferLike;
      parameters: Record<string, number>;
    }
  | { type: "run"; kind: TaskKind; task: unknown };

export type Reply =
  { type: "progress"; progress: unknown } | { type: "done"; outcome: unknown } | { type: "failed"; reason: string };

/** Returns the handler for the worker's messages. */
export function serveTasks(reply: (message: Reply) => void): (request: Request) => void {
  let attached: { searcher: Searcher; control: Control } | undefined;
  const report = (progress: unknown): void => reply({ type: "progress", progress });

  async function handle(request: Request): Promise<unknown> {
    if (request.type === "attach") {
      attached = {
        searcher: new Searcher(request.program, request.workspace, request.parameters),
        control: new Control(request.control),
      };
      return undefined;
    }
    if (!attached) throw new Error("a task came before the memory");
    // Another thread may have grown the memory since this one last looked.
    attached.searcher.program.memory.grow(0);
    return runTask(request.kind, request.task, { ...attached, report });
  }

  return (request) => {
    handle(request).then(
      (outcome) => reply({ type: "done", outcome }),
      (error: unknown) => reply({ type: "failed", reason: messageOf(error) }),
    );
  };
}
