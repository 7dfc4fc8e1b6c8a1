import type { Answer, OtherCheck, Soundness } from "./answer.ts";

function formatSoundness(
  { otherMates, unsettled, piecesLeft, takenInterpositions }: Soundness,
  plies: number,
): string[] {
  const place = ({ ply, name }: OtherCheck): string => `move ${ply}: ${name}`;
  const lines = otherMates.map((other) => {
    const note = other.ply === plies ? ", in place of the last move" : "";
    return `${place(other)} also mates, in at most ${other.length} in all${note}`;
  });
  lines.push(...unsettled.map((other) => `${place(other)} is not settled`));
  if (lines.length === 0) lines.push("no other mating move");

  const left = Object.entries(piecesLeft).map(([name, count]) => `${count} ${name}${count > 1 ? "s" : ""}`);
  lines.push(left.length > 0 ? `left in hand: ${left.join(", ")}` : "no piece left in hand");
  if (left.length > 0 && takenInterpositions.length > 0)
    lines.push(`interpositions that are taken at once, and may be futile: move ${takenInterpositions.join(", ")}`);
  return lines.map((line) => `  ${line}`);
}

export function formatAnswer({ status, names, isShortest, nodes, time, check }: Answer): string[] {
  const effort = `${nodes} nodes, ${time} ms`;
  if (status === "nomate") return [`no mate (${effort})`];
  if (status === "timeout") return [`not solved within the limits (${effort})`];
  return [
    `mate in ${names.length} (${isShortest ? "shortest" : "not proven shortest"}, ${effort}): ${names.join(" ")}`,
    ...(check ? formatSoundness(check, names.length) : []),
  ];
}
