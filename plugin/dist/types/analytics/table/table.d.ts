import type { Period } from "../time/period.js";
import { type Zone } from "../time/zone.js";
import type { Database } from "./database.js";
/**
 * Loaded logs, as two views. `decisions` holds the counted records, and `records` also those that the filters leave
 * out, for the figures that follow a whole session. Both have a column for each field of hook/log/fields.ts, and:
 *
 * - `position`, the record's place in the input;
 * - `scored`, whether it holds one of its check's signals;
 * - `has_digest_id`, whether its line had no id.
 */
export declare class Table {
    readonly database: Database;
    readonly zone: Zone;
    period: Period;
    /** Whether any id was keyed by `redact`. */
    hasKeyedIds: boolean;
    private others;
    private span;
    constructor(database: Database, zone: Zone, period?: Period);
    private get conditions();
    /** SQL that is true for the `records` that are in `decisions`, and never NULL. */
    get counted(): string;
    get isFiltered(): boolean;
    /**
     * SQL that is true for all the `records` of the sessions that have a counted one, and false for those of other times.
     * A figure that follows whole sessions then reads only the files around its period.
     */
    aroundCounted(): Promise<string>;
    private findSpan;
    /** Leaves in `decisions` only the records that also meet these conditions. */
    narrow(...conditions: string[]): Promise<void>;
    /** Runs `job` with `decisions` moved to another period, and narrowed further. No other query may run meanwhile. */
    during<Result>(period: Period, conditions: string[], job: () => Promise<Result>): Promise<Result>;
    /** Writes a query's rows to a file in the order of the input, and gives their number. `from` must have `position`. */
    copyInInputOrder(columns: string, path: string, options: string, from?: string): Promise<number>;
    hasSeveralSources(): Promise<boolean>;
    /** SQL for a record's date in the zone. It rests on `Zone`, so that it agrees with `--since` and every clock shown. */
    localDate(): Promise<string>;
    close(): Promise<void>;
}
