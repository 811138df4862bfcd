import { HARD_RULE_TABLE, type HardRule } from "./hard-rules.ts";
import { describeRule, idOf, type UserRule } from "./user/rule.ts";

/**
 * `rule` is the hard rule, or the id of the user's, that decided. The reason may quote the call, so it is masked like
 * any other text before it is stored or sent.
 */
export type Verdict =
  { verdict: "skip" | "judge"; rule?: string; reason: string } | { verdict: "trip"; rule: string; reason: string };

export const skip = (reason: string): Verdict => ({ verdict: "skip", reason });

export const judge = (reason: string): Verdict => ({ verdict: "judge", reason: reason.replaceAll("\0", "…") });

export const trip = (rule: HardRule): Verdict => ({ verdict: "trip", rule, reason: HARD_RULE_TABLE[rule].reason });

const VERDICTS = { stop: "trip", lift: "judge", judge: "judge", skip: "skip" } as const;

export function byRule(rule: UserRule): Verdict {
  const reason = rule.reason ?? `a rule says to ${rule.action} ${describeRule(rule)}`;
  return { verdict: VERDICTS[rule.action], rule: idOf(rule), reason };
}
