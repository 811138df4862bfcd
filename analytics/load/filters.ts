import { UsageError } from "../errors.ts";
import { cleanName } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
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
  if (since === undefined && until === undefined) return [];
  const first = since === undefined ? Number.MIN_SAFE_INTEGER : parseBound("--since", since, zone);
  const last = until === undefined ? Number.MAX_SAFE_INTEGER : parseBound("--until", until, zone);
  if (first > last) throw new UsageError(`--since ${since} is later than --until ${until}.`);
  // NaN, a record with no time, sorts above every number.
  return [`ts BETWEEN ${first} AND ${last}`];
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
export function nameConditions(filters: Filters, store: LogStore, warn: (message: string) => void): string[] {
  return (["source", "project", "model"] as const).flatMap((filter) => {
    const wanted = filters[filter]?.map(cleanName) ?? [];
    if (wanted.length === 0) return [];
    const field = filter === "source" ? "origin" : filter;
    const known = new Set(store.profiles.flatMap((profile) => profile[field] ?? []));
    for (const name of wanted.filter((name) => !known.has(name as string))) {
      const choices = known.size > 0 ? ` The logs have: ${[...known].sort().slice(0, 20).join(", ")}.` : "";
      warn(`No record has the ${filter} ${JSON.stringify(name)}.${choices}`);
    }
    return store.profileIs((profile) => wanted.includes(profile[field]));
  });
}
