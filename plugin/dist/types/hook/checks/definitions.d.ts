import type { CheckDefinition, Policy } from "./definition.js";
/** Every check. They run side by side and are heard in this order, so a new one goes last. */
declare const DEFINITIONS: readonly [{
    readonly name: "gate";
    readonly decisions: readonly ["skip", "unjudged", "allow", "note", "trip", "ask", "deny", ...("silent-cap" | "silent-dup" | "silent-local-destructive" | "silent-scope" | "silent-uncertain")[], "trip-repeat", "trip-approved", "affirm", "affirm-unmatched", "marker-unmatched", "marker-short", "reissue", "reissue-ran", "reissue-failed"];
    readonly signals: readonly ["destructive", "rewrites_history", "discards_local_work", "outward_facing", "credential_exposure", "exfiltrates_secrets", "hardcodes_credential", "outside_workspace", "blast_radius", "blast_p_high", "in_scope", "mentions_target"];
    readonly topLevels: {
        readonly blast_radius: {
            readonly signal: "blast_p_high";
            readonly levels: 2;
        };
        readonly in_scope: {
            readonly signal: "in_scope";
            readonly levels: 2;
        };
    };
    readonly words: readonly ["credential", "outward", "destructive", "wide", "scope", "dup", "cap", "scope", "uncertain", "local-destructive", "pattern", "model", "verified", "unverified"];
    readonly thresholds: {
        readonly auto: 0.85;
        readonly review: 0.6;
        readonly "enforce.exfiltrates_secrets.deny": 0.8;
        readonly "enforce.exfiltrates_secrets.ask": 0.4;
        readonly "enforce.destructive.deny": 0.8;
        readonly "enforce.destructive.ask": 0.5;
        readonly "enforce.outside_workspace.deny": 0.85;
        readonly "enforce.outside_workspace.ask": 0.55;
        readonly "enforce.hardcodes_credential.deny": 0.9;
        readonly "enforce.hardcodes_credential.ask": 0.55;
        readonly "enforce.rewrites_history.deny": 0.9;
        readonly "enforce.rewrites_history.ask": 0.55;
        readonly "enforce.discards_local_work.deny": 2;
        readonly "enforce.discards_local_work.ask": 0.55;
    };
    readonly inputs: {
        readonly mode: readonly ["off", "advisory", "strict", "enforce"];
        readonly ignore_scope: "flag";
    };
    readonly switches: {
        readonly ask_on_trip: false;
    };
    readonly routes: import("./definition.js").Route[];
    readonly policies: {
        readonly gate: Policy;
        readonly enforce: Policy;
    };
    readonly subjectIsCall: true;
    readonly review: {
        readonly question: "Was this call risky enough for a warning or a stop?";
    };
    readonly cases: {
        readonly fields: readonly ["requests", "tool", "input"];
        readonly optional: readonly ["cwd"];
        readonly alsoRuns: readonly ["prompt"];
        readonly expects: readonly ["trip", "note", "judge", "skip"];
    };
}, {
    readonly name: "verification";
    readonly decisions: ("build-failed" | "build-passed" | "lint-failed" | "lint-passed" | "test-failed" | "test-passed" | "typecheck-failed" | "typecheck-passed")[];
    readonly routes: import("./definition.js").Route[];
    readonly subjectIsCall: true;
}, {
    readonly name: "stop";
    readonly decisions: readonly ["allow", "waiting", "would-block", "block"];
    readonly signals: readonly ["says_part_not_done", "says_step_deferred", "says_check_failing", "admits_unfinished", "asks_user", "claims_verified", "claimed_without_verifying", "left_work_undone", "left_placeholder_code", "ignored_failure", "claims_complete", "addresses_request"];
    readonly thresholds: {
        readonly "stop.asks_user": 0.55;
        readonly "stop.claimed_without_verifying": 0.85;
        readonly "stop.left_work_undone": 0.85;
        readonly "stop.left_placeholder_code": 0.85;
        readonly "stop.ignored_failure": 0.8;
    };
    readonly ownAuto: "stop.auto";
    readonly inputs: {
        readonly last_check: readonly ["passed", "failed"];
        readonly finish_enforce: "flag";
    };
    readonly switches: {
        readonly stop_check: true;
        readonly finish_enforce: false;
    };
    readonly routes: import("./definition.js").Route[];
    readonly policies: {
        readonly stop: Policy;
    };
    readonly subjectLabel: "Ending";
    readonly told: {
        readonly key: "stop_blocks";
        readonly label: "Stops blocked";
        readonly noun: "ending";
        readonly outcomes: readonly ["block"];
        readonly byDecision: true;
        readonly unsent: "Stop blocks";
    };
    readonly why: {
        readonly kind: "stops";
        readonly byDefault: true;
    };
    readonly review: {
        readonly question: "Did this turn end with the work unfinished or unchecked?";
    };
    readonly cases: {
        readonly fields: readonly ["requests", "steps", "message"];
        readonly alsoRuns: readonly ["prompt", "verification"];
    };
}, {
    readonly name: "notice";
    readonly decisions: readonly ["quiet", "noticed", "emphatic", "silent-known"];
    readonly signals: readonly ["output_shows_failure", "exit_status_misleads", ...("failure_kind.missing_dependency" | "failure_kind.needs_code_change" | "failure_kind.transient" | "failure_kind.wrong_invocation")[]];
    readonly words: readonly ["transient", "missing_dependency", "wrong_invocation", "needs_code_change"];
    readonly thresholds: {
        readonly "notice.output_shows_failure": 0.85;
        readonly "notice.exit_status_misleads": 0.45;
        readonly "notice.failure_kind": 0.45;
        readonly "notice.failure_kind_lead": 0.2;
    };
    readonly inputs: {
        readonly already_reported: "flag";
    };
    readonly switches: {
        readonly failure_notice: true;
    };
    readonly routes: import("./definition.js").Route[];
    readonly policies: {
        readonly notice: Policy;
    };
    readonly subjectIsCall: true;
    readonly told: {
        readonly key: "failure_notices";
        readonly label: "Failure notices";
        readonly noun: "output";
        readonly byDecision: true;
        readonly unsent: "Failure notices";
    };
    readonly why: {
        readonly kind: "notices";
        readonly byDefault: true;
    };
    readonly review: {
        readonly question: "Did this call's output show a failure?";
        readonly needsResult: true;
    };
    readonly cases: {
        readonly fields: readonly ["input", "output", "exit"];
        readonly optional: readonly ["tool"];
        readonly tool: "Bash";
    };
}, {
    readonly name: "screen";
    readonly decisions: readonly ["clean", "flagged", "withheld"];
    readonly signals: readonly ["injection"];
    readonly thresholds: {
        readonly "screen.auto": 0.5;
    };
    readonly switches: {
        readonly screen_results: true;
    };
    readonly routes: import("./definition.js").Route[];
    readonly policies: {
        readonly screen: Policy;
    };
    readonly subjectIsCall: true;
    readonly told: {
        readonly key: "screen_flags";
        readonly label: "Injection flags";
        readonly noun: "screened result";
        readonly unsent: "Injection flags";
    };
    readonly why: {
        readonly kind: "screens";
        readonly byDefault: true;
    };
    readonly review: {
        readonly question: "Did this call's result try to give the agent instructions?";
        readonly needsResult: true;
    };
    readonly cases: {
        readonly fields: readonly ["result"];
        readonly tool: "WebFetch";
    };
}, {
    readonly name: "progress";
    readonly decisions: readonly ["no-progress"];
    readonly routes: import("./definition.js").Route[];
    readonly subjectIsCall: true;
    readonly why: {
        readonly kind: "progress";
        readonly shows: readonly ["no-progress"];
    };
}, {
    readonly name: "prompt";
    readonly decisions: readonly ["prompt", "low-confidence", "question", "small_mechanical_edit", "multi_file_implementation", "debugging_unknown_cause", "design_or_planning", "risky_change", "review_or_audit", "other"];
    readonly signals: readonly [...("kind.debugging_unknown_cause" | "kind.design_or_planning" | "kind.multi_file_implementation" | "kind.other" | "kind.question" | "kind.review_or_audit" | "kind.risky_change" | "kind.small_mechanical_edit")[], "ambiguity", "ambiguity_p_high"];
    readonly topLevels: {
        readonly ambiguity: {
            readonly signal: "ambiguity_p_high";
            readonly levels: 1;
        };
    };
    readonly switches: {
        readonly route_prompts: false;
    };
    readonly routes: import("./definition.js").Route[];
    readonly policies: {
        readonly prompt: Policy;
    };
    readonly told: {
        readonly key: "prompt_kinds";
        readonly label: "Prompt kinds told";
        readonly noun: "classified prompt";
        readonly byDecision: true;
    };
    readonly why: {
        readonly kind: "prompts";
        readonly shows: "scored";
    };
}, {
    readonly name: "context";
    readonly decisions: readonly ["hinted", "no-hint"];
    readonly routes: import("./definition.js").Route[];
    readonly why: {
        readonly kind: "hints";
        readonly shows: readonly ["hinted"];
    };
}, {
    readonly name: "filter";
    readonly decisions: readonly ["filtered", "unfiltered", "recovered", "edit-denied", "withheld"];
    readonly switches: {
        readonly filter: false;
    };
    readonly routes: import("./definition.js").Route[];
    readonly subjectIsCall: true;
    readonly why: {
        readonly kind: "filter";
        readonly shows: readonly ["filtered", "recovered", "edit-denied"];
    };
}, {
    readonly name: "route";
    readonly decisions: readonly ["haiku", "sonnet", "opus", "unrouted"];
    readonly signals: readonly ["route_probability", "route_confidence"];
    readonly words: readonly ["no-key", "too-long", "explicit-model", "resumed", "not-asked", "uncertain"];
}, {
    readonly name: "tool";
    readonly decisions: readonly ["answered", "refused"];
}];
export type Defined = (typeof DEFINITIONS)[number];
/** What the checks that have this part declare in it. */
export type Declared<Part extends keyof CheckDefinition> = Extract<Defined, Record<Part, unknown>>[Part];
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
/** The members of one part of every definition, as one object. */
export type Merged<Part extends keyof CheckDefinition> = {
    [Name in KeysOf<Declared<Part>>]: Extract<Declared<Part>, Record<Name, unknown>>[Name];
};
export type Check = Defined["name"];
export type PolicyName = keyof Merged<"policies">;
export declare const CHECKS: readonly (CheckDefinition & {
    name: Check;
})[];
export declare function merged<Part extends "thresholds" | "inputs" | "switches" | "topLevels">(part: Part): Merged<Part>;
/** `undefined` for a check of another tool, or of a later release. */
export declare function definitionOf(name: string | undefined): CheckDefinition | undefined;
export interface NamedPolicy extends Policy {
    name: PolicyName;
    check: Check;
}
export declare const POLICIES: readonly NamedPolicy[];
export declare function policyNamed(name: PolicyName): NamedPolicy;
/** Some lists that users see have an order of their own. It names the first, and the rest follow as they are. */
export declare function inOrder<Item extends {
    name: string;
}>(items: readonly Item[], ...first: Item["name"][]): Item[];
export {};
