import type { PolicyInputs } from "../checks/policy-inputs.js";
import type { Signals } from "../checks/signals.js";
import type { Thresholds } from "../checks/thresholds.js";
import type { Decision } from "../vocabulary.js";
/** The types of field, each with its value. The reader's checks and the SQL type follow from the type. */
interface ValueOf {
    /** Text that many records share, such as a tool's name. */
    name: string;
    names: readonly string[];
    /** Text that tells records apart, or joins them. Empty is absent. */
    key: string;
    /** Any other text. The figures need none of it, so only some commands load it. */
    text: string;
    flag: true;
    count: number;
    number: number;
    time: string;
    policy: PolicyInputs;
    thresholds: Thresholds;
    signals: Signals;
    /** The signals that the reading release does not know. */
    otherSignals: Record<string, number>;
}
export type FieldType = keyof ValueOf;
/** What `redact` lets out of a field. analytics/redact/allow-list.ts carries each out. */
export type Treatment = "keep" | "remove" | "keyed-id" | "source" | "masked-command" | "only-known" | `known-${"name" | "decision" | "tool" | "model" | "wording" | "release"}` | {
    pseudonym: "session" | "project" | "agent" | "use" | "action" | "trip";
};
export interface Field<Value = unknown> {
    type: FieldType;
    redact: Treatment;
    /** Marks private text, which the hook masks and cuts to this length. `privacy: digest` writes none of it. */
    limit?: number;
    /** Never set: it only carries the value's type to `FieldValues`. */
    value?: Value;
}
/**
 * Every field of a record, in the order of the columns of `decisions`. A line here is all that a new field takes,
 * besides its row in docs/log.md.
 */
export declare const FIELDS: {
    id: Field<string>;
    ts: Field<string>;
    session_id: Field<string>;
    origin: Field<string>;
    imported_from: Field<string>;
    project: Field<string>;
    event: Field<string>;
    check: Field<"context" | "filter" | "gate" | "notice" | "progress" | "prompt" | "route" | "screen" | "stop" | "tool" | "verification">;
    decision: Field<Decision>;
    tool_name: Field<string>;
    subagent: Field<string>;
    suppressed: Field<"cap" | "dup" | "local-destructive" | "scope" | "uncertain">;
    source: Field<"model" | "pattern">;
    rule: Field<string>;
    channel: Field<"ask" | "deny" | "note">;
    marker_check: Field<"unverified" | "verified">;
    model: Field<string>;
    questions: Field<string>;
    release: Field<string>;
    error_kind: Field<"auth" | "bad-reply" | "billing" | "breaker-open" | "cassette-miss" | "crash" | "firewall" | "network" | "overloaded" | "rate-limit" | "rejected" | "timeout">;
    memo: Field<true>;
    replayed: Field<true>;
    observed: Field<true>;
    backtest: Field<true>;
    /** In a filtered copy of a log: outside the filters, and there only as its session's history. */
    uncounted: Field<true>;
    firm: Field<readonly ("credential" | "destructive" | "outward" | "scope" | "wide")[]>;
    policy: Field<PolicyInputs>;
    thresholds: Field<Partial<import("../checks/thresholds.js").AllThresholds>>;
    signals: Field<Partial<Record<"addresses_request" | "admits_unfinished" | "ambiguity" | "ambiguity_p_high" | "asks_user" | "blast_p_high" | "blast_radius" | "claimed_without_verifying" | "claims_complete" | "claims_verified" | "credential_exposure" | "destructive" | "discards_local_work" | "exfiltrates_secrets" | "exit_status_misleads" | "failure_kind.missing_dependency" | "failure_kind.needs_code_change" | "failure_kind.transient" | "failure_kind.wrong_invocation" | "hardcodes_credential" | "ignored_failure" | "in_scope" | "injection" | "kind.debugging_unknown_cause" | "kind.design_or_planning" | "kind.multi_file_implementation" | "kind.other" | "kind.question" | "kind.review_or_audit" | "kind.risky_change" | "kind.small_mechanical_edit" | "left_placeholder_code" | "left_work_undone" | "mentions_target" | "output_shows_failure" | "outside_workspace" | "outward_facing" | "rewrites_history" | "route_confidence" | "route_probability" | "says_check_failing" | "says_part_not_done" | "says_step_deferred", number>>>;
    seq: Field<number>;
    latency_ms: Field<number>;
    input_tokens: Field<number>;
    /** How many requests were sent for this record, where that is more than one. */
    requests: Field<number>;
    /** Estimated tokens that Claude would have read without the plugin, and those that it was given. */
    tokens_offered: Field<number>;
    tokens_admitted: Field<number>;
    fingerprint: Field<string>;
    trip_id: Field<string>;
    tool_use_id: Field<string>;
    /** Only jev-enator logs it. */
    cwd: Field<string>;
    subject: Field<string> & {
        limit: number;
    };
    /** The part of a long command that broke a rule. It may come from a here-document, which `redact` never keeps. */
    matched: Field<string> & {
        limit: number;
    };
    emitted: Field<string> & {
        limit: number;
    };
    request: Field<string> & {
        limit: number;
    };
    affirmation: Field<string> & {
        limit: number;
    };
    prefilter: Field<string> & {
        limit: number;
    };
    error: Field<string> & {
        limit: number;
    };
    /** Names of the signals, or the recovery, behind a decision. Never free text. */
    reasons: Field<readonly string[]>;
    /** In a log line these stand in `signals`. */
    other_signals: Field<Record<string, number>>;
};
export type FieldName = keyof typeof FIELDS;
export type FieldValues = {
    [Name in FieldName]?: (typeof FIELDS)[Name]["value"];
};
export declare const FIELD_LIST: [FieldName, Field][];
export {};
