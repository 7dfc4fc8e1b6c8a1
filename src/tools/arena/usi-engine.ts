import { basename } from "node:path";
import { InputError, noticeOf, quote } from "../../base/errors.ts";
import { at, type Notice } from "../../base/notice.ts";
import { printable } from "../../base/text.ts";
import { formatGameLine, type GameLine } from "../../shogi/game-line.ts";
import type { Rules } from "../../shogi/rules.ts";
import { EngineFailure, EngineProcess } from "./engine-process.ts";
import type { EngineSpec } from "./engine-spec.ts";
import {
  type DeclaredOption,
  type InfoLine,
  parseInfo,
  parseInfoLine,
  parseNotice,
  parseOption,
  type SearchInfo,
} from "./usi-replies.ts";

/** Loading a large network can take long. */
const READY_TIMEOUT_MS = 60_000;
const MAX_NOTICES = 10;
/** USI lets a client set these whether or not the engine declares them. */
const STANDARD_OPTIONS = ["USI_Hash", "USI_Ponder"];

export interface Answer extends SearchInfo {
  /** The word after `bestmove`, unchecked. */
  move: string;
  ponder?: string | undefined;
  /** Milliseconds from `go` to `bestmove`. */
  time: number;
}

function checkValue({ name, type, min, max, choices }: DeclaredOption, value: string): void {
  const refuse = (expected: string): never => {
    throw new InputError(`option ${name} must be ${expected}, not ${quote(value)}`);
  };
  if (type === "spin" && !(/^-?\d+$/.test(value) && Number(value) >= min && Number(value) <= max))
    refuse(`a whole number from ${min} to ${max}`);
  if (type === "check" && value !== "true" && value !== "false") refuse("true or false");
  if (type === "combo" && choices.length > 0 && !choices.includes(value)) refuse(`one of ${choices.join(", ")}`);
}

/** What a fair measurement needs. */
export const LAB_DEFAULTS = { Threads: "1", USI_OwnBook: "false", USI_Ponder: "false" };

/** Any USI engine, seen from the client's side. Its methods reject with EngineFailure when it misbehaves. */
export class UsiEngine {
  readonly process: EngineProcess;
  /** From `id name`. */
  id = "";
  /** What it printed while it last got ready, such as a complaint about a file. */
  notices: Notice[] = [];
  private readonly declared = new Map<string, DeclaredOption>();
  private readonly sent = new Map<string, string>();
  private hasGreeted = false;

  constructor(
    command: string,
    private readonly readyTimeout = READY_TIMEOUT_MS,
    folder?: string,
  ) {
    this.process = new EngineProcess(command, folder);
  }

  get options(): DeclaredOption[] {
    return [...this.declared.values()];
  }

  /** Sets the options that have changed, and starts a new game. It gets the rules and `defaults` if it declares them. */
  async newGame(
    options: Record<string, string>,
    rules: Rules,
    defaults: Record<string, string> = LAB_DEFAULTS,
  ): Promise<void> {
    if (!this.hasGreeted) await this.greet();
    const wishes = { ...defaults, MaxMovesToDraw: String(rules.maxMoves), EnteringKingRule: rules.enteringKing };
    const values = new Map(
      Object.entries(wishes).filter(([name, value]) => {
        const option = this.declared.get(name.toLowerCase());
        if (!option) return name in defaults && name === "USI_Hash";
        return option.type !== "combo" || option.choices.includes(value);
      }),
    );
    for (const [name, value] of Object.entries(options)) values.set(this.checkOption(name, value), value);
    for (const [name, value] of values) {
      if (this.sent.get(name) !== value) this.process.send(`setoption name ${name} value ${value}`);
      this.sent.set(name, value);
    }
    this.notices = [];
    await this.sync();
    this.checkLoaded(Object.values(options));
    this.process.send("usinewgame");
    // Clearing a hash table must not be charged to the first move.
    await this.sync();
  }

  /** `limits` are the words after `go`. */
  async search(
    position: GameLine,
    limits: string,
    timeout: number,
    onLine?: (line: InfoLine) => void,
  ): Promise<Answer> {
    const info: SearchInfo = {};
    this.process.send(`position ${formatGameLine(position)}`);
    const start = performance.now();
    return this.process.ask(`go ${limits}`, timeout, (line) => {
      const [word, move = "", , ponder] = line.split(/\s+/, 4);
      if (word === "info") Object.assign(info, parseInfo(line));
      const scored = onLine && word === "info" && parseInfoLine(line);
      if (scored) onLine(scored);
      return word === "bestmove" ? { ...info, move, ponder, time: performance.now() - start } : undefined;
    });
  }

  private async greet(): Promise<void> {
    await this.process.ask("usi", this.readyTimeout, (line) => {
      const option = parseOption(line);
      if (option) this.declared.set(option.name.toLowerCase(), option);
      if (line.startsWith("id name ")) this.id = printable(line.slice(8, 108)).trim();
      return line === "usiok" || undefined;
    });
    this.hasGreeted = true;
  }

  private async sync(): Promise<void> {
    await this.process.ask("isready", this.readyTimeout, (line) => {
      if (line === "readyok") return true;
      const notice = parseNotice(line);
      const room = notice.code === "engineError" ? 2 * MAX_NOTICES : MAX_NOTICES;
      if (this.notices.length < room && !this.notices.some(({ message }) => message === notice.message))
        this.notices.push(notice);
      return undefined;
    });
  }

  /**
   * An engine that cannot load a file plays on with something else, which would spoil every result. Other engines also
   * complain of files that nobody asked for, such as a default book.
   */
  private checkLoaded(values: string[]): void {
    const names = values.map((value) => basename(value)).filter((name) => !/^(-?\d*|true|false)$/.test(name));
    const complaint = this.notices.find(
      ({ code, message }) =>
        code === "engineError" && (this.id.startsWith("Tsubame") || names.some((name) => message.includes(name))),
    );
    if (complaint) throw new InputError(complaint);
  }

  /** Returns the name as the engine spells it. */
  private checkOption(name: string, value: string): string {
    if (/[\r\n]/.test(value)) throw new InputError(`option ${quote(name)} has a line break in its value`);
    const option = this.declared.get(name.toLowerCase());
    if (!option && !STANDARD_OPTIONS.includes(name)) throw new InputError(`it has no option ${quote(name)}`);
    if (option) checkValue(option, value);
    return option?.name ?? name;
  }
}

export type EngineProfile = Pick<UsiEngine, "id" | "options" | "notices">;

/** Starts an engine once, so that a wrong command or option is named before any game is played. */
export async function inspectEngine(
  { command, folder, options }: Pick<EngineSpec, "command" | "folder" | "options">,
  rules: Rules,
  readyTimeout?: number,
): Promise<EngineProfile> {
  const engine = new UsiEngine(command, readyTimeout, folder);
  try {
    await engine.newGame(options, rules);
    return { id: engine.id, options: engine.options, notices: engine.notices };
  } catch (error) {
    if (!(error instanceof EngineFailure || error instanceof InputError)) throw error;
    throw new InputError(at(`engine ${quote(command, 200)}`, noticeOf(error)));
  } finally {
    await engine.process.close();
  }
}
