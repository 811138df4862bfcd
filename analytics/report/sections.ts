import type { Sweep } from "../replay/sweep.ts";
import { type Evidence, evidence, type LabelFigures } from "./evidence.ts";
import { derived, figures } from "./figure.ts";
import { MARKERS, type Markers } from "./markers.ts";
import { OBSERVED, type Observed } from "./observed.ts";
import { OVERVIEW, type Overview } from "./overview.ts";
import { type Replay, replayOf } from "./replay.ts";
import { HISTOGRAMS, type SignalFigures, signalScales } from "./signals.ts";
import type { Figure } from "./survey.ts";
import { TOLD, type Told } from "./told.ts";
import { TRIPWIRES, type Tripwires } from "./tripwires.ts";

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

/** @internal */
export function sections(replayed: Figure<Sweep>, labelled: Figure<LabelFigures[]>): Figure<Figures> {
  return figures<Figures>({
    overview: OVERVIEW,
    told: TOLD,
    tripwires: TRIPWIRES,
    markers: MARKERS,
    observed: OBSERVED,
    signals: HISTOGRAMS,
    signal_scales: derived(replayed, ({ cohorts }) => signalScales(cohorts)),
    replay: derived(replayed, replayOf),
    evidence: evidence(labelled),
  });
}
