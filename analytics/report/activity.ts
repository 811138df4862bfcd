import type { Table } from "../table/table.ts";
import { GATED, JUDGED, NOTED, STOPPED } from "./conditions.ts";
import { count, figures } from "./figure.ts";
import { Survey } from "./survey.ts";

/** The gated calls of one local day. */
export interface Activity {
  day: string;
  calls: number;
  judged: number;
  notes: number;
  trips: number;
}

const COUNTS = figures({
  calls: count(GATED),
  judged: count(JUDGED),
  notes: count(`${GATED} AND ${NOTED}`),
  trips: count(STOPPED),
});

/** For the days that have any. */
export async function activity(table: Table): Promise<Activity[]> {
  const survey = new Survey(table, await table.localDate());
  const [days, of] = await Promise.all([survey.groups(), survey.take(COUNTS)]);
  return days.map((day) => ({ day, ...of(day) })).filter(({ day, calls }) => day !== "" && calls > 0);
}
