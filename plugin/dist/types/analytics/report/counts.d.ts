/** How often each name occurred, most frequent first. Zeros are left out. */
export type Counts = Record<string, number>;
/** A count beside its own denominator. `rate` is null when `of` is 0. */
export interface Share {
    count: number;
    of: number;
    rate: number | null;
}
/** A proportion with its 95% interval. */
export interface Estimate {
    value: number;
    low: number;
    high: number;
}
/** Whether so many cases earn a chart or a table in a brief report. Among thousands, a few dozen are only the tail. */
export declare const isTelling: (count: number, of: number) => boolean;
export declare function sumOf<Item>(items: readonly Item[], value: (item: Item) => number): number;
/** Adds up the counts of each name, leaving out those with none. Ties go by name, so the input's order never shows. */
export declare function countsOf(pairs: Pairs): Counts;
/** The name with the highest count. It need not be the first of `countsOf`, since an object puts a key such as "1" first. */
export declare const commonest: (pairs: Pairs) => string | undefined;
type Pairs = Iterable<readonly [name: string | null | undefined, count: number]>;
/** A log may hold a name such as "constructor". */
export declare const countOf: (counts: Counts, name: string) => number;
export declare function shareOf(count: number, of: number): Share;
/** Adds what the names leave of `total`, so that a list adds up to it. */
export declare function withUnnamed(counts: Counts, total: number): Counts;
export {};
