import type { DecisionRecord } from "../log/record.ts";
import type { Decided } from "./entry.ts";

const KEPT = [
  "rule",
  "channel",
  "error_kind",
  "marker_check",
  "firm",
  "reasons",
  "fingerprint",
  "signals",
  "policy",
  "thresholds",
] as const;

/** Checks run side by side, so the order among them is chance. Within one check it is kept. */
export function decidedIn(records: readonly DecisionRecord[]): Decided[] {
  return records
    .map(decidedOf)
    .sort((left, right) => (left.check < right.check ? -1 : Number(left.check > right.check)));
}

function decidedOf(record: DecisionRecord): Decided {
  const decided: Record<string, unknown> & Decided = { check: record.check, decision: record.decision };
  for (const name of KEPT) if (record[name]) decided[name as string] = record[name];
  return decided;
}
