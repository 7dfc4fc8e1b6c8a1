// All that the page knows. Views read it and call `changed` or `redraw` after they write to it.
import { type ImmutableNode, type Node, type Position, Record as GameRecord } from "tsshogi";
import type { Remark } from "../../src/records/game.ts";
import type { MateResult, SearchProgress } from "../../src/library/shared/types.ts";
import type { Game } from "./game.ts";
import type { Settings } from "./settings.ts";
import { restoreSnapshot, type Snapshot, type Study, takeSnapshot } from "./snapshot.ts";

const UNDO_STEPS = 10;

export interface Notice {
  message: string;
  kind: "info" | "undoable" | "error";
}

/** A line that is being analysed move by move, and how far that has come. */
export interface Review {
  nodes: Node[];
  done: number;
}

export class Store {
  record = new GameRecord();
  remarks: Remark[] = [];
  /** Grows whenever the record's tree changes in a way that the move list shows. */
  revision = 0;
  /** The game against the engine, while it lasts. */
  game: Game | undefined;
  /** The position in the editor, while that is open. */
  draft: Position | undefined;
  /** The record as it was before each deletion or replacement. */
  undoSteps: Snapshot[] = [];
  /** As it was before each undo, which would otherwise lose all that was done since. */
  redoSteps: Snapshot[] = [];

  review: Review | undefined;
  analysis: { node: ImmutableNode; progress: SearchProgress } | undefined;
  /** Without a result while the solver runs. */
  mateSearch: { node: ImmutableNode; result?: MateResult } | undefined;
  engineFailure: string | undefined;
  notice: Notice | undefined;

  /** `isLasting` marks a change that should survive a reload. */
  private listeners: ((isLasting: boolean) => void)[] = [];

  constructor(public settings: Settings) {}

  listen(listener: (isLasting: boolean) => void): void {
    this.listeners.push(listener);
  }

  redraw(): void {
    for (const listener of this.listeners) listener(false);
  }

  changed(): void {
    for (const listener of this.listeners) listener(true);
  }

  recordChanged(): void {
    this.revision++;
    this.changed();
  }

  configure(change: Partial<Settings>): void {
    this.settings = { ...this.settings, ...change };
    this.changed();
  }

  notify(message: string, kind: Notice["kind"] = "info"): void {
    this.notice = { message, kind };
    this.redraw();
  }

  /** Call before anything that would lose work. Returns false if there is none to lose. */
  keepForUndo(): boolean {
    const { first, sfen } = this.record;
    if (!first.next && !first.comment && sfen === new GameRecord().sfen) return false;
    this.undoSteps = [...this.undoSteps, takeSnapshot(this)].slice(-UNDO_STEPS);
    this.redoSteps = [];
    return true;
  }

  /** Puts another record on the board, and ends whatever was going on in the old one. */
  show({ record, remarks, game }: Study): void {
    this.record = record;
    this.remarks = remarks;
    this.game = game;
    this.draft = this.review = this.analysis = this.mateSearch = this.notice = undefined;
    this.recordChanged();
  }

  undo(): void {
    this.travel(this.undoSteps, this.redoSteps);
  }

  redo(): void {
    this.travel(this.redoSteps, this.undoSteps);
  }

  private travel(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(takeSnapshot(this));
    this.show(restoreSnapshot(snapshot));
  }
}
