// All that the page knows, as signals: a component that reads one is drawn again when it changes.
import { batch, type Signal, signal } from "@preact/signals";
import { type ImmutableNode, type Position, Record as GameRecord } from "tsshogi";
import type { Notice } from "../../src/base/notice.ts";
import type { SearchProgress } from "../../src/library/shared/types.ts";
import { Stopwatch } from "./clock.ts";
import { type Filing, newFiling } from "./filing.ts";
import type { Edit, Message } from "./messages.ts";
import { BROWSING, type Browsing, type Editing, type Game, type Mode, type Practising, type Solving } from "./mode.ts";
import type { Settings } from "./settings.ts";
import { restoreSnapshot, type Snapshot, type Study, takeSnapshot } from "./snapshot.ts";
import { copyAnalysis } from "./stored-analysis.ts";

const UNDO_STEPS = 50;
const NO_HISTORY: History = { undoSteps: [], redoSteps: [] };

export const VIEWS = ["board", "games", "report", "practice"] as const;
export type View = (typeof VIEWS)[number];

/** The record as it was before each edit, and before each undo. */
export type History = Record<"undoSteps" | "redoSteps", { edit: Edit; snapshot: Snapshot }[]>;

export interface Announcement {
  message: Message;
  kind: "info" | "passing" | "undoable" | "error";
}

export interface LiveAnalysis {
  node: ImmutableNode;
  threat: string[] | undefined;
  progress?: SearchProgress;
}

export class Store {
  readonly settings: Signal<Settings>;
  readonly view = signal<View>("board");
  readonly mode = signal<Mode>(BROWSING);
  readonly history = signal(NO_HISTORY);
  readonly analysis = signal<LiveAnalysis | undefined>();
  readonly engineFailure = signal<Notice | undefined>();
  readonly announcement = signal<Announcement | undefined>();
  /** The time of the move that is being thought about in a game. */
  readonly stopwatch = new Stopwatch();
  /** Called while a record is still there, just before another takes its place. */
  beforeLeaving: (() => void) | undefined;
  private readonly document = signal<Study & { filing: Filing }>({
    record: new GameRecord(),
    remarks: [],
    game: undefined,
    filing: newFiling(),
  });
  private previous: (Study & { filing: Filing }) | undefined;
  /** An edit that was left unfinished, with the number of undo steps then, and whether its record was put away too. */
  private readonly droppedEdit = signal<{ editing: Editing; steps: number; leftRecord: boolean } | undefined>();
  /** Typing on in its comment is the same edit. */
  private commented: ImmutableNode | undefined;

  constructor(settings: Settings) {
    this.settings = signal(settings);
  }

  /** The one on the board. It is changed in place: call `recordChanged` afterwards, also for a move of its cursor. */
  get record(): GameRecord {
    const { record } = this.document.value;
    return this.exercise?.record ?? record;
  }

  /** The problem that has taken the place of the user's record on the board. */
  get exercise(): Practising | Solving | undefined {
    return this.during("practising") ?? this.during("solving");
  }

  /** Whether the editor is open, with another position than the record's. The move number is no change. */
  get hasEdited(): boolean {
    const [draft, shown] = [this.during("editing")?.draft, this.study.record.position];
    return draft !== undefined && draft.getSFEN(1) !== shown.getSFEN(1);
  }

  get canUndo(): boolean {
    return this.history.value.undoSteps.length > 0 || this.droppedEdit.value !== undefined;
  }

  /** The user's own record, even while the board shows a problem or the editor. */
  get study(): Study {
    const { record, remarks, game } = this.document.value;
    return { record, remarks, game };
  }

  get filing(): Filing {
    return this.document.value.filing;
  }

  /** Even while the editor has suspended the game. */
  get isPlaying(): boolean {
    return (this.during("editing")?.suspended ?? this.mode.value).kind === "playing";
  }

  /** The mode, if it is of that kind. */
  during<Kind extends Mode["kind"]>(kind: Kind): Extract<Mode, { kind: Kind }> | undefined {
    const mode = this.mode.value;
    return mode.kind === kind ? (mode as Extract<Mode, { kind: Kind }>) : undefined;
  }

