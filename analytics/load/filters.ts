import { cleanName } from "../table/columns.ts";
import { isOneOf, momentAt } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { periodOf } from "../time/period.ts";
import type { Zone } from "../time/zone.ts";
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

/** SQL for the period. It needs no log, so a mistyped date is refused before a long load. */
export function periodConditions(filters: Filters, zone: Zone): string[] {
  const { first, last } = periodOf(filters, zone);
  return [
    ...(first === undefined ? [] : [`ts >= ${momentAt(first)}`]),
    ...(last === undefined ? [] : [`ts <= ${momentAt(last)}`]),
  ];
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
    conditions.push(isOneOf(column, wanted));
  }
  return conditions;
}
