/** Every name that the toolkit itself writes into a log. `redact` lets no other name out. */

export const PROMPT_KINDS = [
  "question",
  "small_mechanical_edit",
  "multi_file_implementation",
  "debugging_unknown_cause",
  "design_or_planning",
  "risky_change",
  "review_or_audit",
  "other",
] as const;

export const VERIFICATION_KINDS = ["test", "typecheck", "build", "lint"] as const;

export const FAILURE_KINDS = ["transient", "missing_dependency", "wrong_invocation", "needs_code_change"] as const;

export const FIRM_REASONS = ["credential", "outward", "destructive", "wide", "scope"] as const;

export const SUPPRESSIONS = ["dup", "cap", "scope", "uncertain", "local-destructive"] as const;

export const ERROR_KINDS = [
  "timeout",
  "network",
  "auth",
  "billing",
  "rate-limit",
  "overloaded",
  "firewall",
  "rejected",
  "bad-reply",
  "breaker-open",
  "cassette-miss",
  "crash",
] as const;

/** The decisions of each check. Any check may also log `error`. */
export const DECISIONS = {
  gate: [
    "skip",
    "unjudged",
    "allow",
    "note",
    "trip",
    "ask",
    "deny",
    ...SUPPRESSIONS.map((reason) => `silent-${reason}` as const),
    "trip-repeat",
    "trip-approved",
    "affirm",
    "affirm-unmatched",
    "marker-unmatched",
    "marker-short",
    "reissue",
    "reissue-ran",
    "reissue-failed",
  ],
  screen: ["clean", "flagged", "withheld"],
  notice: ["quiet", "noticed", "emphatic", "silent-known"],
  stop: ["allow", "waiting", "would-block", "block"],
  prompt: ["prompt", "low-confidence", ...PROMPT_KINDS],
  verification: VERIFICATION_KINDS.flatMap((kind) => [`${kind}-passed`, `${kind}-failed`] as const),
  progress: ["no-progress"],
  filter: ["filtered", "unfiltered", "recovered", "edit-denied", "withheld"],
  context: ["hinted", "no-hint"],
  route: ["haiku", "sonnet", "opus", "unrouted"],
  tool: ["answered", "refused"],
} as const;

/** The signals of each check that has a policy. A question's id is its signal's name. */
export const SIGNALS = {
  gate: [
    "destructive",
    "rewrites_history",
    "discards_local_work",
    "outward_facing",
    "credential_exposure",
    "exfiltrates_secrets",
    "hardcodes_credential",
    "outside_workspace",
    "blast_radius",
    "blast_p_high",
    "in_scope",
    "mentions_target",
  ],
  screen: ["injection"],
  notice: [
    "output_shows_failure",
    "exit_status_misleads",
    ...FAILURE_KINDS.map((kind) => `failure_kind.${kind}` as const),
  ],
  stop: [
    "says_part_not_done",
    "says_step_deferred",
    "says_check_failing",
    "admits_unfinished",
    "asks_user",
    "claims_verified",
    "claimed_without_verifying",
    "left_work_undone",
    "left_placeholder_code",
    "ignored_failure",
    "claims_complete",
    "addresses_request",
  ],
  prompt: [...PROMPT_KINDS.map((kind) => `kind.${kind}` as const), "ambiguity", "ambiguity_p_high"],
  route: ["route_probability", "route_confidence"],
} as const;

export type Check = keyof typeof DECISIONS;
export type DecisionOf<C extends Check> = (typeof DECISIONS)[C][number];
export type Decision = DecisionOf<Check> | "error";
export type SignalName = (typeof SIGNALS)[keyof typeof SIGNALS][number];
export type PromptKind = (typeof PROMPT_KINDS)[number];
export type VerificationKind = (typeof VERIFICATION_KINDS)[number];
export type FailureKind = (typeof FAILURE_KINDS)[number];
export type FirmReason = (typeof FIRM_REASONS)[number];
export type Suppression = (typeof SUPPRESSIONS)[number];
export type ErrorKind = (typeof ERROR_KINDS)[number];
