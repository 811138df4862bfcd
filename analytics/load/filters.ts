import { cleanName } from "../table/columns.ts";
import { isOneOf, TIME_MS } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { WORDING } from "./formats/peers.ts";

/** Which records are counted. A list lets through the records that match any of its names. */
export interface Filters {
  /** A date, a time, or an age such as `7d`. */
  since?: string;
  /** As `since`. A date includes its whole day. */
  until?: string;
  source?: readonly string[];
  project?: readonly string[];
  model?: readonly string[];
  wording?: readonly string[];
}

/** SQL for the names. One that no record has is most likely mistyped, so `warn` hears of it. */
export async function nameConditions(
  filters: Filters,
  table: Table,
  warn: (message: string) => void,
): Promise<string[]> {
  const conditions: string[] = [];
  for (const filter of ["source", "project", "model", "wording"] as const) {
    const wanted = filters[filter]?.map(cleanName) ?? [];
    if (wanted.length === 0) continue;
    const column = { source: "origin", project: "project", model: "model", wording: WORDING }[filter];
    const known = await table.database.values<string>(
      `SELECT DISTINCT ${column} FROM loaded WHERE ${column} IS NOT NULL`,
    );
    for (const name of wanted.filter((name) => !known.includes(name))) {
      const choices = known.length > 0 ? ` The logs have: ${known.sort().slice(0, 20).join(", ")}.` : "";
      warn(`No record has the ${filter} ${JSON.stringify(name)}.${choices}`);
    }
    const isOfAnswers = filter === "model" || filter === "wording";
    const around =
      isOfAnswers && `SELECT position FROM ${await inForce(table, filter, column)} WHERE ${isOneOf("name", wanted)}`;
    conditions.push(isOneOf(column, wanted) + (around ? ` OR position IN (${around})` : ""));
  }
  return conditions;
}

/**
 * Only an answer has a model and a wording, but the skips, errors and prompts around it ran under them too. Each takes
 * those of the latest answer in its session, or else in its source. The first answer also stands for the time before it.
 * Gives a table with the `position` and that `name` of each such record.
 */
export async function inForce({ database }: Table, filter: "model" | "wording", column: string): Promise<string> {
  const time = `coalesce(${TIME_MS}, 0)`;
  // Each check has a wording of its own.
  const speaks = filter === "wording" ? `"check" = 'gate'` : "true";
  const changes = (scope: string): string => `(
    SELECT ${scope}, min(name) AS name, if(first = min(first) OVER (PARTITION BY ${scope}), '-Infinity'::DOUBLE, first) AS since
    FROM ${filter}_starts GROUP BY ${scope}, first)`;
  await database.run(`
    CREATE TABLE IF NOT EXISTS ${filter}_starts AS SELECT origin, session_id, ${column} AS name, min(${time})::DOUBLE AS first
    FROM records WHERE ${column} IS NOT NULL AND ${speaks} GROUP BY ALL;
    CREATE TABLE IF NOT EXISTS ${filter}_in_force AS SELECT position, coalesce(in_session.name, in_source.name) AS name
    FROM (SELECT position, origin, session_id, ${time}::DOUBLE AS time FROM records WHERE ${column} IS NULL AND NOT scored) AS own
    ASOF LEFT JOIN ${changes("session_id")} AS in_session ON own.session_id = in_session.session_id AND own.time >= in_session.since
    ASOF LEFT JOIN ${changes("origin")} AS in_source ON own.origin = in_source.origin AND own.time >= in_source.since`);
  return `${filter}_in_force`;
}
