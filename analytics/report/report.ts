import type { Figures, GateReplayRow } from "../figures/sections.ts";
import type { Input } from "../load/input.ts";
import type { Share } from "./counts.ts";

export interface SourceFigures extends Figures {
  outlier: boolean;
  /** Trips, denials and asks, of the judged or rule-tripped calls, with the 95% Wilson interval. */
  trip_rate: Share & { low: number | null; high: number | null };
  /** For an outlier, the signal or rule with the most trips beyond what the others' rate would give. */
  outlier_cause: string | null;
}

export interface Finding {
  id: string;
  level: "warning" | "info";
  text: string;
  /** What to run next. Where `reads_logs` is set, the report's own log arguments belong after it. */
  command: string;
  reads_logs: boolean;
}

/** What only the HTML page shows. */
export interface PageFigures {
  /** The gate's replay at each `auto` from 0.50 to 0.99. */
  slider: GateReplayRow[];
  /** Gated calls by local day, for the days that have any. */
  activity: { day: string; calls: number; judged: number; notes: number; trips: number }[];
}

export interface Report extends Figures {
  schema: 1;
  /** True for the demo team, whose logs are generated. */
  synthetic: boolean;
  /** The zone in which dates were read and should be shown. Null is this machine's. */
  time_zone: string | null;
  input: Input;
  findings: Finding[];
  /** A line for each part of the report that one of the input formats cannot support. */
  format_limits: { section: "overview" | "told" | "tripwires" | "markers" | "signals" | "replay"; text: string }[];
  by_source?: Record<string, SourceFigures>;
  page?: PageFigures;
}
