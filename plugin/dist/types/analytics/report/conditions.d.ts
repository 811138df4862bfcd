import type { PolicyName } from "../../hook/checks/definitions.js";
/** True for the records of one check that have any of these decisions. */
export declare function decided(check: string, ...decisions: string[]): string;
/** Unlike SQL's own, it is true where the condition is NULL. */
export declare const not: (condition: string) => string;
/** True where a check brought about one of these outcomes, or with none named, anything but silence. */
export declare function ledTo(check: PolicyName, ...outcomes: string[]): string;
/** Observe mode decides, and sends nothing. */
export declare const SENT = "observed IS NULL";
export declare const JUDGED = "(\"check\" = 'gate' AND scored)";
export declare const NOTED: string;
/** These are high on most calls, and stop none by themselves. */
export declare const CONTEXT_SIGNALS: string[];
export declare const STOPS: string[];
/** A trip, a denial or an ask, by a rule or by the model. */
export declare const STOPPED: string;
/** What stopped a call: `model`, or `pattern` for a rule. */
export declare const STOPPED_BY = "coalesce(source, if(scored, 'model', 'pattern'))";
export declare const MODEL_TRIP: string;
/** What can become of a gated call that is not judged, with the decisions that say so. */
export declare const UNSCORED_FATES: {
    skipped: string[];
    stopped_by_rule: string[];
    repeated: string[];
    reissued: string[];
    unjudged: string[];
    errors: string[];
};
export declare const unscored: (...decisions: string[]) => string;
export declare const UNANSWERED: string;
export declare const ERROR_KIND = "coalesce(error_kind, 'unknown')";
/** Why an unanswered call got no judgment. */
export declare const MISSED_BECAUSE = "if(decision = 'unjudged', if(backtest, 'not-asked', 'no-key'), coalesce(error_kind, 'unknown'))";
/** One record for each gated call. The marker and follow-up records stand beside the call's own. */
export declare const GATED: string;
export declare const IS_JEV: string;
export declare const GIVES_REASON: string;
/** Whether a reason was the user's words. It is NULL where nobody checked. */
export declare const QUOTES_USER = "CASE marker_check WHEN 'verified' THEN true WHEN 'unverified' THEN false END";
export declare const PROMPT = "decision = 'prompt'";
/** The order of a session's records. */
export declare const IN_ORDER = "ORDER BY ts NULLS LAST, seq NULLS LAST, position";
/** What parts the sessions. A record with none is a session of its own. */
export declare const SESSION = "session_id, if(session_id IS NULL, position, NULL)";
/** The same for a test of chance. Calls with no session are not independent either, so those of one day stand in for one. */
export declare const SESSION_OR_DAY = "session_id, if(session_id IS NULL, (epoch_us(ts) // 1000) // 86400000, NULL) AS day";
