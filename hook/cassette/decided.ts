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
    .map(({ check, decision, ...rest }) => ({
      check,
      decision,
      ...Object.fromEntries(KEPT.flatMap((name) => (rest[name] ? [[name, rest[name]]] : []))),
    }))
    .sort((left, right) => (left.check < right.check ? -1 : Number(left.check > right.check)));
}
