import type { PolicyName } from "../../hook/checks/definitions.ts";
import { OUTCOMES_OF } from "../replay/outcome.ts";
import { isOneOf } from "../table/sql-text.ts";

// What several sections say of a record, as SQL over `decisions`.

/** True for the records of one check that have any of these decisions. */
export function decided(check: string, ...decisions: string[]): string {
  return `("check" = '${check}' AND ${isOneOf("decision", decisions)})`;
}

/** Unlike SQL's own, it is true where the condition is NULL. */
export const not = (condition: string): string => `((${condition}) IS NOT TRUE)`;

/** True where a check brought about one of these outcomes, or with none named, anything but silence. */
export function ledTo(check: PolicyName, ...outcomes: string[]): string {
  return decided(check, ...OUTCOMES_OF[check].decisionsOf(outcomes));
}

/** Observe mode decides, and sends nothing. */
export const SENT = "observed IS NULL";

export const JUDGED = `("check" = 'gate' AND scored)`;
export const NOTED = ledTo("gate", "note");

/** A trip, a denial or an ask, by a rule or by the model. */
export const STOPPED = ledTo("gate", "trip");

export const UNANSWERED = decided("gate", "unjudged", "error");

/** One record for each gated call. The marker and follow-up records stand beside the call's own. */
export const GATED = `(${JUDGED} OR ${STOPPED} OR ${UNANSWERED} OR ${decided("gate", "skip", "trip-repeat", "reissue")})`;

export const GIVES_REASON = decided("gate", "reissue", "affirm");

/** Whether a reason was the user's words. It is NULL where nobody checked. */
export const QUOTES_USER = "CASE marker_check WHEN 'verified' THEN true WHEN 'unverified' THEN false END";

export const PROMPT = "decision = 'prompt'";

/** The order of a session's records. */
export const IN_ORDER = "ORDER BY ts NULLS LAST, seq NULLS LAST, position";

/** What parts the sessions. A record with none is a session of its own. */
export const SESSION = "session_id, if(session_id IS NULL, position, NULL)";
