import type { GateReplayRow } from "../../report/replay.ts";
import type { PageFigures } from "../../report/report.ts";
import type { HistogramChart } from "../document.ts";

/** What the page hands to its script for one canvas. Every figure in it comes from the report object. */
export type ChartData =
  | { kind: "histogram"; chart: HistogramChart }
  | { kind: "activity"; days: PageFigures["activity"] }
  | { kind: "replay"; rows: GateReplayRow[] }
  | { kind: "sources"; sources: SourceRate[] };

export interface SourceRate {
  name: string;
  outlier: boolean;
  rate: number;
  low: number;
  high: number;
}

/** The figures beside the slider, each in the `output` element of its name. */
export const SLIDER_FIGURES = ["notes", "trips", "silent", "changed", "fragile"] as const;

export function replayCommand(auto: string): string {
  return `jev-report replay --set auto=${auto}`;
}
