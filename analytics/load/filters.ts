import { UsageError } from "../errors.ts";
import { cleanName } from "../table/columns.ts";
import { isOneOf, momentAt } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { parseTime } from "../time/parse-time.ts";
import { DAY_MS, MINUTE_MS, Zone } from "../time/zone.ts";

/** Which records are counted. A list lets through the records that match any of its names. */
export interface Filters {
  /** A date, a time, or an age such as `7d`. */
  since?: string;
  /** As `since`. A date includes its whole day. */
  until?: string;
  source?: readonly string[];
  project?: readonly string[];
  model?: readonly string[];
}

const AGE_UNITS: Record<string, number> = { m: MINUTE_MS, h: 60 * MINUTE_MS, d: DAY_MS, w: 7 * DAY_MS };

/** SQL for the period. It needs no log, so a mistyped date is refused before a long load. */
export function periodConditions({ since, until }: Filters, zone: Zone): string[] {
  const first = since === undefined ? undefined : parseBound("--since", since, zone);
  const last = until === undefined ? undefined : parseBound("--until", until, zone);
  if (first !== undefined && last !== undefined && first > last) {
    throw new UsageError(`--since ${since} is later than --until ${until}.`);
  }
  return [
    ...(first === undefined ? [] : [`ts >= ${momentAt(first)}`]),
    ...(last === undefined ? [] : [`ts <= ${momentAt(last)}`]),
  ];
}

function parseBound(flag: "--since" | "--until", text: string, zone: Zone): number {
  const [, count, unit = ""] = /^(\d{1,6})\s*([mhdw])$/.exec(text.trim()) ?? [];
  if (count) return Date.now() - Number(count) * (AGE_UNITS[unit] as number);
  const time = parseTime(text, zone);
  if (time === undefined) {
    throw new UsageError(
      `${flag} ${JSON.stringify(text)} is not a date (2026-11-02), a time (2026-11-02T14:30) or an age (90m, 12h, 7d, 2w).`,
    );
  }
  if (flag === "--since" || text.includes(":")) return time;
  return zone.fromWall((parseTime(text, Zone.UTC) as number) + DAY_MS) - 1;
}

/** SQL for the names. One that no record has is most likely mistyped, so `warn` hears of it. */
export async function nameConditions(
  filters: Filters,
  table: Table,
  warn: (message: string) => void,
): Promise<string[]> {
  const conditions: string[] = [];
  for (const filter of ["source", "project", "model"] as const) {
    const wanted = filters[filter]?.map(cleanName) ?? [];
    if (wanted.length === 0) continue;
    const column = filter === "source" ? "origin" : filter;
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
