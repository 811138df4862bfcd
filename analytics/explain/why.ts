import { CHECKS, policyNamed } from "../../hook/checks/definitions.ts";
import type { SignalThreshold } from "../../hook/checks/signal-thresholds.ts";
import { isOfTrip } from "../redact/keyed-ids.ts";
import { type JudgingCheck, loggedSettings, policyOf } from "../replay/policy-settings.ts";
import { decided, GIVES_REASON, ledTo, NOTED, STOPPED } from "../report/conditions.ts";
import { latestRecords, type StoredRecord } from "../table/read-records.ts";
import type { Table } from "../table/table.ts";
import { findDecision, openingOf, sequelOf } from "./find-decision.ts";

const EXPLAINED = CHECKS.flatMap(({ name, why }) => (why ? { name, ...why } : []));

function shownOf({ name, shows }: (typeof EXPLAINED)[number]): string {
  if (shows === "scored") return `"check" = '${name}' AND scored`;
  return shows ? decided(name, ...shows) : ledTo(name as JudgingCheck);
}

/** SQL for the records of each kind. */
export const WHY_KINDS: Record<string, string> = {
  notes: NOTED,
  trips: `${STOPPED} OR ${decided("gate", "trip-repeat", "marker-pass")} OR ${GIVES_REASON}`,
  markers: `${GIVES_REASON} OR ${decided("gate", "marker-unmatched", "marker-short", "affirm-unmatched")}`,
  ...Object.fromEntries(EXPLAINED.map((check) => [check.kind, shownOf(check)])),
  errors: "decision = 'error'",
};

const USUAL_KINDS = [
  "notes",
  "trips",
  ...EXPLAINED.flatMap(({ kind, byDefault }) => (byDefault ? kind : [])),
  "errors",
];

export interface Explained extends Omit<StoredRecord, "position"> {
  scores: { signal: string; value: number; bars: SignalThreshold[] }[];
}

/** The latest records of these kinds, newest first, each with its scores beside the thresholds that they met. */
export async function why(table: Table, count: number, kinds: readonly string[]): Promise<Explained[]> {
  const conditions = (kinds.length > 0 ? kinds : USUAL_KINDS).map((kind) => WHY_KINDS[kind]);
  const records = await latestRecords(table, conditions.join(" OR "), count);
  return records.map(explain);
}

/** The latest records of a trip, or one record. Either comes with its trip's opening, and an opening with its sequel. */
export async function whyOf(table: Table, id: string, count: number): Promise<Explained[]> {
  const ofTrip = await latestRecords(table, await isOfTrip(id), count);
  const records = ofTrip.length > 0 ? ofTrip : await withSequel(table, await findDecision(table, id), count);
  const oldest = records.at(-1) as StoredRecord;
  const opening = await openingOf(table, oldest);
  return [...records, ...(records.some(({ position }) => position === opening.position) ? [] : [opening])].map(explain);
}

async function withSequel(table: Table, record: StoredRecord, count: number): Promise<StoredRecord[]> {
  return [...(await sequelOf(table, record)), record].slice(0, count);
}

function explain({ position: _, ...record }: StoredRecord): Explained {
  const policy = policyOf({ check: record.check, policy: record.policy, scored: true });
  const { bars } = loggedSettings(record);
  const scores = Object.entries(record.signals ?? {}).map(([signal, value]) => ({
    signal,
    value,
    bars: policy ? policyNamed(policy).thresholdsOn(signal, bars, record.signals) : [],
  }));
  return { ...record, scores };
}
