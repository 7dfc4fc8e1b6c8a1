// A private Redis on the loopback interface, for the benchmark and the tests.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const HOST = "127.0.0.1";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class RedisServer {
  readonly url: string;
  private readonly folder = mkdtempSync(join(tmpdir(), "tsubame-redis-"));
  private child: ChildProcess | undefined;

  private constructor(
    readonly port: number,
    readonly password: string,
    private readonly extraSettings: Record<string, string>,
  ) {
    this.url = `redis://:${encodeURIComponent(password)}@${HOST}:${port}`;
  }

  static async open(password: string, extraSettings: Record<string, string> = {}): Promise<RedisServer> {
    const server = new RedisServer(await freePort(), password, extraSettings);
    await server.start();
    return server;
  }

  /** It starts with what the last SAVE command stored, if there was one. */
  start(): Promise<void> {
    const settings = { bind: HOST, port: String(this.port), requirepass: this.password, dir: this.folder, save: "" };
    const args = Object.entries({ ...settings, ...this.extraSettings }).flatMap(([name, value]) => [
      `--${name}`,
      value,
    ]);
    const child = (this.child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] }));
    let log = "";
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", () => reject(new Error(`redis-server ended:\n${log}`)));
      child.stdout.on("data", (text) => /Ready to accept connections/.test((log += String(text))) && resolve());
    });
  }

  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "close");
  }

  async close(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
