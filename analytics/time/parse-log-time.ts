import { parseTime } from "./parse-time.ts";
import { Zone } from "./zone.ts";

const AS_THE_HOOK_WRITES = /^\d{4}-\d\d-\d\dT\d\d:[0-5]\d:[0-5]\d\.\d{3}Z$/;
const HOUR_PREFIX = "2026-11-02T08".length;

let lastHour = "";
let lastHourStart: number | undefined;

/** A record's `ts`. Neighbouring records share their hour, so only that part goes through the calendar. */
export function parseLogTime(text: string): number | undefined {
  if (!AS_THE_HOOK_WRITES.test(text)) return parseTime(text, Zone.UTC);
  const hour = text.slice(0, HOUR_PREFIX);
  if (hour !== lastHour) {
    lastHour = hour;
    lastHourStart = parseTime(`${hour}:00`, Zone.UTC);
  }
  if (lastHourStart === undefined) return undefined;
  return lastHourStart + (digits(text, 14, 16) * 60 + digits(text, 17, 19)) * 1000 + digits(text, 20, 23);
}

function digits(text: string, start: number, end: number): number {
  let value = 0;
  for (let index = start; index < end; index++) value = value * 10 + text.charCodeAt(index) - 48;
  return value;
}
