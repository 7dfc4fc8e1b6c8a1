import { InputError } from "../base/errors.ts";
import { type Notice, toNotice } from "../base/notice.ts";
import { type EvalOptions, readEvalOptions } from "../wasm/network/eval-options.ts";
import { HANDCRAFTED, type LoadedNetwork, loadNetwork, namesNetworkFile } from "../wasm/network/load.ts";
import { FAILURES, NOTICES } from "./notices.ts";
import { OPTIONS } from "./options.ts";
import type { Platform } from "./platform.ts";

/** The options that select a network. */
export interface NetworkChoice {
  evalDir: string;
  evalShape: string;
}

interface Held extends LoadedNetwork, NetworkChoice {
  name: string;
  /** From its eval_options.txt, which wins over the options: GUIs send every option, changed or not. */
  stated: EvalOptions;
  optionsFile: string;
  /** The last value of the option that was met. */
  askedScale?: number;
}

const BUILT_IN: NetworkChoice = { evalDir: "", evalShape: "" };

export function isSameChoice(one: Partial<NetworkChoice> | undefined, other: NetworkChoice): boolean {
  return one?.evalDir === other.evalDir && (one.evalShape === other.evalShape || !namesNetworkFile(other.evalDir));
}

/** The engine's one network. One that cannot be loaded is reported, and leaves the previous one in place. */
export class NetworkSlot {
  hasFailed = false;
  private held: Held | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly notify: (notice: Notice) => void,
  ) {}

  /** 0 for the hand-written evaluation. */
  get address(): number {
    return this.held?.network.address ?? 0;
  }

  /** Undefined for the hand-written evaluation. `fvScale` is undefined if the network has a scale of its own. */
  get summary(): { shape: string; fvScale: number | undefined; isScaleStated: boolean } | undefined {
    if (!this.held) return undefined;
    const { network, takesScale, stated, askedScale } = this.held;
    const fvScale = takesScale ? (stated.fvScale ?? askedScale) : undefined;
    return { shape: network.description, fvScale, isScaleStated: stated.fvScale !== undefined };
  }

  async choose(choice: NetworkChoice): Promise<void> {
    const previous = this.held;
    this.hasFailed = false;
    if (isSameChoice(previous, choice)) return;
    if (choice.evalDir === HANDCRAFTED) this.dispose();
    else if (await this.tryLoading(choice)) return;
    else if (this.held)
      return this.notify(this.held.evalDir ? NOTICES.networkKept(this.held.name) : NOTICES.builtInNetwork());
    else if (previous?.evalDir && (await this.tryLoading(previous))) return;
    else if (choice.evalDir && (await this.tryLoading(BUILT_IN))) return;
    this.notify(NOTICES.noNetwork());
  }

  /** Returns whether the network's values have changed. */
  setScale(asked: number): boolean {
    const { held } = this;
    if (!held || held.askedScale === asked) return false;
    const before = this.summary!.fvScale;
    held.askedScale = asked;
    held.setScale(held.stated.fvScale ?? asked);
    this.noteDifference(held, OPTIONS.fvScale.name, held.stated.fvScale, asked);
    return this.summary!.fvScale !== before;
  }

  dispose(): void {
    this.held?.network.dispose();
    this.held = undefined;
  }

  private async tryLoading(choice: NetworkChoice): Promise<boolean> {
    try {
      await this.load(choice);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.hasFailed = true;
      this.notify(FAILURES.networkFailed(toNotice(error)));
      return false;
    }
  }

  private async load({ evalDir, evalShape }: NetworkChoice): Promise<void> {
    const { platform } = this;
    const file = evalDir ? await platform.readNetwork(evalDir) : await platform.readBuiltInNetwork();
    const stated = readEvalOptions(file.evalOptions, this.notify);
    const loaded = this.makingRoom(() => loadNetwork(platform.core, file, stated.evalShape ?? evalShape));
    this.dispose();
    const optionsFile = file.evalOptions?.name ?? "";
    const held = (this.held = { ...loaded, evalDir, evalShape, name: file.name, stated, optionsFile });
    this.notify(evalDir ? NOTICES.networkLoaded(loaded.network.description, file.name) : NOTICES.builtInNetwork());
    if (loaded.warning) this.notify(NOTICES.networkWarning(loaded.warning));
    if (evalShape) this.noteDifference(held, OPTIONS.evalShape.name, stated.evalShape, evalShape);
  }

  /** Two networks may fit one at a time but not together. If the new one still fails, `choose` loads the old again. */
  private makingRoom(load: () => LoadedNetwork): LoadedNetwork {
    try {
      return load();
    } catch (error) {
      if (!this.held || !(error instanceof InputError) || error.code !== "outOfMemory") throw error;
      this.dispose();
      return load();
    }
  }

  private noteDifference<Value>(held: Held, option: string, stated: Value | undefined, asked: Value): void {
    if (stated !== undefined && stated !== asked)
      this.notify(NOTICES.evalOptionWins(held.optionsFile, option, String(stated), String(asked)));
  }
}