  /** Calls `listener` now, and after each change that should survive a reload. */
  listen(listener: () => void): void {
    for (const part of [this.settings, this.view, this.mode, this.history, this.document]) part.subscribe(listener);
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
  edit(draft: Position, earlier: string[] = []): void {
    const mode = this.mode.value;
    if (mode.kind !== "editing") {
      const suspended = mode.kind === "playing" || mode.kind === "browsing" ? mode : BROWSING;
      this.mode.value = { kind: "editing", draft, earlier, later: [], suspended };
    } else if (draft.sfen !== mode.draft.sfen)
      this.mode.value = { ...mode, draft, earlier: [...mode.earlier, mode.draft.sfen].slice(-UNDO_STEPS), later: [] };
  }

  cancelEdit(): void {
    const editing = this.during("editing")!;
    if (this.hasEdited) {
      this.droppedEdit.value = { editing, steps: this.history.value.undoSteps.length, leftRecord: false };
      this.announce({ code: "editDropped" }, "undoable");
    }
    this.mode.value = editing.suspended;
  }

  /** Back into the editor, as it was when its edit was dropped. */
  resumeEdit(): void {
    const dropped = this.droppedEdit.value;
    if (!dropped) return;
    if (dropped.leftRecord) this.goBack();
    const mode = this.mode.value;
    this.mode.value = { ...dropped.editing, suspended: mode.kind === "playing" ? mode : BROWSING };
    this.droppedEdit.value = this.announcement.value = undefined;
  }

  /** Plays it unless it is over. An undo from before its moves would lose them, so none is left. */
  setGame(game: Game): void {
    batch(() => {
      this.document.value = { ...this.document.value, game };
      this.mode.value = game.outcome ? BROWSING : { kind: "playing", game };
      this.history.value = NO_HISTORY;
      if (game.tip !== game.start) this.droppedEdit.value = undefined;
    });
  }

  announce(message: Message, kind: Announcement["kind"] = "info"): void {
    this.announcement.value = { message, kind };
  }

  /** Puts another record on the board, and ends whatever was going on in the old one. */
  open(study: Study, filing = newFiling()): void {
    this.beforeLeaving?.();
    const editing = this.hasEdited ? this.during("editing") : undefined;
    this.droppedEdit.value = editing && { editing, steps: 0, leftRecord: true };
    this.previous = this.document.value;
    this.stopwatch.elapsed = 0;
    this.history.value = NO_HISTORY;
    this.show(study, filing);
    if (editing) this.announce({ code: "editDropped" }, "undoable");
  }

  /** To the record that the last `open` put away. */
  goBack(): void {
    if (this.previous) this.open(this.previous, this.previous.filing);
  }

  /** Call before the edit. */
  keepForUndo(edit: Edit): void {
    if (!this.during("browsing")) return;
    const typingOn = this.commented;
    this.commented = edit === "comment" ? this.record.current : undefined;
    if (typingOn && typingOn === this.commented) return;
    const undoSteps = [...this.history.value.undoSteps, { edit, snapshot: takeSnapshot(this.study) }];
    this.history.value = { undoSteps: undoSteps.slice(-UNDO_STEPS), redoSteps: [] };
    // Its button would now undo something else.
    if (this.announcement.value?.kind === "undoable") this.announcement.value = undefined;
  }

  undo(): void {
    if (this.droppedEdit.value?.steps === this.history.value.undoSteps.length) return this.resumeEdit();
    const edit = this.travel("undoSteps", "redoSteps");
    this.announce(edit ? { code: "undid", edit } : { code: "nothingToUndo" }, "passing");
  }

  redo(): void {
    const edit = this.travel("redoSteps", "undoSteps");
    if (edit) this.announce({ code: "redid", edit }, "passing");
  }

  private show({ record, remarks, game }: Study, filing: Filing): void {
    batch(() => {
      this.document.value = { record, remarks, game, filing };
      this.mode.value = BROWSING;
      this.analysis.value = this.announcement.value = this.commented = undefined;
    });
  }

  private travel(from: keyof History, to: keyof History): Edit | undefined {
    const steps = this.history.value;
    const step = steps[from].at(-1);
    if (!step) return undefined;
    const opposite = { edit: step.edit, snapshot: takeSnapshot(this.study) };
    const study = restoreSnapshot(step.snapshot);
    copyAnalysis(this.study.record, study.record);
    this.history.value = { ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], opposite] };
    this.show(study, this.filing);
    return step.edit;
  }
}
