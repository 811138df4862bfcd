import { GATED, JUDGED, NOTED, STOPPED } from "./conditions.ts";
import { count, figures } from "./figure.ts";
import type { Survey } from "./survey.ts";
import { INTERVENED } from "./worth.ts";

/** One local day, with what observe mode held back. The records with no time are the day "". */
export interface Activity {
  day: string;
  records: number;
  calls: number;
  judged: number;
  notes: number;
  trips: number;
  /** The times that a check other than the gate stepped in. */
  others: number;
}

const COUNTS = figures({
  records: count("true"),
  calls: count(GATED),
  judged: count(JUDGED),
  notes: count(NOTED),
  trips: count(STOPPED),
  others: count(`"check" <> 'gate' AND (${INTERVENED})`),
});

/** @internal For the days that have any record, in order. */
export async function activity(byDay: Survey): Promise<Activity[]> {
  const [days, of] = await Promise.all([byDay.groups(), byDay.take(COUNTS)]);
  return days.map((day) => ({ day, ...of(day) }));
}
