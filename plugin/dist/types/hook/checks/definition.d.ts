import type { EventName } from "../claude-code/hook-event.js";
import type { Settings } from "../options/settings.js";
import type { CheckRun } from "./check-context.js";
import type { PolicyInputs } from "./policy-inputs.js";
import type { SignalThreshold } from "./signal-thresholds.js";
import type { Signals } from "./signals.js";
import type { AllThresholds, ThresholdName } from "./thresholds.js";
/**
 * All that the rest of the project knows of a check. Every hook process loads every definition, so it imports little
 * besides its policy. The types of names are derived from it, so its routes and policies are typed constants of their own.
 */
export interface CheckDefinition {
    /** A record's `check`. */
    name: string;
    /** Any check may also log `error`. */
    decisions: readonly string[];
    /** A question's id is its signal's name, which no other check may use. */
    signals?: readonly string[];
    /** For each score that is read as a probability: the signal that holds it, and how many top levels it sums. */
    topLevels?: Record<string, {
        signal: string;
        levels: number;
    }>;
    /** The other fixed words that its records hold, such as reasons. `redact` lets out no word that is not declared. */
    words?: readonly string[];
    /** Each default under its one name: in a policy file, after `--set`, and in a record's `thresholds`. */
    thresholds?: Record<string, number>;
    /** A threshold that follows `auto` until it is set, so that this check can be tuned without moving the gate. */
    ownAuto?: string;
    /** What a record keeps as its `policy`: each input of a decision besides signals and thresholds, with its values. */
    inputs?: Record<string, "flag" | readonly string[]>;
    /** Its on/off options, with their defaults. */
    switches?: Record<string, boolean>;
    routes?: readonly Route[];
    /** The usual one bears the name of the check. */
    policies?: Record<string, Policy>;
    /** A record's `subject` sums up the tool call, so `redact` may let a command's shape out. */
    subjectIsCall?: true;
    /** What to call a `subject` that comes from no tool. */
    subjectLabel?: string;
    /**
     * Its line in the report of what Claude was told, under its key in the JSON. It speaks in every outcome but silence,
     * unless `outcomes` names some. `unsent` labels the same count for observe mode.
     */
    told?: {
        key: string;
        label: string;
        noun: string;
        outcomes?: readonly string[];
        byDecision?: true;
        unsent?: string;
    };
    /** Its word after `why`, and what that shows: whatever was not silent, unless `shows` says otherwise. */
    why?: {
        kind: string;
        byDefault?: boolean;
        shows?: readonly string[] | "scored";
    };
    /** What `review` asks, where a yes means that the check should fire, and whether it takes the call's result to tell. */
    review?: {
        question: string;
        needsResult?: boolean;
    };
    cases?: CaseShape;
}
/** How `eval` puts a case to a check. */
export interface CaseShape {
    /** The fields that a case must have, and those that it may. */
    fields: readonly CaseField[];
    optional?: readonly CaseField[];
    /** The tool that a case is about when it names none. */
    tool?: string;
    /** The checks that keep what this one reads. */
    alsoRuns?: readonly string[];
    /** What a case may expect besides `fire` and `quiet`. */
    expects?: readonly string[];
}
export type CaseField = "requests" | "tool" | "input" | "cwd" | "result" | "output" | "exit" | "steps" | "message";
export interface Route {
    /** Its events. A tool event comes with patterns for whole tool names, such as `mcp__.*`. */
    on: Partial<Record<EventName, true | readonly string[]>>;
    enabled?(settings: Settings): boolean;
    /** A dynamic import, so that a check costs nothing until it runs. */
    load(): Promise<CheckRun>;
}
/** One way to get from signals to a decision. It reads the thresholds that start with its name and a dot. */
export interface Policy {
    title: string;
    /** One of the things that it judges. */
    noun: string;
    /** The other thresholds that it reads. */
    alsoReads?: readonly ThresholdName[];
    /** Where a check has several policies, whether this one decides under these inputs. */
    applies?(inputs: PolicyInputs): boolean;
    /** Pure, since it decides both the live call and its replay. */
    decide(signals: Signals, thresholds: AllThresholds, inputs: PolicyInputs): {
        decision: string;
    };
    /** What it can bring about, with the decisions behind it, other tools' too. Any other decision is silent. */
    outcomes: Record<string, readonly string[]>;
    /** Silent decisions that found cause to speak, and kept quiet only because Claude had been told enough. */
    heldBack?: readonly string[];
    /** What it holds a signal against, to be shown beside it. `signals` are the record's, if there is one. */
    thresholdsOn(signal: string, thresholds: AllThresholds, signals?: Signals): SignalThreshold[];
    /** The thresholds that make it fire less as they rise. */
    firing: readonly ThresholdName[];
    /** What the report's replay table moves: one threshold, or all the firing ones by a shift. */
    setting: ThresholdName | "shift";
    /** More rows for that table, where the default lies below the usual ones. */
    lowerValues?: readonly number[];
    /** `tune` moves that setting from `lowest` up, or else shifts these thresholds together, and reads the shift off one. */
    tunable?: {
        lowest: number;
    } | {
        name: string;
        shifts: readonly ThresholdName[];
        readFrom: ThresholdName;
    };
}
export declare function afterTools(tools: readonly string[]): Route["on"];
