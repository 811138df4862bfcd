import type { Table } from "apache-arrow";
import type { Input } from "./load/input.js";
import { type Grouping } from "./report/groups.js";
import type { Report } from "./report/report.js";
export interface LoadOptions {
    /** A date, a time, or an age such as `7d`. */
    since?: string;
    /** As `since`. A date includes its whole day. */
    until?: string;
    /** The zone of dates, and of times that name none. This machine's by default. */
    tz?: string;
    source?: readonly string[];
    project?: readonly string[];
    model?: readonly string[];
    /** Load only what `report` needs, which is quicker. `toArrow` then refuses. */
    reportOnly?: boolean;
    /** Hears of what is no error, such as a filter that matches nothing. Damaged lines are in `input`. */
    onWarning?: (message: string) => void;
}
export interface ReportOptions {
    /** Add `by_source`, `by_project`, `by_week` or `by_model`. */
    by?: readonly Grouping[];
    /** Short for `by: ["source"]`. */
    bySource?: boolean;
    /** Add `previous` and `changes`. The logs must have been loaded with `since`. */
    compare?: boolean;
    /** Let the report hold private text: the latest re-issued commands and their reasons. */
    withText?: boolean;
    /** Labels files. With none, `labels.jsonl` beside each log. */
    labels?: readonly string[];
}
export interface LoadedLogs {
    /** The files, and how many of their lines were counted, duplicates, filtered or damaged. */
    readonly input: Input;
    /** The object that `jev-report --json` prints. */
    report(options?: ReportOptions): Promise<Report>;
    /** The `decisions` table, private text included. It stays valid after `close`. */
    toArrow(): Promise<Table>;
    /** Frees the database, once earlier calls have ended. */
    close(): Promise<void>;
}
/** Reads files, folders or patterns in any format that `jev-report` reads. With none, this machine's logs. */
export declare function loadLogs(paths?: string | readonly string[], options?: LoadOptions): Promise<LoadedLogs>;
