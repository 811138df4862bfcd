import { gateOutcome } from "../replay/outcome.ts";
import type { Profile } from "../table/profile.ts";
import { decided } from "./tally.ts";

export function isJudged({ check, scored }: Profile): boolean {
  return check === "gate" && scored;
}

/** A trip, a denial or an ask, by a rule or by the model. */
export function isStopped(record: Profile): boolean {
  return gateOutcome(record) === "trip";
}

export const isUnanswered = decided("gate", "unjudged", "error");

const isDecidedByCode = decided("gate", "skip", "trip-repeat", "reissue");

/** One record for each gated call. The marker and follow-up records stand beside the call's own. */
export function isGatedCall(record: Profile): boolean {
  return isJudged(record) || isStopped(record) || isUnanswered(record) || isDecidedByCode(record);
}
