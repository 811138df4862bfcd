import type { CassetteEntry, Source } from "../../../hook/cassette/entry.ts";

export type SourceCounts = Partial<Record<Source, number>>;

/** Where a recording's answers and errors came from. */
export function countSources(entries: readonly CassetteEntry[]): SourceCounts {
  const counts: SourceCounts = {};
  for (const { exchanges } of entries) for (const { source } of exchanges) counts[source] = (counts[source] ?? 0) + 1;
  return counts;
}
