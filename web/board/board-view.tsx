// The board with both hands, and the selection and promotion choice that live on it.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Color, getBlackPlayerName, getWhitePlayerName, Move, reverseColor } from "tsshogi";
import { focusBoard } from "../controls/board-focus.ts";
import { classes } from "../controls/controls.tsx";
import { useStore } from "../controls/use-store.ts";
import { playInGame } from "../model/game.ts";
import { moveOf, positionNode } from "../model/nodes.ts";
import type { Place } from "../model/place.ts";
import { answer } from "../model/practice.ts";
import { addMoves } from "../model/record-actions.ts";
import { attempt } from "../model/solving.ts";
import { text } from "../text/language.ts";
import { Arrows } from "./arrows.tsx";
import { Clock } from "./clock.tsx";
import { EvaluationBar } from "./evaluation-bar.tsx";
import { gestureHandlers } from "./gestures.ts";
import { editHandling, type HintedHandling, playHandling } from "./handling.ts";
import { PromotionChoice } from "./promotion.tsx";
import { playMoveSound } from "./sound.ts";
import { Coordinates, type Scene, Squares } from "./squares.tsx";
import { Tray } from "./tray.tsx";

function Side({ color, scene }: { color: Color; scene: Scene }) {
  const { metadata } = useStore().record;
  const nameOf = color === Color.BLACK ? getBlackPlayerName : getWhitePlayerName;
  const name = (!scene.isEditing && nameOf(metadata)) || text.sides[color];
  return (
    <div class={classes({ side: true, "to-move": scene.position.color === color })}>
      <span class="name" title={name}>
        <span class={`side-mark ${color}`} />
        <bdi>{name}</bdi>
      </span>
      <Clock color={color} />
      <Tray owner={color} scene={scene} />
    </div>
  );
}

export function BoardView() {
  const store = useStore();
  const { record } = store;
  const settings = store.settings.value;
  const draft = store.during("editing")?.draft;
  const selected = useSignal<Place | undefined>();
  /** The move for which the player is choosing whether to promote. */
  const undecided = useSignal<Move | undefined>();

  function letGo(): void {
    selected.value = undecided.value = undefined;
  }

  function play(move: Move | undefined): void {
    undecided.value = undefined;
    const game = store.during("playing")?.game;
    const practice = store.during("practising");
    const solving = store.during("solving");
    if (move && game) playInGame(store, game, move);
    else if (move && practice) answer(store, practice, move);
    else if (move && solving) attempt(store, solving, move);
    else if (move) addMoves(store, [move]);
  }

  /** Asked anew for each gesture, since a drag outlasts this drawing. */
  function handling(): HintedHandling {
    const editing = store.during("editing");
    if (editing) return editHandling(store, editing);
    return playHandling(store, ([move, other]) => (other ? (undecided.value = move) : play(move)));
  }

  useLayoutEffect(letGo, [record.current, draft, store.during("playing"), settings]);
  // The button that changed the mode may be gone now.
  const engaged = store.during("playing") ?? store.exercise;
  useLayoutEffect(() => (engaged ? () => focusBoard() : undefined), [engaged]);
  const shown = positionNode(record.current);
  const shownBefore = useRef(shown);
  useLayoutEffect(() => {
    if (settings.sound && shown.prev === shownBefore.current) playMoveSound();
    shownBefore.current = shown;
  }, [shown]);
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", ({ key }) => key === "Escape" && letGo(), listening);
    return () => listening.abort();
  }, []);

  const { canPick, hintsFor } = handling();
  const scene: Scene = {
    position: draft ?? record.position,
    settings,
    lastMove: draft
      ? undefined
      : (moveOf(positionNode(record.current))?.usi ?? store.during("practising")?.drill.problem.previous),
    selected: selected.value,
    hints: selected.value ? hintsFor(selected.value) : [],
    isEditing: draft !== undefined,
    canPick,
  };
  const near = settings.flipped ? Color.WHITE : Color.BLACK;
  return (
    <div class="board" {...gestureHandlers(selected, handling)}>
      <Side color={reverseColor(near)} scene={scene} />
      <EvaluationBar />
      <div class="wood">
        <Coordinates settings={settings} />
        <div class="surface">
          <Squares {...scene} />
          <Arrows />
          {undecided.value && <PromotionChoice move={undecided.value} look={settings} onChoice={play} />}
        </div>
      </div>
      <Side color={near} scene={scene} />
      {draft && (
        <div class="side box">
          <span class="name">{text.box}</span>
          <Tray owner="box" scene={scene} />
        </div>
      )}
    </div>
  );
}
