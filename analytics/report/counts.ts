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
