import { type Share } from "./counts.js";
/** The gated calls of one session. */
export interface GatedSession {
    /** Sessions compare only within their kind: other tools log other calls, and other models score otherwise. */
    kind: string;
    calls: number;
    /** Of the calls that needed a judgment, the share that got one. */
    coverage: number;
    /** As logged. */
    stopped: number;
    byRule: number;
    /** At the common settings. */
    byModel: number;
}
/** How a group's stopped calls compare with those of all the others. */
export interface Verdict {
    outlier: boolean;
    /** Trips, denials and asks as logged, of all gated calls, with a 95% interval that allows for clustering. */
    trip_rate: Share & {
        low: number | null;
        high: number | null;
    };
    /** The same at the common settings, the rate that the others would have on its calls, and the corrected p-value. */
    compared: Share & {
        others_rate: number | null;
        p_value: number;
    };
}
/** A verdict for each group, from its sessions. */
export declare function findOutliers(groups: readonly GatedSession[][]): Verdict[];
