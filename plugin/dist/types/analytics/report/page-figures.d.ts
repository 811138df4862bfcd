import { type Activity } from "./activity.js";
import { type ChangedCall } from "./changed-calls.js";
import { type Firings } from "./firings.js";
import { type GateReplayRow } from "./replay.js";
/** What only the HTML page shows. */
export interface PageFigures {
    /** The gate's replay at each `auto` from 0.50 to 0.99. */
    slider: GateReplayRow[];
    /** Private text, so null unless the report was asked to hold it. `most` of the calls are there for every `auto`. */
    changed: {
        most: number;
        calls: ChangedCall[];
    } | null;
    /** Of the stopped calls, observed ones too: those that a rule stopped, and those that the slider decides again. */
    trips: {
        by_rule: number;
        replayed: number;
    };
    activity: Activity[];
    firings: Firings;
}
