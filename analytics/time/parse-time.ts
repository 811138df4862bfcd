import { parseOffset, type Zone } from "./zone.ts";

// Year first only: 01/02/2026 is two different days, depending on who typed it.
const TIME =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]+(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Milliseconds since 1970 of a date or a time, read in `zone` unless it names its own offset. */
export function parseTime(text: string, zone: Zone): number | undefined {
  const match = TIME.exec(text.trim());
  if (!match) return undefined;
  const part = (place: number): number => Number(match[place] ?? 0);
  const [year, month, day] = [part(1), part(2), part(3)];
  const milliseconds = match[7] ? Number(match[7].padEnd(3, "0").slice(0, 3)) : 0;
  const wall = new Date(Date.UTC(year, month - 1, day, part(4), part(5), part(6), milliseconds));
  // Date.UTC would roll 31 February over into March.
  if (wall.getUTCFullYear() !== year || wall.getUTCMonth() !== month - 1 || wall.getUTCDate() !== day) return undefined;
  return match[8] ? wall.getTime() - parseOffset(match[8]) : zone.fromWall(wall.getTime());
}
