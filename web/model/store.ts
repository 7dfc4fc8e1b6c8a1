// All that the page knows, as signals: a component that reads one is drawn again when it changes.
import { type Signal, signal } from "@preact/signals";
import { type ImmutableNode, Position, Record as GameRecord } from "tsshogi";
import type { Notice } from "../../src/base/notice.ts";
import type { SearchProgress } from "../../src/library/shared/types.ts";
import type { Remark } from "../../src/records/game.ts";
import type { Message } from "./messages.ts";
import { BROWSING, type Browsing, type Mode } from "./mode.ts";
import type { Settings } from "./settings.ts";
import { restoreSnapshot, type Snapshot, type Study, takeSnapshot } from "./snapshot.ts";

const UNDO_STEPS = 10;

export interface Announcement {
  message: Message;
  kind: "info" | "undoable" | "error";
}

export class Store {
  readonly settings: Signal<Settings>;
  readonly mode = signal<Mode>(BROWSING);
  /** The record as it was before each deletion or replacement, and before each undo. */
  readonly history = signal<Record<"undoSteps" | "redoSteps", Snapshot[]>>({ undoSteps: [], redoSteps: [] });
  readonly analysis = signal<{ node: ImmutableNode; progress: SearchProgress } | undefined>();
  readonly engineFailure = signal<Notice | undefined>();
  readonly announcement = signal<Announcement | undefined>();
  private readonly document = signal({ record: new GameRecord(), remarks: [] as Remark[] });

  constructor(settings: Settings) {
    this.settings = signal(settings);
  }

  /** It is changed in place: call `recordChanged` afterwards, also for a move of its cursor. */
  get record(): GameRecord {
    return this.document.value.record;
  }

  /** With a game that the editor has suspended. */
  get study(): Study {
    const mode = this.mode.value;
    const under = mode.kind === "editing" ? mode.suspended : mode;
    return { ...this.document.value, game: under.kind === "playing" ? under.game : undefined };
  }

  /** The mode, if it is of that kind. */
  during<Kind extends Mode["kind"]>(kind: Kind): Extract<Mode, { kind: Kind }> | undefined {
    const mode = this.mode.value;
    return mode.kind === kind ? (mode as Extract<Mode, { kind: Kind }>) : undefined;
  }

  /** Calls `listener` now, and after each change that should survive a reload. */
  listen(listener: () => void): void {
    for (const part of [this.settings, this.mode, this.history, this.document]) part.subscribe(listener);
  }

  recordChanged(): void {
    this.document.value = { ...this.document.value };
  }

  configure(change: Partial<Settings>): void {
    this.settings.value = { ...this.settings.value, ...change };
  }

  /** Does nothing in another mode. */
  changeBrowsing(change: Omit<Browsing, "kind">): void {
    const browsing = this.during("browsing");
    if (browsing) this.mode.value = { ...browsing, ...change };
  }

  /** Opens the editor, if it is not open. */
  edit(draft: Position): void {
    const mode = this.mode.value;
    this.mode.value = { kind: "editing", draft, suspended: mode.kind === "editing" ? mode.suspended : mode };
  }

  announce(message: Message, kind: Announcement["kind"] = "info"): void {
    this.announcement.value = { message, kind };
  }

  /** Call before anything that would lose work. Returns false if there is none to lose. */
  keepForUndo(): boolean {
    const { first, sfen } = this.record;
    if (!first.next && !first.comment && sfen === new GameRecord().sfen) return false;
    const undoSteps = [...this.history.value.undoSteps, takeSnapshot(this.study)].slice(-UNDO_STEPS);
    this.history.value = { undoSteps, redoSteps: [] };
    return true;
  }

  /** Puts another record on the board, and ends whatever was going on in the old one. */
  show({ record, remarks, game }: Study): void {
    this.document.value = { record, remarks };
    this.mode.value = game ? { kind: "playing", game } : BROWSING;
    this.analysis.value = this.announcement.value = undefined;
  }

  undo(): void {
    this.travel("undoSteps", "redoSteps");
  }

  redo(): void {
    this.travel("redoSteps", "undoSteps");
  }

  private travel(from: "undoSteps" | "redoSteps", to: "undoSteps" | "redoSteps"): void {
    const steps = this.history.value;
    const snapshot = steps[from].at(-1);
    if (!snapshot) return;
    this.history.value = { ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], takeSnapshot(this.study)] };
    this.show(restoreSnapshot(snapshot));
  }
}
