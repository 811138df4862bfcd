import { UsageError } from "../errors.ts";
import { parseTime } from "./parse-time.ts";
import { DAY_MS, MINUTE_MS, Zone } from "./zone.ts";

/** Both ends belong to it. */
export interface Period {
  first?: number;
  last?: number;
}

const AGE_UNITS: Record<string, number> = { m: MINUTE_MS, h: 60 * MINUTE_MS, d: DAY_MS, w: 7 * DAY_MS };

export function periodOf({ since, until }: { since?: string; until?: string }, zone: Zone): Period {
  const first = since === undefined ? undefined : parseBound("--since", since, zone);
  const last = until === undefined ? undefined : parseBound("--until", until, zone);
  if (first !== undefined && last !== undefined && first > last) {
    throw new UsageError(`--since ${since} is later than --until ${until}.`);
  }
  return { first, last };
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
