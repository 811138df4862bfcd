export declare const MINUTE_MS = 60000;
export declare const DAY_MS: number;
/** Every zone's offset, and every change of it, falls on a quarter of an hour. */
export declare const QUARTER_HOUR_MS: number;
/** A time zone by its IANA name, or this machine's own. A "wall" time is a clock reading, counted as if it were UTC. */
export declare class Zone {
    readonly name?: string | undefined;
    static readonly UTC: Zone;
    private readonly format;
    private readonly offsets;
    constructor(name?: string | undefined);
    /** A wall time that occurs twice is the earlier one. One that a change of offset skips moves forward. */
    fromWall(wall: number): number;
    /** `2026-11-02`. */
    day(time: number): string;
    /** `2026-11-02 08:00`. */
    minute(time: number): string;
    /** `2026-11-02 08:00:11`. */
    clock(time: number): string;
    private toWall;
    offsetAt(time: number): number;
}
/** Milliseconds east of UTC, from `+02:00`, `-0530` or `+02`. Anything else, such as `Z`, is UTC itself. */
export declare function parseOffset(text: string): number;
