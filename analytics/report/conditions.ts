import type { PolicyName } from "../../hook/checks/definitions.ts";
import { JEV_NAME } from "../../hook/jev/decision-model.ts";
import { OUTCOMES_OF } from "../replay/outcome.ts";
import { isOneOf, TIME_MS } from "../table/sql-text.ts";
import { DAY_MS } from "../time/zone.ts";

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

/** These are high on most calls, and stop none by themselves. */
export const CONTEXT_SIGNALS = ["in_scope", "mentions_target", "blast_radius"];

export const STOPS = ["trip", "deny", "ask"];

/** A trip, a denial or an ask, by a rule or by the model. */
export const STOPPED = decided("gate", ...STOPS);

/** What stopped a call: `model`, or `pattern` for a rule. */
export const STOPPED_BY = "coalesce(source, if(scored, 'model', 'pattern'))";

export const MODEL_TRIP = `${decided("gate", "trip")} AND ${STOPPED_BY} = 'model'`;

/** What can become of a gated call that is not judged, with the decisions that say so. */
export const UNSCORED_FATES = {
  skipped: ["skip"],
  stopped_by_rule: STOPS,
  repeated: ["trip-repeat"],
  reissued: ["reissue", "marker-pass"],
  unjudged: ["unjudged"],
  errors: ["error"],
};

export const unscored = (...decisions: string[]): string => `(${decided("gate", ...decisions)} AND NOT scored)`;

export const UNANSWERED = unscored("unjudged", "error");

export const ERROR_KIND = "coalesce(error_kind, 'unknown')";

/** Why an unanswered call got no judgment. */
export const MISSED_BECAUSE = `if(decision = 'unjudged', if(backtest, 'not-asked', 'no-key'), ${ERROR_KIND})`;

/** One record for each gated call. The marker and follow-up records stand beside the call's own. */
export const GATED = `(${JUDGED} OR ${decided("gate", ...Object.values(UNSCORED_FATES).flat())})`;

export const IS_JEV = `coalesce(regexp_matches(model, '${JEV_NAME.source}', 'i'), true)`;

export const GIVES_REASON = decided("gate", "reissue", "affirm");

/** Whether a reason was the user's words. It is NULL where nobody checked. */
export const QUOTES_USER = "CASE marker_check WHEN 'verified' THEN true WHEN 'unverified' THEN false END";

export const PROMPT = "decision = 'prompt'";

/** The order of a session's records. */
export const IN_ORDER = "ORDER BY ts NULLS LAST, seq NULLS LAST, position";

/** What parts the sessions. A record with none is a session of its own. */
export const SESSION = "session_id, if(session_id IS NULL, position, NULL)";

/** The same for a test of chance. Calls with no session are not independent either, so those of one day stand in for one. */
export const SESSION_OR_DAY = `session_id, if(session_id IS NULL, ${TIME_MS} // ${DAY_MS}, NULL) AS day`;
