import type { Signals } from "../../hook/checks/signals.js";
import { type FieldName, type FieldValues } from "../../hook/log/fields.js";
import type { Table } from "./table.js";
/** A record as read back. Other tools' logs have checks and decisions of their own, and may have no time. */
export interface StoredRecord extends Omit<FieldValues, "check" | "decision"> {
    id: string;
    check?: string;
    decision?: string;
    origin: string;
    position: number;
}
export declare const NEWEST_FIRST = "ts DESC NULLS LAST, seq DESC NULLS LAST, position DESC";
/** SQL that is true for the records at these positions. */
export declare function isAt(positions: readonly number[]): string;
/** A query for the position and time of the latest counted records that meet a condition. */
export declare const latestPositions: (where: string, count: number) => string;
/** The latest counted records that meet a condition, newest first. */
export declare function latestRecords(table: Table, where: string, count: number, fields?: FieldName[]): Promise<StoredRecord[]>;
/** The counted records that meet a condition, newest first. Many are quicker to read with only the `fields` in use. */
export declare function recordsWhere({ database }: Table, where: string, fields?: ("affirmation" | "backtest" | "channel" | "check" | "cwd" | "decision" | "emitted" | "error" | "error_kind" | "event" | "fingerprint" | "firm" | "id" | "imported_from" | "input_tokens" | "latency_ms" | "marker_check" | "matched" | "memo" | "model" | "observed" | "origin" | "other_signals" | "policy" | "prefilter" | "project" | "questions" | "reasons" | "release" | "replayed" | "request" | "requests" | "rule" | "seq" | "session_id" | "signals" | "source" | "subagent" | "subject" | "suppressed" | "thresholds" | "tokens_admitted" | "tokens_offered" | "tool_name" | "tool_use_id" | "trip_id" | "ts" | "uncounted")[]): Promise<StoredRecord[]>;
/** The signals of the counted calls that meet a condition, each with its `key`, which is SQL. */
export declare function gateSignals<Key = string>({ database }: Table, where: string, key: string): Promise<[Key, Signals][]>;
/** `settings` is a record's `settings_hash` as text, and `position` its place. */
export interface WithSettings extends Pick<StoredRecord, "policy" | "thresholds" | "position"> {
    settings: string;
}
/** The rows of a query that gives `settings` and `position`, with those settings. They are slow to read for every record. */
export declare function groupsWithSettings<Row>({ database }: Table, query: string): Promise<(Row & WithSettings)[]>;
