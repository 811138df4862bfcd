import type { Input } from "../load/input.js";
import type { Block } from "../render/document.js";
import { UNSCORED_FATES } from "./conditions.js";
import { type Counts, type Share } from "./counts.js";
import type { Observed } from "./observed.js";
import { type Spending } from "./spending.js";
import type { Figure } from "./survey.js";
import { type Interventions, type Waiting } from "./worth.js";
export interface Overview extends Spending {
    /** The first and last record, as UTC times. */
    from: string | null;
    to: string | null;
    sessions: number;
    /** What was sent. `observed.interventions` has what observe mode held back. */
    interventions: Interventions;
    wait_seconds: Waiting;
    /** What became of the gated calls. These add up to `passed_silently.of`. */
    gate: Record<"judged" | keyof typeof UNSCORED_FATES, number>;
    /** Gated calls about which nothing was said, of all gated calls. */
    passed_silently: Share;
    /** Gated calls that got no judgment, of those that needed one. A cause is `no-key` or an error kind. */
    coverage: {
        missed: Share;
        by_cause: Counts;
    };
    latency_ms: {
        n: number;
        p50: number | null;
        p95: number | null;
    };
    /** Errors of every check, by kind. */
    errors: Counts;
    /** Records of our own format whose check or decision this release does not know. */
    unrecognised: number;
    /** Scored records by model, and the gate's by the hash of its question wording, or by tool where there is none. */
    models: Counts;
    wordings: Counts;
}
export declare const LATENCY: Figure<Overview["latency_ms"]>;
export declare const OVERVIEW: Figure<Overview>;
interface Described {
    overview: Overview;
    observed: Observed;
    input: Input;
    time_zone: string | null;
}
export declare function describeOverview({ overview, observed, input, time_zone }: Described): Block[];
export declare function describeEmptyLog({ input }: Described): Block[];
export {};
