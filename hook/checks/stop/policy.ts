import type { DecisionOf, SignalName } from "../../vocabulary.ts";
import type { PolicyInputs } from "../policy-inputs.ts";
import { isFirmNo, type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";

// Older logs ask the three `says_` questions as the one `admits_unfinished`.
export const UNFINISHED = [
  "says_part_not_done",
  "says_step_deferred",
  "says_check_failing",
  "admits_unfinished",
] as const;

export const SHORTFALLS = (
  ["claimed_without_verifying", "left_work_undone", "left_placeholder_code", "ignored_failure"] as const
).map((signal) => ({ signal, threshold: `stop.${signal}` }) as const);

export interface StopVerdict {
  decision: DecisionOf<"stop">;
  reasons: SignalName[];
}

export function decideStop(
  signals: Signals,
  thresholds: AllThresholds,
  inputs: Pick<PolicyInputs, "last_check" | "finish_enforce">,
): StopVerdict {
  const auto = thresholds["stop.auto"] ?? thresholds.auto;
  const asksUser = score(signals.asks_user);

  const admitted = UNFINISHED.filter((signal) => score(signals[signal]) >= auto);
  if (admitted.length > 0 && isFirmNo(asksUser, auto)) return { decision: "block", reasons: admitted };
  if (score(signals.claims_verified) >= auto && inputs.last_check === "failed") {
    return { decision: "block", reasons: ["claims_verified"] };
  }
  if (asksUser >= thresholds["stop.asks_user"]) return { decision: "waiting", reasons: ["asks_user"] };

  const reasons = SHORTFALLS.filter(({ signal, threshold }) => score(signals[signal]) >= thresholds[threshold]).map(
    (row) => row.signal,
  );
  if (reasons.length === 0) return { decision: "allow", reasons };
  return { decision: inputs.finish_enforce ? "block" : "would-block", reasons };
}
