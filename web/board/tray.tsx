// A player's hand, or the editor's box.
import { PieceType } from "tsshogi";
import { Button, classes } from "../controls/controls.tsx";
import { countIn } from "../model/editing.ts";
import { isSamePlace, type Owner, pieceAt, placeId } from "../model/place.ts";
import { text } from "../text/language.ts";
import { PieceImage } from "./piece.tsx";
import type { Scene } from "./squares.tsx";

const { KING, ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN } = PieceType;
const TYPES = [KING, ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN];

export function Tray({ owner, scene }: { owner: Owner; scene: Scene }) {
  const { position, settings, selected, canPick, isEditing } = scene;
  const label = owner === "box" ? text.box : text.hand(text.sides[owner]);
  return (
    <div class="tray" role="group" data-place={owner} aria-label={label} tabIndex={isEditing ? 0 : undefined}>
      {TYPES.map((type) => {
        const place = { owner, type };
        const count = countIn(position, place);
        return (
          <Button
            class={classes({ slot: true, pickable: canPick(place) })}
            hidden={count <= 0}
            data-place={placeId(place)}
            aria-pressed={isSamePlace(selected, place)}
            aria-label={`${text.pieces[type]} ${count}`}
          >
            <PieceImage piece={pieceAt(position, place)!} look={settings} />
            {count > 1 && <span class="count">{count}</span>}
          </Button>
        );
      })}
    </div>
  );
}
