import type { Block } from "../render/document.js";
import { type Counts, type Share } from "./counts.js";
import type { Figure } from "./survey.js";
export interface Told {
    notes: number;
    suppressed: Counts;
    by_signal: Counts;
    per_prompt: {
        prompts: number;
        mean: number | null;
        max: number | null;
    };
    /** Of the outputs that Jev was asked about. */
    failure_notices: Share & {
        by_decision: Counts;
    };
    /** Of the results screened. */
    screen_flags: Share;
    /** Of the endings judged. */
    stop_blocks: Share & {
        by_decision: Counts;
    };
    /** Beside the gated calls and Marginal's. Reads repeat too and are not gated, so the rate can pass 1. */
    no_progress: Share;
    /** Of the prompts classified. */
    prompt_kinds: Share & {
        by_decision: Counts;
    };
    /** Runs of tests, builds, type checks and linters, by result. */
    verification: Counts;
}
/** The checks that have a line here. `spoke` is SQL for the records in which one had something to say. */
export declare const SPEAKERS: {
    key: string;
    label: string;
    noun: string;
    outcomes?: readonly string[];
    byDecision?: true;
    unsent?: string;
    name: "context" | "filter" | "gate" | "notice" | "progress" | "prompt" | "route" | "screen" | "stop" | "tool" | "verification";
    kind: string | undefined;
    spoke: string;
}[];
export declare const NOTES_SENT: Figure<number>;
export declare const TOLD: Figure<Told>;
export declare function describeTold({ told, overview }: {
    told: Told;
    overview: {
        gate: {
            judged: number;
        };
    };
}): Block[];
