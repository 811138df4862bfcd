import { type ListedCall } from "./listed-calls.js";
/** Why a check stepped in, or under observe mode would have. */
export interface Cause {
    check: string;
    decision: string;
    rule: string | null;
    signal: string | null;
    observed: boolean;
}
/** Places in `days`, `sources` and `causes`. A day or source of null stands for all of them. */
export type Cell = [day: number | null, source: number | null, cause: number, count: number];
/** Every intervention, counted by day, source and cause. */
export interface Firings {
    /** In order. The records with no time are the day "". */
    days: string[];
    sources: string[];
    causes: Cause[];
    /** Whether a cell has both a day and a source. If not, each intervention is in one cell of either kind. */
    crossed: boolean;
    cells: Cell[];
    /** Private text, newest first: null unless the report was asked to hold it. */
    listed: (ListedCall & {
        cell: Cell;
    })[] | null;
}
