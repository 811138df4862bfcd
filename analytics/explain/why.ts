import { loggedSettings, policyOf } from "../replay/policy-settings.ts";
import { type SignalBar, signalBars } from "../replay/signal-bars.ts";
import { decided, GIVES_REASON, ledTo, NOTED, STOPPED } from "../report/conditions.ts";
import { latestRecords, type StoredRecord } from "../table/read-records.ts";
import type { Table } from "../table/table.ts";

/** SQL for the records of each kind. */
export const WHY_KINDS = {
  notes: NOTED,
  trips: `${STOPPED} OR ${decided("gate", "trip-repeat")} OR ${GIVES_REASON}`,
  markers: `${GIVES_REASON} OR ${decided("gate", "marker-unmatched", "marker-short", "affirm-unmatched")}`,
  stops: ledTo("stop"),
  notices: ledTo("notice"),
  screens: ledTo("screen"),
  prompts: `"check" = 'prompt' AND scored`,
  filter: decided("filter", "filtered", "recovered", "edit-denied"),
  hints: decided("context", "hinted"),
  progress: decided("progress", "no-progress"),
  errors: "decision = 'error'",
};

export type WhyKind = keyof typeof WHY_KINDS;

const USUAL_KINDS: WhyKind[] = ["notes", "trips", "stops", "notices", "screens", "errors"];

export interface Explained extends Omit<StoredRecord, "position"> {
  scores: { signal: string; value: number; bars: SignalBar[] }[];
}

/** The latest records of these kinds, newest first, each with its scores beside the bars that they met. */
export async function why(table: Table, count: number, kinds: readonly WhyKind[]): Promise<Explained[]> {
  const conditions = (kinds.length > 0 ? kinds : USUAL_KINDS).map((kind) => WHY_KINDS[kind]);
  const records = await latestRecords(table, conditions.join(" OR "), count);
  return records.map(explain);
}

function explain({ position: _, ...record }: StoredRecord): Explained {
  const policy = policyOf({ check: record.check, policy: record.policy, scored: true });
  const { bars } = loggedSettings(record);
  const isOverruled = (signal: string): boolean =>
    signal === "blast_radius" && record.signals?.blast_p_high !== undefined;
  const scores = Object.entries(record.signals ?? {}).map(([signal, value]) => ({
    signal,
    value,
    bars: policy && !isOverruled(signal) ? signalBars(policy, signal, bars) : [],
  }));
  return { ...record, scores };
}
