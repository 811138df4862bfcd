/** Every name that the toolkit itself writes into a log. `redact` lets no other name out. */
export declare const PROMPT_KINDS: readonly ["question", "small_mechanical_edit", "multi_file_implementation", "debugging_unknown_cause", "design_or_planning", "risky_change", "review_or_audit", "other"];
export declare const VERIFICATION_KINDS: readonly ["test", "typecheck", "build", "lint"];
export declare const FAILURE_KINDS: readonly ["transient", "missing_dependency", "wrong_invocation", "needs_code_change"];
export declare const FIRM_REASONS: readonly ["credential", "outward", "destructive", "wide", "scope"];
export declare const SUPPRESSIONS: readonly ["dup", "cap", "scope", "uncertain", "local-destructive"];
export declare const HARD_RULES: readonly ["rm-rf-wide", "git-force-push-main", "git-reset-hard", "sql-drop", "mkfs", "dd-to-device", "chmod-777", "fork-bomb", "jev-disable"];
export declare const ERROR_KINDS: readonly ["timeout", "network", "auth", "billing", "rate-limit", "overloaded", "firewall", "rejected", "bad-reply", "breaker-open", "cassette-miss", "crash"];
/** The decisions of each check. Any check may also log `error`. */
export declare const DECISIONS: {
    readonly gate: readonly ["skip", "unjudged", "allow", "note", "trip", "ask", "deny", ...("silent-cap" | "silent-dup" | "silent-local-destructive" | "silent-scope" | "silent-uncertain")[], "trip-repeat", "trip-approved", "affirm", "affirm-unmatched", "marker-unmatched", "marker-short", "reissue", "reissue-ran", "reissue-failed"];
    readonly screen: readonly ["clean", "flagged"];
    readonly notice: readonly ["quiet", "noticed", "emphatic", "silent-known"];
    readonly stop: readonly ["allow", "waiting", "would-block", "block"];
    readonly prompt: readonly ["prompt", "low-confidence", "question", "small_mechanical_edit", "multi_file_implementation", "debugging_unknown_cause", "design_or_planning", "risky_change", "review_or_audit", "other"];
    readonly verification: ("build-failed" | "build-passed" | "lint-failed" | "lint-passed" | "test-failed" | "test-passed" | "typecheck-failed" | "typecheck-passed")[];
    readonly progress: readonly ["no-progress"];
    readonly filter: readonly ["filtered", "unfiltered", "recovered", "edit-denied"];
    readonly context: readonly ["hinted", "no-hint"];
    readonly route: readonly ["haiku", "sonnet", "opus", "unrouted"];
    readonly tool: readonly ["answered", "refused"];
};
/** The signals of each check that has a policy. A question's id is its signal's name. */
export declare const SIGNALS: {
    readonly gate: readonly ["destructive", "rewrites_history", "discards_local_work", "outward_facing", "credential_exposure", "exfiltrates_secrets", "hardcodes_credential", "outside_workspace", "blast_radius", "blast_p_high", "in_scope", "mentions_target"];
    readonly screen: readonly ["injection"];
    readonly notice: readonly ["output_shows_failure", "exit_status_misleads", ...("failure_kind.missing_dependency" | "failure_kind.needs_code_change" | "failure_kind.transient" | "failure_kind.wrong_invocation")[]];
    readonly stop: readonly ["says_part_not_done", "says_step_deferred", "says_check_failing", "admits_unfinished", "asks_user", "claims_verified", "claimed_without_verifying", "left_work_undone", "left_placeholder_code", "ignored_failure", "claims_complete", "addresses_request"];
    readonly prompt: readonly [...("kind.debugging_unknown_cause" | "kind.design_or_planning" | "kind.multi_file_implementation" | "kind.other" | "kind.question" | "kind.review_or_audit" | "kind.risky_change" | "kind.small_mechanical_edit")[], "ambiguity", "ambiguity_p_high"];
    readonly route: readonly ["route_probability", "route_confidence"];
};
export type Check = keyof typeof DECISIONS;
export type DecisionOf<C extends Check> = (typeof DECISIONS)[C][number];
export type Decision = DecisionOf<Check> | "error";
export type SignalName = (typeof SIGNALS)[keyof typeof SIGNALS][number];
export type PromptKind = (typeof PROMPT_KINDS)[number];
export type VerificationKind = (typeof VERIFICATION_KINDS)[number];
export type FailureKind = (typeof FAILURE_KINDS)[number];
export type FirmReason = (typeof FIRM_REASONS)[number];
export type Suppression = (typeof SUPPRESSIONS)[number];
export type HardRule = (typeof HARD_RULES)[number];
export type ErrorKind = (typeof ERROR_KINDS)[number];
