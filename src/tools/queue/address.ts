import { InputError } from "../../base/errors.ts";

export interface QueueAddress {
  host: string;
  port: number;
  db: number;
  username: string;
  password: string;
  usesTls: boolean;
  /** Fit to print: it leaves out the user and the password. */
  label: string;
}

const DEFAULT_PORT = 6379;
// Not `new URL`: that takes the start of a password with a bare / or # in it for the host, which would then be printed.
const ADDRESS = /^(rediss?):\/\/(?:(.*)@)?([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/(\d{0,5}))?$/is;

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Its error does not repeat the text, any part of which may be a password. */
export function parseQueueAddress(text: string, environment = process.env): QueueAddress {
  const [, scheme, credentials = "", host, port = DEFAULT_PORT, db] = ADDRESS.exec(text.trim()) ?? [];
  if (!scheme || !host || Number(port) < 1 || Number(port) > 65535)
    throw new InputError("--queue must look like redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS");
  // As for redis-cli, one word before the @ is the password.
  const colon = credentials.indexOf(":");
  return {
    host: host.replace(/^\[|\]$/g, ""),
    port: Number(port),
    db: Number(db ?? 0),
    username: unescaped(credentials.slice(0, Math.max(colon, 0))),
    password: unescaped(credentials.slice(colon + 1)) || (environment.TSUBAME_REDIS_PASSWORD ?? ""),
    usesTls: scheme.toLowerCase() === "rediss",
    label: `${scheme.toLowerCase()}://${host}:${port}${Number(db) ? `/${db}` : ""}`,
  };
}
