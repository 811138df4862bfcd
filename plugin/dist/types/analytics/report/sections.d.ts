import { type Evidence } from "./evidence.js";
import { type Markers } from "./markers.js";
import { type Observed } from "./observed.js";
import { type Overview } from "./overview.js";
import { type Replay } from "./replay.js";
import { type SignalFigures } from "./signals.js";
import { type Told } from "./told.js";
import { type Tripwires } from "./tripwires.js";
/** The sections, for all the counted records or for one group. */
export interface Figures extends SignalFigures {
    overview: Overview;
    told: Told;
    tripwires: Tripwires;
    markers: Markers;
    observed: Observed;
    replay: Replay;
    evidence: Evidence;
}
