import type { Sweep } from "../replay/sweep.ts";
import { type Activity, activity } from "./activity.ts";
import { type ChangedCall, changedCalls } from "./changed-calls.ts";
import { STOPPED, STOPPED_BY, STOPS } from "./conditions.ts";
import { sumOf } from "./counts.ts";
import { count } from "./figure.ts";
import { type Firings, firings } from "./firings.ts";
import { type GateReplayRow, gateRows } from "./replay.ts";
import { type Figure, Survey } from "./survey.ts";

/** What only the HTML page shows. */
export interface PageFigures {
  /** The gate's replay at each `auto` from 0.50 to 0.99. */
  slider: GateReplayRow[];
  /** Private text, so null unless the report was asked to hold it. `most` of the calls are there for every `auto`. */
  changed: { most: number; calls: ChangedCall[] } | null;
  /** Of the stopped calls, observed ones too: those that a rule stopped, and those that the slider decides again. */
  trips: { by_rule: number; replayed: number };
  activity: Activity[];
  firings: Firings;
}

/** @internal */
export const SLIDER_AUTOS = Array.from({ length: 50 }, (_, step) => (50 + step) / 100);

const MOST_CHANGES = 20;

/** @internal `replayed` must sweep `SLIDER_AUTOS`. */
export async function pageFigures(survey: Survey, replayed: Figure<Sweep>, withText = false): Promise<PageFigures> {
  const { table } = survey;
  const [ruleTripsOf, localDate] = await Promise.all([
    survey.take(count(`${STOPPED} AND ${STOPPED_BY} <> 'model'`)),
    table.localDate(),
  ]);
  const [sweepOf, days, fired, calls] = await Promise.all([
    survey.take(replayed),
    activity(new Survey(table, localDate)),
    firings(table, localDate, withText),
    withText && changedCalls(table, SLIDER_AUTOS, MOST_CHANGES),
  ]);
  const sweep = sweepOf();
  const stopped = sweep.cohortsOf("gate").filter(({ decision = "" }) => STOPS.includes(decision));
  return {
    slider: gateRows(sweep, SLIDER_AUTOS),
    changed: calls ? { most: MOST_CHANGES, calls } : null,
    trips: { by_rule: ruleTripsOf(), replayed: sumOf(stopped, (cohort) => cohort.count) },
    activity: days,
    firings: fired,
  };
}
