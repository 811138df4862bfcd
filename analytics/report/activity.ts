import { gateOutcome } from "../replay/outcome.ts";
import type { Profile } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
import { QUARTER_HOUR_MS } from "../time/zone.ts";
import { isGatedCall, isJudged, isStopped } from "./gate-calls.ts";
import type { PageFigures } from "./report.ts";

type Day = PageFigures["activity"][number];

const SERIES = ["calls", "judged", "notes", "trips"] as const;

export async function activity(store: LogStore): Promise<Day[]> {
  const count = (test: (profile: Profile) => boolean): string => `count(*) FILTER (${store.profileIs(test)})::DOUBLE`;
  const quarters = await store.database.rows<Omit<Day, "day"> & { quarter: number }>(`
    SELECT floor(ts / ${QUARTER_HOUR_MS}) AS quarter, count(*)::DOUBLE AS calls, ${count(isJudged)} AS judged,
           ${count((profile) => gateOutcome(profile) === "note")} AS notes, ${count(isStopped)} AS trips
    FROM entries WHERE ${store.counted} AND NOT isnan(ts) AND ${store.profileIs(isGatedCall)}
    GROUP BY quarter ORDER BY quarter`);
  const days = new Map<string, Day>();
  for (const quarter of quarters) {
    const day = store.zone.day(quarter.quarter * QUARTER_HOUR_MS);
    const totals = days.get(day) ?? { day, calls: 0, judged: 0, notes: 0, trips: 0 };
    for (const series of SERIES) totals[series] += quarter[series];
    days.set(day, totals);
  }
  return [...days.values()];
}
