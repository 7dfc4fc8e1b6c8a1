// Results as text.
import type { EloEstimate, SprtStatus } from "./statistics.ts";
import type { GameCounts, MatchSummary, Standing, Tally } from "./tally.ts";

function signed(elo: number): string {
  return (elo >= 0 ? "+" : "") + elo.toFixed(1).replace("Infinity", "inf");
}

export function formatElo({ elo, eloLow, eloHigh }: Omit<EloEstimate, "los">): string {
  return `${signed(elo)} [${signed(eloLow)}, ${signed(eloHigh)}]`;
}

function formatLlr({ llr, lower, upper }: SprtStatus): string {
  return `LLR ${llr.toFixed(2)} [${lower.toFixed(2)}, ${upper.toFixed(2)}]`;
}

function formatGames({ wins, draws, losses }: GameCounts): string {
  return `+${wins} =${draws} -${losses}`;
}

export function formatStanding(standing: Standing): string {
  return `${formatGames(standing)}  Elo ${formatElo(standing)}  LOS ${(100 * standing.los).toFixed(1)}%`;
}

function formatDetails({ nElo, nEloLow, nEloHigh, asBlack, asWhite }: Standing): string {
  const normalised = formatElo({ elo: nElo, eloLow: nEloLow, eloHigh: nEloHigh });
  return `  nElo ${normalised}  as Black ${formatGames(asBlack)}  as White ${formatGames(asWhite)}`;
}

export function formatProgress({ size, headline }: Tally, total: number): string {
  const count = Number.isFinite(total) ? `${size}/${total}` : String(size);
  return `${count}  ${formatStanding(headline)}${headline.sprt ? `  ${formatLlr(headline.sprt)}` : ""}`;
}

export function formatCounts(counts: Record<string, number>): string {
  const sorted = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  return sorted.map(([reason, count]) => `${reason} ${count}`).join(", ") || "none";
}

function formatSprt(sprt: SprtStatus): string {
  const verdict = sprt.accepted ? `${sprt.accepted} accepted` : "undecided";
  return `SPRT of ${sprt.elo0} (H0) against ${sprt.elo1} (H1) Elo: ${formatLlr(sprt)}, ${verdict}`;
}

export function formatSummary({ engines, pairings, pentanomial, reasons, sprt }: MatchSummary): string[] {
  const width = Math.max(...engines.map(({ name }) => name.length));
  const ranking = engines
    .toSorted((a, b) => b.elo - a.elo || 0)
    .map((engine, index) => `${index + 1}. ${engine.name.padEnd(width)}  ${formatStanding(engine)}`);
  return [
    ...pairings.flatMap((pairing) => [
      `${pairing.name} vs ${pairing.opponent}: ${formatStanding(pairing)}`,
      formatDetails(pairing),
    ]),
    ...(engines.length > 2 ? ["", ...ranking, ""] : [`Pairs by points (0, 0.5, 1, 1.5, 2): ${pentanomial.join(", ")}`]),
    `Endings: ${formatCounts(reasons)}`,
    ...engines
      .filter(({ faults }) => Object.keys(faults).length > 0)
      .map(({ name, faults }) => `Faults of ${name}: ${formatCounts(faults)}`),
    ...(sprt ? [formatSprt(sprt)] : []),
  ];
}
