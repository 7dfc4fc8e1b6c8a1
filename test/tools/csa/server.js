// CSA servers for the tests, on loopback only. The rules are tsshogi's, so they are independent of the client's.
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import {
  importCSA,
  JishogiDeclarationResult,
  JishogiDeclarationRule,
  judgeJishogiDeclaration,
  parseCSAMove,
} from "tsshogi";
import { onTestFinished } from "vitest";
import { converse } from "../../support/process.js";

export const PASSWORD = "s3cret-word";

export function summaryLines({
  id = "game1",
  turn = "+",
  names = ["alice", "bob"],
  fields = ["Declaration:Jishogi 1.1"],
  time = ["BEGIN Time", "Time_Unit:1sec", "Total_Time:600", "Byoyomi:10", "END Time"],
  position = ["PI", "+"],
} = {}) {
  const head = ["Protocol_Version:1.2", "Protocol_Mode:Server", "Format:Shogi 1.0", `Game_ID:${id}`];
  const players = [`Name+:${names[0]}`, `Name-:${names[1]}`, `Your_Turn:${turn}`, "Rematch_On_Draw:NO"];
  const body = [...head, ...players, ...fields, ...time, "BEGIN Position", ...position, "END Position"];
  return ["BEGIN Game_Summary", ...body, "END Game_Summary"];
}

/** Calls `serve(peer, index)` for each connection. `heard` gathers the lines of them all. */
export async function listen(serve) {
  const heard = [];
  const sockets = [];
  const server = createServer({ noDelay: true }, (socket) => {
    const talk = converse((onLine) => {
      const lines = createInterface({ input: socket }).on("error", () => undefined);
      lines.on("line", (line) => {
        heard.push(line);
        if (line === "LOGOUT") socket.end("LOGOUT:completed\n");
        onLine(line);
      });
      return (line) => socket.write(`${line}\n`);
    });
    const next = async (pattern = /./) => (await talk.until(pattern)).at(-1);
    socket.on("error", () => undefined);
    serve({ send: talk.send, next, socket }, sockets.push(socket) - 1);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { port: server.address().port, heard, sockets, stopListening: () => server.close() };
}

/** The name, if the password was right. */
export async function admit(peer) {
  const [, name, password] = (await peer.next(/^LOGIN /)).split(" ");
  peer.send(password === PASSWORD ? `LOGIN:${name} OK` : "LOGIN:incorrect");
  return password === PASSWORD ? name : undefined;
}

export async function startGame(peer, game = {}) {
  peer.send(...summaryLines(game));
  await peer.next(/^AGREE/);
  peer.send(`START:${game.id ?? "game1"}`);
}

/**
 * Plays one game between two peers, with the clock in milliseconds. Resolves with the reason and the moves. As on
 * shogi-server, given moves leave the clocks alone, and a fallen flag goes unseen while its owner is silent.
 */
async function referee(peers, { position = ["PI", "+"], total = 600_000, increment = 0, maxMoves = 256, id }) {
  const time = ["BEGIN Time", "Time_Unit:1msec", `Total_Time:${total}`, `Increment:${increment}`, "END Time"];
  const fields = ["Declaration:Jishogi 1.1", `Max_Moves:${maxMoves}`];
  const game = { id, position, time, fields, names: peers.map(({ name }) => name) };
  peers.forEach((peer, side) => peer.send(...summaryLines({ ...game, turn: "+-"[side] })));
  await Promise.all(peers.map((peer) => peer.next(/^AGREE/)));
  const tell = (...lines) => peers.forEach((peer) => peer.send(...lines));
  tell(`START:${id}`);

  const record = importCSA(position.join("\n"));
  record.goto(record.length);
  const clocks = [total, total];
  const end = (reason, loser, draw = "#DRAW") => {
    peers.forEach((peer, side) => peer.send(reason, loser === undefined ? draw : side === loser ? "#LOSE" : "#WIN"));
    for (const peer of peers) peer.socket.end();
    return { id, reason, usi: record.getUSI() };
  };
  for (;;) {
    const { color } = record.position;
    const side = color === "black" ? 0 : 1;
    const since = performance.now();
    const [text] = (await peers[side].next()).split(",");
    const spent = Math.floor(performance.now() - since);
    clocks[side] += increment - spent;
    if (clocks[side] <= 0) return end("#TIME_UP", side);
    tell(`${text},T${spent}`);
    if (text === "%TORYO") return end("#RESIGN", side);
    if (text === "%KACHI") {
      tell(text);
      const verdict = judgeJishogiDeclaration(JishogiDeclarationRule.GENERAL27, record.position, color);
      return verdict === JishogiDeclarationResult.WIN ? end("#JISHOGI", 1 - side) : end("#ILLEGAL_MOVE", side);
    }
    const move = parseCSAMove(record.position, text);
    if (move instanceof Error || !record.append(move)) return end("#ILLEGAL_MOVE", side);
    if (record.perpetualCheck) return end("#OUTE_SENNICHITE", record.perpetualCheck === "black" ? 0 : 1);
    if (record.repetition) return end("#SENNICHITE");
    if (record.length >= maxMoves) return end("#MAX_MOVES", undefined, "#CENSORED");
  }
}

/** Pairs clients as they log in; the name that sorts first has Black. `games` gathers promises of the results. */
export async function startReferee(rules = {}) {
  const waiting = [];
  const games = [];
  const server = await listen(async (peer) => {
    const name = await admit(peer);
    if (!name || waiting.push({ ...peer, name }) < 2) return;
    const pair = waiting.splice(0).sort((a, b) => a.name.localeCompare(b.name));
    games.push(referee(pair, { ...rules, id: `game${games.length + 1}` }));
  });
  return { ...server, games };
}
