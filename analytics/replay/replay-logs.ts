import type { PolicyName } from "../../hook/checks/definitions.ts";
import type { PolicyChanges } from "../../hook/options/policy-file.ts";
import type { Input } from "../load/input.ts";
import type { Logs } from "../load/load-logs.ts";
import { isAt, latestRecords, type StoredRecord } from "../table/read-records.ts";
import { walk } from "../table/walk.ts";
import { OUTCOMES_OF } from "./outcome.ts";
import { checkOf, type JudgingCheck, REPLAYED_CHECKS, withChanges } from "./policy-settings.ts";
import { type OnReplayed, Replayer, replayedRecords } from "./replayer.ts";

type ShownField = "id" | "ts" | "origin" | "session_id" | "check" | "tool_name" | "subject";

/** A record that would have gone another way. `from` and `to` are outcomes. */
export interface Change extends Pick<StoredRecord, ShownField> {
  from: string;
  to: string;
  logged_decision?: string;
  replayed_decision: string;
}

type Totals = { judged: number; changed: number } & Record<string, number>;

export interface LogReplay extends Record<Exclude<JudgingCheck, "gate">, Totals> {
  schema: 1;
  input: Input;
  settings: PolicyChanges;
  /** Calls of every mode. A denial or an ask is a trip. */
  gate: { judged: number; notes: number; trips: number; silent: number; changed: number };
  changed: number;
  /** Newest first. */
  changes: Change[];
}

/** Decides every judged record again, under the settings that it ran with plus `changes`. */
export async function replayLogs(
  { table, input }: Logs,
  changes: PolicyChanges,
  listed = Infinity,
): Promise<LogReplay> {
  const byCheck = Object.fromEntries(REPLAYED_CHECKS.map((check) => [check, noTotals(check)]));
  const found = new Map<number, Omit<Change, ShownField>>();
  const listener = (policy: PolicyName, logged_decision: string | undefined): OnReplayed => {
    const check = checkOf(policy);
    const totals = byCheck[check] as Totals;
    // Within `enforce`, an ask that becomes a denial is a change too.
    const outcomes = OUTCOMES_OF[(changes.gate ?? "enforce") === "enforce" ? policy : check];
    const from = outcomes.of(logged_decision);
    return ({ position }, [decision]) => {
      totals.judged++;
      (totals[OUTCOMES_OF[check].of(decision)] as number)++;
      const to = outcomes.of(decision);
      if (from === to) return;
      totals.changed++;
      found.set(position, { from, to, logged_decision, replayed_decision: decision as string });
    };
  };
  const replayer = new Replayer((_, logged) => [withChanges(logged, changes)]);
  await walk(table, { where: await replayedRecords(table) }, (cohort) =>
    replayer.visitorFor(cohort, (policy) => listener(policy, cohort.decision)),
  );

  const records = await latestRecords(table, isAt([...found.keys()]), Math.min(listed, found.size));
  const { gate, ...others } = byCheck as Record<JudgingCheck, Totals>;
  const { judged, note: notes = 0, trip: trips = 0, silent = 0, changed } = gate;
  return {
    schema: 1,
    input,
    settings: changes,
    gate: { judged, notes, trips, silent, changed },
    ...others,
    changed: found.size,
    changes: records.map(({ position, id, ts, origin, session_id, check, tool_name, subject }) => ({
      ...{ id, ts, origin, session_id, check, tool_name, subject },
      ...(found.get(position) as Omit<Change, ShownField>),
    })),
  };
}

function noTotals(policy: PolicyName): Totals {
  return { judged: 0, ...Object.fromEntries(OUTCOMES_OF[policy].names.map((name) => [name, 0])), changed: 0 };
}
