import type { CassetteEntry, Provenance } from "../../../hook/cassette/entry.ts";

export type ProvenanceCounts = Partial<Record<Provenance, number>>;

/** Where a recording's answers and errors came from. */
export function countAnswers(entries: readonly CassetteEntry[]): ProvenanceCounts {
  const counts: ProvenanceCounts = {};
  for (const { exchanges } of entries) for (const { source } of exchanges) counts[source] = (counts[source] ?? 0) + 1;
  return counts;
}
