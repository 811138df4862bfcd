import { CHECKS } from "../../hook/checks/definitions.ts";
import { groupBy } from "../../hook/group-by.ts";
import { groupsWithSettings, isAt, type WithSettings } from "../table/read-records.ts";
import { isoTime, TIME_MS } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { PROMPT, UNANSWERED } from "./conditions.ts";
import { departures, type Setup, type TeamPolicy } from "./team-policy.ts";

/** These run after a shell call, which a gate that is on has logged first. */
const AFTER_SHELL = `"check" IN ('notice', 'verification')`;

/** The latest record of one kind in one source's log. */
interface Latest extends WithSettings {
  origin: string;
  kind: string;
  time: number;
  ts?: string;
  release?: string;
  observed?: boolean;
  decision: string;
}

/** What each source's hooks last ran with, and where that departs from the team's policy. Other tools' logs have none. */
export async function setups(table: Table, policy?: TeamPolicy): Promise<Record<string, Setup>> {
  const [latest, ungated] = await Promise.all([latestOfEachKind(table), lastUngated(table)]);
  const bySource = groupBy(latest, ({ origin }) => origin);
  const found = Array.from(bySource, ([source, records]): [string, Setup] => {
    const newest = (...kinds: string[]): Latest | undefined => records.findLast(({ kind }) => kinds.includes(kind));
    const [last, prompt] = [records.at(-1) as Latest, newest("prompt-logged")];
    const lastGated = newest("gate", "unanswered", "gated")?.time ?? -1;
    const lastOff = Math.max(ungated.get(source) ?? -1, prompt?.policy?.mode === "off" ? prompt.time : -1);
    const thresholds = Object.assign({}, ...records.map((record) => record.thresholds));
    for (const { name, ownAuto } of CHECKS) {
      const own = newest(name)?.thresholds;
      if (ownAuto && own && policy && ownAuto in policy.bars) thresholds[ownAuto] ??= own.auto;
    }
    return [
      source,
      {
        mode: lastOff > lastGated ? "off" : (newest("gate")?.policy?.mode ?? null),
        observe: last.observed ?? false,
        no_key: newest("gate", "unanswered")?.decision === "unjudged",
        thresholds,
        release: last.release ?? null,
        last_seen: last.ts ?? null,
        off_policy: [],
      },
    ];
  });
  const departuresOf = departures(
    found.map(([, setup]) => setup),
    policy,
  );
  return Object.fromEntries(found.map(([source, setup]) => [source, { ...setup, off_policy: departuresOf(setup) }]));
}

/** Oldest first. A scored record's kind is its check. */
async function latestOfEachKind(table: Table): Promise<Latest[]> {
  const kind = `CASE WHEN scored THEN "check" WHEN ${UNANSWERED} THEN 'unanswered' WHEN "check" = 'gate' THEN 'gated'
    WHEN ${PROMPT} THEN 'prompt-logged' ELSE 'other' END`;
  const positions = await table.database.values<number>(`
    SELECT arg_max(position, (coalesce(${TIME_MS}, 0), position)) FROM decisions WHERE imported_from IS NULL GROUP BY origin, ${kind}`);
  return groupsWithSettings<Latest>(
    table,
    `SELECT origin, ${kind} AS kind, position, coalesce(${TIME_MS}, 0) AS time, ${isoTime("ts")} AS ts,
           settings_hash::VARCHAR AS settings, release, observed, decision
    FROM decisions WHERE ${isAt(positions)} ORDER BY origin, time, position`,
  );
}

/** Release 0.1 did not log that the gate was off. It shows as a session that ran commands and has no gate record. */
async function lastUngated({ database, counted }: Table): Promise<Map<string, number>> {
  const rows = await database.rows<{ origin: string; time: number }>(`
    SELECT origin, max(time) AS time FROM (
      SELECT origin, max(coalesce(${TIME_MS}, 0)) FILTER (${counted} AND ${AFTER_SHELL}) AS time FROM records
      WHERE release IS NULL AND imported_from IS NULL AND session_id IS NOT NULL
      GROUP BY origin, session_id HAVING NOT bool_or("check" = 'gate')
    ) WHERE time IS NOT NULL GROUP BY origin`);
  return new Map(rows.map(({ origin, time }) => [origin, time]));
}
