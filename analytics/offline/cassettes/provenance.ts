import { type CassetteEntry, exchangesIn, type Provenance } from "../../../hook/cassette/entry.ts";
import { formatCounts } from "../../report/format.ts";

export type ProvenanceCounts = Partial<Record<Provenance, number>>;

/** Where a recording's answers and errors came from. */
export function countAnswers(entries: readonly CassetteEntry[]): ProvenanceCounts {
  const counts: ProvenanceCounts = {};
  for (const { source } of exchangesIn(entries)) counts[source] = (counts[source] ?? 0) + 1;
  return counts;
}

export const describeProvenance = (answers: ProvenanceCounts): string => formatCounts(answers) || "none";
