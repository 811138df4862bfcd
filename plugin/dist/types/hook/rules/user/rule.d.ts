/** The strictest first. */
export declare const ACTIONS: readonly ["stop", "lift", "judge", "skip"];
export type Action = (typeof ACTIONS)[number];
/** A rule as its file spells it. docs/rules.md describes each member. */
export interface UserRule {
    id?: string;
    action: Action;
    match?: string;
    /** The hard rule that a `lift` names. */
    rule?: string;
    in?: string;
    reason?: string;
    /** Never in a file. For a rule from a folder above the project, the way up to it, such as `../..`. */
    root?: string;
}
/** The part of the settings that the policy file and the project's file add to the built-in rules. */
export interface UserRules {
    rules?: readonly UserRule[];
    wrappers?: readonly string[];
    project_rules?: readonly UserRule[];
}
/** Starts the id of each rule of a project. No id in a file can hold a colon, so none passes for the user's. */
export declare const PROJECT_ID = "project:";
/** Without an id of its own, a rule is named after what it does, so the name outlasts a new reason or a new order. */
export declare function idOf({ id, action, match, rule, in: directory }: UserRule): string;
/** Such a rule takes any likely reading of a call. The others take only a certain one. */
export declare const tightens: ({ action }: UserRule) => boolean;
/** What a rule is about, in a few words. */
export declare function describeRule({ match, rule, in: directory }: UserRule): string;
