import type { PolicyName } from "../../hook/checks/definitions.ts";
import { gateOutcome, OUTCOMES_OF, SILENT } from "../replay/outcome.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";
import { type SignalBar, signalBars } from "../replay/signal-bars.ts";
import { isStopped } from "../report/gate-calls.ts";
import { givesReason } from "../report/markers.ts";
import { decided } from "../report/tally.ts";
import type { Profile } from "../table/profile.ts";
import { latestRecords, type StoredRecord } from "../table/read-records.ts";
import type { LogStore } from "../table/table.ts";

type Test = (record: Profile) => boolean;

const spoke =
  (check: PolicyName): Test =>
  (record) =>
    record.check === check && OUTCOMES_OF[check].of(record.decision) !== SILENT;

const isRepeat = decided("gate", "trip-repeat");
const isStrayMarker = decided("gate", "marker-unmatched", "marker-short", "affirm-unmatched");

export const WHY_KINDS = {
  notes: (record) => gateOutcome(record) === "note",
  trips: (record) => isStopped(record) || isRepeat(record) || givesReason(record),
  markers: (record) => givesReason(record) || isStrayMarker(record),
  stops: spoke("stop"),
  notices: spoke("notice"),
  screens: spoke("screen"),
  prompts: ({ check, scored }) => check === "prompt" && scored,
  filter: decided("filter", "filtered", "recovered", "edit-denied"),
  hints: decided("context", "hinted"),
  progress: decided("progress", "no-progress"),
  errors: (record) => record.decision === "error",
} satisfies Record<string, Test>;

export type WhyKind = keyof typeof WHY_KINDS;

const USUAL_KINDS: WhyKind[] = ["notes", "trips", "stops", "notices", "screens", "errors"];

export interface Explained extends Omit<StoredRecord, "position"> {
  scores: { signal: string; value: number; bars: SignalBar[] }[];
}

/** The latest records of these kinds, newest first, each with its scores beside the bars that they met. */
export async function why(store: LogStore, count: number, kinds: readonly WhyKind[]): Promise<Explained[]> {
  const tests = (kinds.length > 0 ? kinds : USUAL_KINDS).map((kind) => WHY_KINDS[kind]);
  const records = await latestRecords(store, (record) => tests.some((test) => test(record)), count);
  return records.map(explain);
}

function explain({ position: _, ...record }: StoredRecord): Explained {
  const policy = policyOf({ check: record.check, policy: record.policy, origin: record.origin, scored: true });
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
