import type { Activity } from "../../report/activity.ts";
import type { GateReplayRow } from "../../report/replay.ts";
import type { HistogramChart } from "../document.ts";

/** What the page hands to its script for one canvas. Every figure in it comes from the report object. */
export type ChartData =
  | { kind: "histogram"; chart: HistogramChart }
  | { kind: "activity"; days: Activity[] }
  | { kind: "replay"; rows: GateReplayRow[] };
