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
export const isTelling = (count: number, of: number): boolean => count >= 100 || count >= Math.max(10, of / 100);

export function sumOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

/** Adds up the counts of each name, leaving out those with none. Ties go by name, so the input's order never shows. */
export function countsOf(pairs: Pairs): Counts {
  return Object.fromEntries(ranked(pairs));
}

/** The name with the highest count. It need not be the first of `countsOf`, since an object puts a key such as "1" first. */
export const commonest = (pairs: Pairs): string | undefined => ranked(pairs)[0]?.[0];

type Pairs = Iterable<readonly [name: string | null | undefined, count: number]>;

function ranked(pairs: Pairs): [string, number][] {
  const counts = new Map<string, number>();
  for (const [name, count] of pairs) if (name && count > 0) counts.set(name, (counts.get(name) ?? 0) + count);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1));
}

/** A log may hold a name such as "constructor". */
export const countOf = (counts: Counts, name: string): number =>
  Object.hasOwn(counts, name) ? (counts[name] as number) : 0;

export function shareOf(count: number, of: number): Share {
  return { count, of, rate: of > 0 ? count / of : null };
}

/** Adds what the names leave of `total`, so that a list adds up to it. */
export function withUnnamed(counts: Counts, total: number): Counts {
  const unnamed = total - sumOf(Object.values(counts), (count) => count);
  return unnamed > 0 ? { ...counts, "not logged": unnamed } : counts;
}
