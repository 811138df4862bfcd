import type { Signals } from "../../hook/checks/signals.js";
import { type StoredRecord } from "./read-records.js";
import type { Table } from "./table.js";
/** What a policy reads of a record besides its signals, and what became of it. Few records differ in these. */
export interface Ruling extends Pick<StoredRecord, "check" | "decision" | "imported_from" | "policy" | "thresholds"> {
    scored: boolean;
}
/** The walked records of one group that share a ruling. */
export interface Cohort extends Ruling {
    group: string;
    /** How many of them are in `decisions`. */
    count: number;
    /** Their `settings_hash`. */
    settings: string;
}
export interface WalkOptions {
    /** SQL that picks among `records`. Filtered ones come too, because session state needs them. */
    where: string;
    /** SQL for a record's group. */
    key?: string;
    /** Gives SQL for those of them that need a visit. The others only count towards their cohort. */
    visited?: (cohorts: readonly Cohort[]) => string;
}
/** Points at the current record: keep its values, never the cursor. An absent number is NaN. */
export declare class Cursor {
    columns: Float64Array[];
    row: number;
    get counted(): boolean;
    /** Equal for the records of one session. A record with no session is a session of its own. */
    get session(): number;
    get time(): number;
    get position(): number;
    get fingerprint(): number;
    cell(column: number): number;
}
export type Visit = (cursor: Cursor, signals: Signals) => void;
/**
 * Brings records into JavaScript, session by session and in order, so that the hook's own policies can decide them.
 * `visitorFor` is asked once for each cohort, and may pass it over.
 */
export declare function walk(table: Table, { where, key, visited }: WalkOptions, visitorFor: (cohort: Cohort) => Visit | undefined): Promise<void>;
