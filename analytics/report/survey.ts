import { FIELD_LIST } from "../../hook/log/fields.ts";
import { quoteName } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { type Cohort, type Visit, type WalkOptions, walk } from "../table/walk.ts";

/** A value for one group, or with no group for all the counted records. */
export type ByGroup<Value> = (group?: string) => Value;

/** Something to find out about `decisions`, whatever the group key. figure.ts has the usual ones. */
export type Figure<Value> = (survey: Survey) => Promise<ByGroup<Value>>;

/** The sum of `amount` over the records that meet `where`, for each `name`. All three are SQL over `decisions`. */
interface Sum {
  amount: string;
  where: string;
  name: string;
}

/** A sum, in parts. A name may come in several. */
interface Part {
  name: string | null;
  amount: number;
}

const COLUMNS = [...FIELD_LIST.map(([name]) => name), "scored"];

/** Takes figures over the counted records, for all of them and for each value of a key. */
export class Survey {
  private readonly sums: Sum[] = [];
  private pendingSums: Promise<ByGroup<{ parts?: (Part & { place: number })[] }>> | undefined;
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
    const of = await this.addUp({ amount: "1", where: "true", name: "group_key" });
    return [...new Set(of().map(({ name }) => name ?? ""))].sort();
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
   * Dozens of conditions are slow to test on every record, so all the sums that are asked for together share one query,
   * which first adds up the records that are alike in the columns that they read.
   */
  async addUp(sum: Sum): Promise<ByGroup<Part[]>> {
    const own = this.sums.push(sum) - 1;
    this.pendingSums ??= Promise.resolve().then(() => this.querySums());
    const of = await this.pendingSums;
    return (group) => of(group).parts?.filter(({ place }) => place === own) ?? [];
  }

  /** @internal For what only the hook's policies can tell. `start` makes each cohort's own tally, and the visit that fills it. */
  async walk<Tally extends { visit?: Visit }>(
    options: Omit<WalkOptions, "key">,
    start: (cohort: Cohort) => Tally,
  ): Promise<ByGroup<(Cohort & Tally)[]>> {
    const byGroup = new Map<string | undefined, (Cohort & Tally)[]>();
    await walk(this.table, { ...options, key: this.key }, (cohort) => {
      const tally = Object.assign(cohort, start(cohort));
      for (const group of cohort.count > 0 ? [undefined, cohort.group] : []) {
        if (!byGroup.has(group)) byGroup.set(group, []);
        byGroup.get(group)?.push(tally);
      }
      return tally.visit;
    });
    return (group) => byGroup.get(group) ?? [];
  }

  /** Each sum gets rows of its own. As columns, each would be an aggregate, and those are slow to set up. */
  private querySums(): NonNullable<Survey["pendingSums"]> {
    const sums = this.sums.splice(0);
    this.pendingSums = undefined;
    const amounts = [...new Set(sums.map(({ amount }) => amount))];
    const parts = `
      unnest(range(${sums.length})) AS place, unnest([${sums.map(({ name }) => `(${name})::VARCHAR`).join(", ")}]) AS name,
      unnest([${sums.map(({ amount, where }) => `CASE WHEN ${where} THEN amount_${amounts.indexOf(amount)} END`).join(", ")}]) AS amount`;
    const words = new Set(parts.replace(/'[^']*'/g, "").match(/\w+/g));
    const alike = [
      `${this.key} AS group_key`,
      ...COLUMNS.filter((name) => words.has(name)).map(quoteName),
      ...amounts.map((amount, place) => `sum(${amount})::DOUBLE AS amount_${place}`),
    ];
    return this.aggregate(
      "list({place: place, name: name, amount: amount}) AS parts",
      `SELECT group_key, place, name, sum(amount) AS amount
       FROM (SELECT group_key, ${parts} FROM (SELECT ${alike.join(", ")} FROM decisions GROUP BY ALL))
       WHERE amount IS NOT NULL GROUP BY ALL`,
    );
  }
}
