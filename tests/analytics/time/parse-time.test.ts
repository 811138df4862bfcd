import fc from "fast-check";
import { expect, test } from "vitest";
import { parseLogTime } from "../../../analytics/time/parse-log-time.ts";
import { parseTime } from "../../../analytics/time/parse-time.ts";
import { Zone } from "../../../analytics/time/zone.ts";

test.each([
  ["2026-11-02", "Asia/Kathmandu", "2026-11-01T18:15:00.000Z"],
  ["2026/3/9 7:05", "UTC", "2026-03-09T07:05:00.000Z"],
  ["2026-11-02T08:00:00,5 -0800", "Asia/Tokyo", "2026-11-02T16:00:00.500Z"],
  // The hour that summer time repeats, the one that it skips, and a day with no midnight.
  ["2026-11-01T01:30", "America/New_York", "2026-11-01T05:30:00.000Z"],
  ["2026-11-01T02:30", "America/New_York", "2026-11-01T07:30:00.000Z"],
  ["2026-03-08T02:30", "America/New_York", "2026-03-08T07:30:00.000Z"],
  ["2026-09-06", "America/Santiago", "2026-09-06T04:00:00.000Z"],
])("%s in %s is %s", (text, zone, expected) => {
  expect(new Date(parseTime(text, new Zone(zone))).toISOString()).toBe(expected);
});

test.each(["2026-02-29", "2026-13-01", "2026-11-02T24:00", "2026-11-02T08:61", "02/11/2026", "yesterday", ""])(
  "%j is no time",
  (text) => expect(parseTime(text, Zone.UTC)).toBeUndefined(),
);

test("a log's time is read as Date reads it", () => {
  const dates = fc.date({ min: new Date(0), max: new Date("2200-01-01"), noInvalidDate: true });
  fc.assert(fc.property(dates, (date) => parseLogTime(date.toISOString()) === date.getTime()));
});
