import { type Block } from "../render/document.js";
import type { OptionalFact } from "../render/facts.js";
import { type Counts } from "./counts.js";
import type { Figure } from "./survey.js";
/** The times that a check stopped a call, told Claude something, or changed what it read. */
export interface Interventions {
    total: number;
    by_check: Counts;
}
/** The time that the hooks spent on requests. The percentiles are over all sessions, those with no request too. */
export interface Waiting {
    total: number;
    per_session: {
        median: number | null;
        p90: number | null;
    };
}
/** The commands that were judged most among the latest `of` judged shell calls. Private text. */
export interface JudgedMost {
    of: number;
    /** `skip` is the `rules` command that would spare that many calls, where it is safe to offer one. */
    commands: {
        command: string;
        judged: number;
        wait_seconds: number;
        skip: {
            command: string;
            calls: number;
        } | null;
    }[];
}
export declare function interventions(where?: string): Figure<Interventions>;
export declare function describeInterventions({ total, by_check }: Interventions, sessions: number): string;
export declare function waitingFact({ total, per_session: { median, p90 } }: Waiting): OptionalFact;
export declare function describeJudgedMost({ judged_most }: {
    judged_most: JudgedMost | null;
}): Block[];
