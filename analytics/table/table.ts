import type { Period } from "../time/period.ts";
import { QUARTER_HOUR_MS, type Zone } from "../time/zone.ts";
import type { Database } from "./database.ts";
import { momentAt, TIME_MS } from "./sql-text.ts";

/**
 * Loaded logs, as two views. `decisions` holds the counted records, and `records` also those that the filters leave
 * out, for the figures that follow a whole session. Both have a column for each field of hook/log/fields.ts, and:
 *
 * - `position`, the record's place in the input;
 * - `scored`, whether it holds one of its check's signals;
 * - `has_digest_id`, whether its line had no id.
 */
export class Table {
  /** Whether any id was keyed by `redact`. */
  hasKeyedIds = false;
  private others: string[] = [];
  private span: Promise<string> | undefined;

  constructor(
    readonly database: Database,
    readonly zone: Zone,
    public period: Period = {},
  ) {}

  private get conditions(): string[] {
    const { first, last } = this.period;
    return [
      ...(first === undefined ? [] : [`ts >= ${momentAt(first)}`]),
      ...(last === undefined ? [] : [`ts <= ${momentAt(last)}`]),
      ...this.others,
    ];
  }

  /** SQL that is true for the `records` that are in `decisions`, and never NULL. */
  get counted(): string {
    return this.isFiltered ? `coalesce(${this.conditions.join(" AND ")}, false)` : "true";
  }

  get isFiltered(): boolean {
    return this.conditions.length > 0;
  }

  /**
   * SQL that is true for all the `records` of the sessions that have a counted one, and false for those of other times.
   * A figure that follows whole sessions then reads only the files around its period.
   */
  aroundCounted(): Promise<string> {
    this.span ??= this.findSpan();
    return this.span;
  }

  private async findSpan(): Promise<string> {
    if (this.period.first === undefined && this.period.last === undefined) return "true";
    const [span] = await this.database.rows<{ first: number; last: number }>(`
      SELECT min(first) AS first, max(last) AS last FROM (
        SELECT min(${TIME_MS}) AS first, max(${TIME_MS}) AS last, count(*) = count(ts) AS is_dated FROM records
        GROUP BY session_id HAVING bool_or(${this.counted})
      ) HAVING bool_and(is_dated)`);
    // Another engine's Parquet can hold parts of a millisecond.
    return span ? `ts BETWEEN ${momentAt(span.first - 1)} AND ${momentAt(span.last + 1)}` : "true";
  }

  /** Leaves in `decisions` only the records that also meet these conditions. */
  async narrow(...conditions: string[]): Promise<void> {
    this.others.push(...conditions.map((condition) => `(${condition})`));
    this.span = undefined;
    const where = this.conditions.join(" AND ") || "true";
    await this.database.run(`CREATE OR REPLACE VIEW decisions AS FROM records WHERE ${where}`);
  }

  /** Runs `job` with `decisions` moved to another period, and narrowed further. No other query may run meanwhile. */
  async during<Result>(period: Period, conditions: string[], job: () => Promise<Result>): Promise<Result> {
    const before = { period: this.period, others: [...this.others] };
    this.period = period;
    await this.narrow(...conditions);
    try {
      return await job();
    } finally {
      Object.assign(this, before);
      await this.narrow();
    }
  }

  /** Writes a query's rows to a file in the order of the input, and gives their number. `from` must have `position`. */
  async copyInInputOrder(columns: string, path: string, options: string, from = "decisions"): Promise<number> {
    const { database } = this;
    // That is mostly their order already, and a sort is slow.
    const misplaced = await database.rows(`SELECT 1 FROM ${from} QUALIFY position < lag(position) OVER () LIMIT 1`);
    const query = `SELECT ${columns} FROM ${from} ${misplaced.length > 0 ? "ORDER BY position" : ""}`;
    // After a join, threads would otherwise write their rows as they come.
    return database.copy(query, path, `${options}, PRESERVE_ORDER true`);
  }

  async hasSeveralSources(): Promise<boolean> {
    const [several] = await this.database.values<boolean>("SELECT count(DISTINCT origin) > 1 FROM decisions");
    return several ?? false;
  }

  /** SQL for a record's date in the zone. It rests on `Zone`, so that it agrees with `--since` and every clock shown. */
  async localDate(): Promise<string> {
    const starts = await this.database.values<number>(
      `SELECT DISTINCT floor(${TIME_MS} / ${QUARTER_HOUR_MS}) * ${QUARTER_HOUR_MS} FROM records WHERE ts IS NOT NULL ORDER BY 1`,
    );
    const changes = starts
      .map((start) => ({ start, offset: this.zone.offsetAt(start) }))
      .filter(({ offset }, place, all) => offset !== all[place - 1]?.offset);
    const cases = changes.reverse().map(({ start, offset }) => `WHEN ${TIME_MS} >= ${start} THEN ${offset}`);
    return `epoch_ms(${TIME_MS} + CASE WHEN ts IS NULL THEN 0 ${cases.join(" ")} END)::DATE`;
  }

  close(): Promise<void> {
    return this.database.close();
  }
}
