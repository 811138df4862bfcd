import { FIELD_LIST } from "../../hook/log/fields.ts";
import { quoteName } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { type Cohort, type Visit, walk } from "../table/walk.ts";

/** A value for one group, or with no group for all the counted records. */
export type ByGroup<Value> = (group?: string) => Value;

/** Something to find out about `decisions`, whatever the group key. figure.ts has the usual ones. */
export type Figure<Value> = (survey: Survey) => Promise<ByGroup<Value>>;

const COLUMNS = [...FIELD_LIST.map(([name]) => name), "scored"];

/** Takes figures over the counted records, for all of them and for each value of a key. */
export class Survey {
  private readonly amounts: string[] = [];
  private readonly sums: string[] = [];
  private pendingSums: Promise<ByGroup<Record<string, unknown>>> | undefined;
  private readonly taken = new Map<Figure<unknown>, Promise<ByGroup<unknown>>>();

  /** `key` is SQL for a record's group, such as `origin`. The records for which it is NULL are the group "". */
  constructor(
    readonly table: Table,
    readonly key = "NULL",
  ) {}

  /** A figure that several others rest on is taken once. */
  take<Value>(figure: Figure<Value>): Promise<ByGroup<Value>> {
    if (!this.taken.has(figure)) this.taken.set(figure, figure(this));
    return this.taken.get(figure) as Promise<ByGroup<Value>>;
  }

  /** The groups that have counted records, in the order of their names. */
  async groups(): Promise<string[]> {
    const of = await this.addUp<string[]>("1", () => "list(DISTINCT coalesce(group_key::VARCHAR, ''))");
    return (of() ?? []).sort();
  }

  /** Any SQL aggregates, over a query that has the key as `group_key`. A group with no rows has no values. */
  async aggregate<Row>(
    aggregates: string,
    from = `SELECT *, ${this.key} AS group_key FROM decisions`,
  ): Promise<ByGroup<Partial<Row>>> {
    const rows = await this.table.database.rows<Row & { group_name?: string | null }>(
      this.key === "NULL"
        ? `SELECT ${aggregates} FROM (${from})`
        : `SELECT if(grouping(group_key), NULL, coalesce(group_key::VARCHAR, '')) AS group_name, ${aggregates}
           FROM (${from}) GROUP BY ROLLUP (group_key)`,
    );
    const byGroup = new Map(rows.map((row) => [row.group_name ?? undefined, row]));
    return (group) => byGroup.get(group) ?? {};
  }

  /**
   * An aggregate of the sums of `amount`. Dozens of conditions are slow to test on every record, so all that are asked
   * for together share one query, which first adds up the records that are alike in the columns that they read.
   */
  async addUp<Value>(amount: string, aggregate: (sum: string) => string): Promise<ByGroup<Value | undefined>> {
    if (!this.amounts.includes(amount)) this.amounts.push(amount);
    const name = `sum_${this.sums.length}`;
    this.sums.push(`${aggregate(`amount_${this.amounts.indexOf(amount)}`)} AS ${name}`);
    this.pendingSums ??= Promise.resolve().then(() => this.querySums());
    const rows = await this.pendingSums;
    return (group) => (rows(group)[name] ?? undefined) as Value | undefined;
  }

  /** @internal For what only the hook's policies can tell. `start` makes each cohort's own tally, and the visit that fills it. */
  async walk<Tally extends { visit?: Visit }>(
    where: string,
    start: (cohort: Cohort) => Tally,
  ): Promise<ByGroup<(Cohort & Tally)[]>> {
    const byGroup = new Map<string | undefined, (Cohort & Tally)[]>();
    await walk(this.table, { where, key: this.key }, (cohort) => {
      const tally = Object.assign(cohort, start(cohort));
      for (const group of cohort.count > 0 ? [undefined, cohort.group] : []) {
        if (!byGroup.has(group)) byGroup.set(group, []);
        byGroup.get(group)?.push(tally);
      }
      return tally.visit;
    });
    return (group) => byGroup.get(group) ?? [];
  }

  private querySums(): Promise<ByGroup<Record<string, unknown>>> {
    const aggregates = this.sums.splice(0).join(", ");
    const amounts = this.amounts.splice(0).map((amount, place) => `sum(${amount}) AS amount_${place}`);
    this.pendingSums = undefined;
    const words = new Set(aggregates.match(/\w+/g));
    const columns = COLUMNS.filter((name) => words.has(name)).map(quoteName);
    return this.aggregate(
      aggregates,
      `SELECT ${[`${this.key} AS group_key`, ...columns, ...amounts].join(", ")} FROM decisions GROUP BY ALL`,
    );
  }
}
