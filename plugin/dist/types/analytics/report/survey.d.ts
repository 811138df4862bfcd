import type { Table } from "../table/table.js";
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
/** Takes figures over the counted records, for all of them and for each value of a key. */
export declare class Survey {
    readonly table: Table;
    readonly key: string;
    private readonly sums;
    private pendingSums;
    private readonly taken;
    /** `key` is SQL for a record's group, such as `origin`. The records for which it is NULL are the group "". */
    constructor(table: Table, key?: string);
    /** A figure that several others rest on is taken once. */
    take<Value>(figure: Figure<Value>): Promise<ByGroup<Value>>;
    /** The groups that have counted records, in the order of their names. */
    groups(): Promise<string[]>;
    /** Any SQL aggregates, over a query that has the key as `group_key`. A group with no rows has no values. */
    aggregate<Row>(aggregates: string, from?: string): Promise<ByGroup<Partial<Row>>>;
    /**
     * Dozens of conditions are slow to test on every record, so all the sums that are asked for together share one query,
     * which first adds up the records that are alike in the columns that they read.
     */
    addUp(sum: Sum): Promise<ByGroup<Part[]>>;
    /** Each sum gets rows of its own. As columns, each would be an aggregate, and those are slow to set up. */
    private querySums;
}
export {};
