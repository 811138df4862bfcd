import type { GateMode } from "../checks/gate/names.js";
import { type Thresholds } from "../checks/thresholds.js";
import type { UserRules } from "../rules/user/rule.js";
import { DEFAULT_SWITCHES } from "./settings.js";
export declare const POLICY_VERSION = 1;
/** A team's file must not start recordings on its members' machines. */
type PolicySwitch = Exclude<keyof typeof DEFAULT_SWITCHES, "record">;
/** What a policy file or a `--set` changes. Everything else stays as it was. */
export interface PolicyChanges extends Partial<Record<PolicySwitch, boolean>>, Omit<UserRules, "project_rules"> {
    gate?: GateMode;
    model?: string;
    bars: Thresholds;
}
/** The good entries, and a sentence for each bad one: the hook goes on without those, and the CLI stops. */
export interface ParsedPolicy {
    changes: PolicyChanges;
    problems: string[];
    /** There are problems, and each is with a rule or a wrapper. */
    onlyRulesAreBad?: true;
}
export declare function parsePolicyFile(content: Buffer | string): ParsedPolicy;
/** The members of a policy file or a project's file, without its version, or else what is wrong with the whole. */
export declare function parseDocument(content: string, example: string): Record<string, unknown> | string;
/** Reads `[dotted key, value]` pairs. A number may come as text, as it does from a command line. */
export declare function parsePolicyEntries(entries: readonly (readonly [string, unknown])[]): ParsedPolicy;
export {};
