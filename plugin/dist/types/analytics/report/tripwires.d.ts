import type { Block } from "../render/document.js";
import { type Counts } from "./counts.js";
import type { Figure } from "./survey.js";
export interface Tripwires {
    /** `opened`, `denied` and `asked` together. */
    stopped: number;
    opened: number;
    by_source: Counts;
    by_rule: Counts;
    by_signal: Counts;
    repeats: number;
    stuck: number;
    reissued: number;
    ran: number;
    failed: number;
    approved: number;
    affirmed_only: number;
    not_reissued: number;
    median_seconds_to_reissue: number | null;
    denied: number;
    asked: number;
    /** Questions to the user because the gate failed. They are no verdict on the call, so they are not in `stopped`. */
    asked_after_error: number;
}
export declare const TRIPWIRES: Figure<Tripwires>;
/** All the stopped calls, observed ones too, by their rule or their top signal. */
export declare const STOP_REASONS: Figure<Counts>;
export declare function describeTripwires({ tripwires }: {
    tripwires: Tripwires;
}): Block[];
