import type { Label, LabelLine } from "./label.ts";

interface Answered {
  last: LabelLine;
  /** Its weight in each round that drew it or passed it. Empty when `review` never drew it. */
  rounds: Map<string, number>;
}

/**
 * Turns lines into one label for each record. A round that came as far as `reach` took in each of its records with
 * chance `reach / weight`. All rounds use the same sample hash for a record, so its chance of being in the sample at all is
 * the largest of those, and it stands for one over that chance.
 */
export function weighLabels(lines: readonly LabelLine[], keyOf = (id: string): string => id): Map<string, Label> {
  const answered = new Map<string, Answered>();
  const reaches = reachesOf(lines);
  for (const line of lines) {
    const key = keyOf(line.id);
    const earlier = answered.get(key);
    if (line.picked) {
      // People pick what annoyed them, so this may correct an answer of the sample but never joins it.
      if (earlier && earlier.last.label !== "skip") earlier.last = { ...earlier.last, label: line.label };
      continue;
    }
    const rounds = earlier?.rounds ?? new Map();
    answered.set(key, { last: { ...line, weight: line.weight ?? earlier?.last.weight }, rounds });
    if (line.draw) rounds.set(line.draw.round, line.weight);
    else if (line.weight !== undefined) rounds.clear();
  }
  for (const { draw } of lines) {
    for (const [id, weight] of Object.entries(draw?.passed ?? {})) {
      const rounds = answered.get(keyOf(id))?.rounds;
      if (draw && rounds?.size) rounds.set(draw.round, weight);
    }
  }

  const labels = new Map<string, Label>();
  const peers = new Map<string, Label[]>();
  for (const [key, { last, rounds }] of answered) {
    const [likeliest] = [...rounds]
      .map(([round, weight]) => ({ band: `${round} ${weight}`, weight: weight / (reaches.get(round) as number) }))
      .sort((left, right) => left.weight - right.weight || (left.band < right.band ? -1 : 1));
    const label: Label = {
      answer: last.label as Label["answer"],
      weight: likeliest ? Math.max(1, likeliest.weight) : (last.weight ?? 1),
      rounds: new Set(rounds.keys()),
      confirmed: last.confirmed ?? false,
      synthetic: last.synthetic ?? false,
    };
    labels.set(key, label);
    if (!likeliest) continue;
    const band = peers.get(likeliest.band) ?? [];
    peers.set(likeliest.band, band);
    band.push(label);
  }
  for (const band of peers.values()) shareOutSkips(band);
  return labels;
}

/** How far each round came. */
export function reachesOf(lines: readonly LabelLine[]): Map<string, number> {
  const reaches = new Map<string, number>();
  for (const { draw } of lines) if (draw) reaches.set(draw.round, Math.max(draw.reach, reaches.get(draw.round) ?? 0));
  return reaches;
}

/** People skip the hard cases, which lie near a threshold. Those drawn alike stand in for them, or that band would shrink. */
function shareOutSkips(band: readonly Label[]): void {
  const decided = band.filter(({ answer }) => answer !== "skip");
  for (const label of decided) label.weight *= band.length / decided.length;
}
