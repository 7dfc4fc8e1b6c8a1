// The steps of the protocol before and after a game.
import type { Board } from "../../wasm/board.ts";
import { InputError, quote } from "../../base/errors.ts";
import { type Connection, DEADLINE_CHECK_MS } from "./connection.ts";
import { ServerError } from "./errors.ts";
import { parseSummary, type Summary } from "./summary.ts";

/** Enough for the longest game that a board holds, with each time on a line of its own. */
const MAX_SUMMARY_LINES = 21_000;
const MAX_SUMMARY_LENGTH = 2 ** 20;
/** How long shogi-server lets the opponent take to agree. */
const AGREEMENT_MS = 120_000;
const LOGOUT_MS = 2000;

export interface Credentials {
  user: string;
  password: string;
}

/** The login is one line of words, so neither may hold a space or end that line. */
export function checkCredentials({ user, password }: Credentials): void {
  if (!/^[\w@.-]{1,32}$/.test(user))
    throw new InputError(`the user name ${quote(user)} must be 1 to 32 letters, digits or _ @ . -`);
  if (password === "") throw new InputError("there is no password: set CSA_PASSWORD, or type it at the prompt");
  if (/[\s\p{Cc}]/u.test(password)) throw new InputError("the password cannot hold spaces or control characters");
}

/** A server may repeat what it was sent. */
export function hidePassword(text: string, password: string): string {
  return text.replaceAll(password, "****");
}

export async function logIn(connection: Connection, { user, password }: Credentials): Promise<void> {
  connection.expect("an answer to the login");
  connection.send(`LOGIN ${user} ${password}`, `LOGIN ${user} ****`);
  let answer = "##";
  while (answer.startsWith("##")) answer = (await connection.read()).text;
  if (/^LOGIN:\S+ OK$/.test(answer)) return;
  throw new ServerError(
    answer.startsWith("LOGIN:incorrect")
      ? `the server refused the login of ${user}: the name or password is wrong, or that name is still in a game`
      : `the server answered the login with ${quote(hidePassword(answer, password))}: is it a CSA server?`,
  );
}

/** Waits for an offer, and rejects one that cannot be played. */
export async function awaitOffer(connection: Connection, board: Board): Promise<Summary> {
  connection.expect("a game", Infinity);
  while ((await connection.read()).text !== "BEGIN Game_Summary");
  connection.expect("the rest of the game summary");
  const lines: string[] = [];
  for (let length = 0; ;) {
    const { text } = await connection.read();
    if (text === "END Game_Summary") break;
    length += text.length;
    if (lines.push(text) > MAX_SUMMARY_LINES || length > MAX_SUMMARY_LENGTH)
      throw new ServerError(`the game summary is longer than the limit of ${MAX_SUMMARY_LINES} lines or 1 MB`);
  }
  try {
    return parseSummary(lines, board);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    connection.send("REJECT");
    throw new ServerError(`rejected the game on offer: ${error.message}`);
  }
}

/** Resolves with the `performance.now()` at which the game started. */
export async function agree(connection: Connection, { id }: Summary): Promise<number> {
  connection.expect("the game to start", AGREEMENT_MS + DEADLINE_CHECK_MS);
  connection.send(`AGREE ${id}`.trim());
  for (;;) {
    const { text, receivedAt } = await connection.read();
    if (/^START\b/.test(text)) return receivedAt;
    if (/^REJECT\b/.test(text)) throw new ServerError(`the game was rejected: ${quote(text, 200)}`);
  }
}

/** Closes the connection, politely if it still stands. */
export async function logOut(connection: Connection): Promise<void> {
  const timer = setTimeout(() => connection.close(), LOGOUT_MS);
  connection.send("LOGOUT");
  try {
    while ((await connection.read()).text !== "LOGOUT:completed");
  } catch {
    // shogi-server hangs up by itself after a game.
  }
  clearTimeout(timer);
  connection.close();
}
