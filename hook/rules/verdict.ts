import { HARD_RULE_TABLE, type HardRule } from "./hard-rules.ts";

/** The reason may quote the call, so it is masked like any other text before it is stored or sent. */
export type Verdict =
  { verdict: "skip" | "judge"; rule?: undefined; reason: string } | { verdict: "trip"; rule: HardRule; reason: string };

export const skip = (reason: string): Verdict => ({ verdict: "skip", reason });

export const judge = (reason: string): Verdict => ({ verdict: "judge", reason: reason.replaceAll("\0", "…") });

export const trip = (rule: HardRule): Verdict => ({ verdict: "trip", rule, reason: HARD_RULE_TABLE[rule].reason });
