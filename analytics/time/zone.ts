import { UsageError } from "../errors.ts";

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** Every zone's offset, and every change of it, falls on a quarter of an hour. */
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;

/** A time zone by its IANA name, or this machine's own. A "wall" time is a clock reading, counted as if it were UTC. */
export class Zone {
  static readonly UTC = new Zone("UTC");

  private readonly format: Intl.DateTimeFormat | undefined;
  private readonly offsets = new Map<number, number>();

  constructor(readonly name?: string) {
    // Intl takes some 20 ms to start, which most runs can save.
    if (name === undefined || name === "UTC") return;
    try {
      this.format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
    } catch {
      throw new UsageError(`${JSON.stringify(name)} is not a time zone. Use a name such as Europe/Paris or UTC.`);
    }
  }

  /** A wall time that occurs twice is the earlier one. One that a change of offset skips moves forward. */
  fromWall(wall: number): number {
    const [before, after] = [wall - this.offsetAt(wall - DAY_MS), wall - this.offsetAt(wall + DAY_MS)];
    return before === after || this.toWall(before) === wall || this.toWall(after) !== wall ? before : after;
  }

  /** `2026-11-02`. */
  day(time: number): string {
    return this.clock(time).slice(0, 10);
  }

  /** `2026-11-02 08:00`. */
  minute(time: number): string {
    return this.clock(time).slice(0, -3);
  }

  /** `2026-11-02 08:00:11`. */
  clock(time: number): string {
    return new Date(this.toWall(time)).toISOString().slice(0, 19).replace("T", " ");
  }

  private toWall(time: number): number {
    return time + this.offsetAt(time);
  }

  offsetAt(time: number): number {
    if (this.name === "UTC") return 0;
    const quarter = Math.floor(time / QUARTER_HOUR_MS);
    let offset = this.offsets.get(quarter);
    if (offset === undefined) {
      offset = this.format
        ? parseOffset(this.format.format(time).split("GMT")[1] ?? "")
        : -new Date(time).getTimezoneOffset() * MINUTE_MS;
      this.offsets.set(quarter, offset);
    }
    return offset;
  }
}

/** Milliseconds east of UTC, from `+02:00`, `-0530` or `+02`. Anything else, such as `Z`, is UTC itself. */
export function parseOffset(text: string): number {
  const [, sign, hours = "0", minutes = "0"] = /^([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}
