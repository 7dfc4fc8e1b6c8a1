/** What can be wrong with a mate problem, and whether that makes it unsound. docs/mate.md defines each. */
export const FLAWS = {
  noMate: { isFatal: true, japanese: "不詰", english: "no mate" },
  shorterMate: { isFatal: true, japanese: "早詰", english: "a shorter mate" },
  otherMate: { isFatal: true, japanese: "余詰", english: "another mate" },
  longerDefence: { isFatal: true, japanese: "変長", english: "a longer defence" },
  piecesLeft: { isFatal: true, japanese: "駒余り", english: "pieces left in hand" },
  equalDefence: { isFatal: false, japanese: "変同", english: "an equally long defence" },
  freeChoice: { isFatal: false, japanese: "非限定", english: "a free choice" },
  otherLastMove: { isFatal: false, japanese: "最終手余詰", english: "another last move" },
  detour: { isFatal: false, japanese: "迂回", english: "a detour" },
} as const;

export type FlawKind = keyof typeof FLAWS;
