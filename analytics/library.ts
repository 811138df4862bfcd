import type { Table } from "apache-arrow";
import { UsageError } from "./errors.ts";
import type { Input } from "./load/input.ts";
import { type Grouping, groupingsOf } from "./report/groups.ts";
import type { Report } from "./report/report.ts";

// The public types stand here, apart from the inner ones, so that users' builds never reach DuckDB's declarations.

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
export async function loadLogs(paths: string | readonly string[] = [], options: LoadOptions = {}): Promise<LoadedLogs> {
  const ingest = await import("./load/load-logs.ts");
  const logs = await ingest.loadLogs([paths].flat(), { ...options, withText: !options.reportOnly });
  let latest: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  // A second query on the one connection would cut short a result that is still being read.
  const inTurn = <Result>(job: () => Promise<Result>): Promise<Result> => {
    if (closing) return Promise.reject(new UsageError("These logs are closed. Call loadLogs again."));
    const result = latest.then(job);
    latest = result.catch(() => {});
    return result;
  };
  return {
    input: logs.input,
    report: (wanted = {}) =>
      inTurn(async () =>
        (await import("./report/build-report.ts")).buildReport(logs, {
          ...wanted,
          by: groupingsOf(wanted),
          onWarning: options.onWarning,
        }),
      ),
    toArrow: () =>
      inTurn(async () => {
        if (options.reportOnly) throw new UsageError("toArrow needs the whole records. Load without reportOnly.");
        return (await import("./table/arrow-batches.ts")).arrowTable(logs.table);
      }),
    close: () => (closing ??= inTurn(async () => logs.table.close())),
  };
}
