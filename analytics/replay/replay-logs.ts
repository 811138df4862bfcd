import type { PolicyName } from "../../hook/checks/definitions.ts";
import type { PolicyChanges } from "../../hook/options/policy-file.ts";
import type { Input } from "../load/input.ts";
import type { Logs } from "../load/load-logs.ts";
import { readRecords, type StoredRecord } from "../table/read-records.ts";
import { type Entry, walkTimeline } from "../table/timeline.ts";
import { OUTCOMES_OF } from "./outcome.ts";
import { withChanges } from "./policy-settings.ts";
import { Replayer } from "./replayer.ts";

type ShownField = "id" | "ts" | "origin" | "session_id" | "check" | "tool_name" | "subject";

/** A record that would have gone another way. `from` and `to` are outcomes. */
export interface Change extends Pick<StoredRecord, ShownField> {
  from: string;
  to: string;
  logged_decision?: string;
  replayed_decision: string;
}

type Totals = { judged: number; changed: number } & Record<string, number>;

export interface LogReplay extends Record<Exclude<PolicyName, "gate" | "enforce">, Totals> {
  schema: 1;
  input: Input;
  settings: PolicyChanges;
  /** Calls of every mode. A denial or an ask is a trip. */
  gate: { judged: number; notes: number; trips: number; silent: number; changed: number };
  changed: number;
  /** Newest first. */
  changes: Change[];
}

interface Found extends Omit<Change, ShownField> {
  position: number;
  time: number;
}

/** Decides every judged record again, under the settings that it ran with plus `changes`. */
export async function replayLogs(
  { store, input }: Logs,
  changes: PolicyChanges,
  listed = Infinity,
): Promise<LogReplay> {
  const gate = noTotals("gate");
  const others = {
    stop: noTotals("stop"),
    screen: noTotals("screen"),
    notice: noTotals("notice"),
    prompt: noTotals("prompt"),
  };
  const found: Found[] = [];

  const note = (entry: Entry, policy: PolicyName, [decision]: string[]): void => {
    const check = policy === "enforce" ? "gate" : policy;
    const totals = check === "gate" ? gate : others[check];
    const outcome = OUTCOMES_OF[check].of(decision);
    totals.judged++;
    totals[outcome] = (totals[outcome] as number) + 1;
    // Within `enforce`, an ask that becomes a denial is a change too.
    const outcomes = OUTCOMES_OF[(changes.gate ?? "enforce") === "enforce" ? policy : check];
    const [from, to] = [outcomes.of(entry.profile.decision), outcomes.of(decision)];
    if (from === to) return;
    totals.changed++;
    const decisions = { logged_decision: entry.profile.decision, replayed_decision: decision as string };
    found.push({ position: entry.position, time: entry.ts || 0, from, to, ...decisions });
  };
  await walkTimeline(store, [new Replayer((_, logged) => [withChanges(logged, changes)], note)]);

  // The walk gave each session in order, and the sort is stable.
  const shown = found
    .reverse()
    .sort((left, right) => right.time - left.time)
    .slice(0, listed);
  const records = await readRecords(
    store,
    shown.map(({ position }) => position),
  );
  const { judged, note: notes = 0, trip: trips = 0, silent = 0, changed } = gate;
  return {
    schema: 1,
    input,
    settings: changes,
    gate: { judged, notes, trips, silent, changed },
    ...others,
    changed: found.length,
    changes: shown.map(({ position: _position, time: _time, ...change }, place) => {
      const { id, ts, origin, session_id, check, tool_name, subject } = records[place] as StoredRecord;
      return { id, ts, origin, session_id, check, tool_name, subject, ...change };
    }),
  };
}

function noTotals(policy: PolicyName): Totals {
  return { judged: 0, ...Object.fromEntries(OUTCOMES_OF[policy].names.map((name) => [name, 0])), changed: 0 };
}
