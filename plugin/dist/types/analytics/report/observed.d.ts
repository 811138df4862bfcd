import type { Block } from "../render/document.js";
import type { Figure } from "./survey.js";
import { type Interventions } from "./worth.js";
/** What observe mode decided and did not send. Sections 1 to 3 leave these records out. */
export interface Observed {
    records: number;
    interventions: Interventions;
    notes: number;
    trips: number;
    failure_notices: number;
    screen_flags: number;
    stop_blocks: number;
    /** What the output filter would have left out. */
    tokens_cut: number;
}
export declare const OBSERVED: Figure<Observed>;
export declare function describeObserved({ observed }: {
    observed: Observed;
}): Block[];
