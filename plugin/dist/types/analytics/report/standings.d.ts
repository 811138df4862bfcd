import type { Table } from "../table/table.js";
import { type Verdict } from "./outliers.js";
export interface Standing extends Verdict {
    /** For an outlier, the signal or rule with the most trips beyond what the others' rate would give. */
    outlier_cause: string | null;
}
/** Finds the groups whose calls are stopped more often than chance explains, and what stops them. In name order. */
export declare function standings(table: Table, key: string): Promise<Map<string, Standing>>;
