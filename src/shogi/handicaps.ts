function handicap(farRanks: string): string {
  return `${farRanks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1`;
}

/** Start positions by name. White gives the handicap and moves first. */
export const HANDICAPS = {
  lance: handicap("lnsgkgsn1/1r5b1"),
  "right-lance": handicap("1nsgkgsnl/1r5b1"),
  bishop: handicap("lnsgkgsnl/1r7"),
  rook: handicap("lnsgkgsnl/7b1"),
  "rook-lance": handicap("lnsgkgsn1/7b1"),
  "2-pieces": handicap("lnsgkgsnl/9"),
  "3-pieces": handicap("lnsgkgsn1/9"),
  "4-pieces": handicap("1nsgkgsn1/9"),
  "5-pieces": handicap("2sgkgsn1/9"),
  "5-pieces-left": handicap("1nsgkgs2/9"),
  "6-pieces": handicap("2sgkgs2/9"),
  "8-pieces": handicap("3gkg3/9"),
  "10-pieces": handicap("4k4/9"),
  "3-pawns": "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p 1",
} as const;

export type Handicap = keyof typeof HANDICAPS;
