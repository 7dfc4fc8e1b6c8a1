import { parentPort } from "node:worker_threads";
import { serveTasks } from "../engine/serve-tasks.ts";

parentPort?.on(
  "message",
  serveTasks((reply) => parentPort?.postMessage(reply)),
);
