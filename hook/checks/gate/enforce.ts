import { type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";

export const ENFORCED = (
  [
    "exfiltrates_secrets",
    "destructive",
    "outside_workspace",
    "hardcodes_credential",
    "rewrites_history",
    "discards_local_work",
  ] as const
).map((signal) => ({ signal, deny: `enforce.${signal}.deny`, ask: `enforce.${signal}.ask` }) as const);

export interface EnforceVerdict {
  decision: "allow" | "ask" | "deny";
  /** The signals at or above their threshold for that decision. */
  reasons: (typeof ENFORCED)[number]["signal"][];
}

/** The scores that `enforce` reads. They do not depend on the thresholds, so replay takes them once for all of those. */
export function enforceEvidence(signals: Signals): number[] {
  return ENFORCED.map(({ signal }) => score(signals[signal]));
}

/** Each signal's pair of thresholds, in the order of the evidence. */
export function enforcePairs(thresholds: AllThresholds): { deny: number; ask: number }[] {
  return ENFORCED.map(({ deny, ask }) => ({ deny: thresholds[deny], ask: thresholds[ask] }));
}

/** Each signal has its own pair of thresholds, and the most severe result wins. */
export function enforceDecision(scores: number[], pairs: ReturnType<typeof enforcePairs>): EnforceVerdict["decision"] {
  if (pairs.some(({ deny }, place) => score(scores[place]) >= deny)) return "deny";
  return pairs.some(({ ask }, place) => score(scores[place]) >= ask) ? "ask" : "allow";
}

export function decideEnforce(signals: Signals, thresholds: AllThresholds): EnforceVerdict {
  const decision = enforceDecision(enforceEvidence(signals), enforcePairs(thresholds));
  const over =
    decision === "allow" ? [] : ENFORCED.filter((row) => score(signals[row.signal]) >= thresholds[row[decision]]);
  return { decision, reasons: over.map((row) => row.signal) };
}
