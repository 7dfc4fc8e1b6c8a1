// Results as text.
import type { EloEstimate, SprtStatus } from "./statistics.ts";
import type { MatchSummary, Standing, Tally } from "./tally.ts";

function signed(elo: number): string {
  return (elo >= 0 ? "+" : "") + elo.toFixed(1).replace("Infinity", "inf");
}

export function formatElo({ elo, eloLow, eloHigh }: EloEstimate): string {
  return `${signed(elo)} [${signed(eloLow)}, ${signed(eloHigh)}]`;
}

function formatLlr({ llr, lower, upper }: SprtStatus): string {
  return `LLR ${llr.toFixed(2)} [${lower.toFixed(2)}, ${upper.toFixed(2)}]`;
}

export function formatStanding(standing: Standing): string {
  const { wins, draws, losses, los } = standing;
  return `+${wins} =${draws} -${losses}  Elo ${formatElo(standing)}  LOS ${(100 * los).toFixed(1)}%`;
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
    ...pairings.map((pairing) => `${pairing.name} vs ${pairing.opponent}: ${formatStanding(pairing)}`),
    ...(engines.length > 2 ? ["", ...ranking, ""] : [`Pairs by points (0, 0.5, 1, 1.5, 2): ${pentanomial.join(", ")}`]),
    `Endings: ${formatCounts(reasons)}`,
    ...engines
      .filter(({ faults }) => Object.keys(faults).length > 0)
      .map(({ name, faults }) => `Faults of ${name}: ${formatCounts(faults)}`),
    ...(sprt ? [formatSprt(sprt)] : []),
  ];
}
