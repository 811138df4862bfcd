import type { Profile } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
import type { Counts, Share } from "./counts.ts";

/** The counted records of one profile. A section is a function of these, for all sources or for one. */
export interface Tally extends Profile {
  count: number;
  inputTokens: number;
  tokensOffered: number;
  tokensAdmitted: number;
  first: number | null;
  last: number | null;
}

const SUMS = ["count", "inputTokens", "tokensOffered", "tokensAdmitted"] as const;

export async function tallyProfiles(store: LogStore): Promise<Tally[]> {
  const sum = (column: string): string => `sum(if(isnan(${column}), 0, ${column}))`;
  const rows = await store.database.rows<Omit<Tally, keyof Profile> & { profile: number }>(`
    SELECT profile, count(*)::DOUBLE AS count, ${sum("input_tokens")} AS inputTokens,
           ${sum("tokens_offered")} AS tokensOffered, ${sum("tokens_admitted")} AS tokensAdmitted,
           min(nullif(ts, 'NaN'::DOUBLE)) AS first, max(nullif(ts, 'NaN'::DOUBLE)) AS last
    FROM entries WHERE ${store.counted} GROUP BY profile`);
  // A spread would give each tally a hidden class of its own, and make every section several times slower.
  return rows.map(({ profile, ...sums }) => Object.assign({}, store.profiles[profile] as Profile, sums));
}

/** For figures of all sources together. Two hundred sources have some 70,000 profiles, but only 700 kinds. */
export function mergeByKind(tallies: readonly Tally[]): Tally[] {
  const merged = new Map<number, Tally>();
  for (const tally of tallies) {
    const sum = merged.get(tally.kindCode);
    if (!sum) {
      merged.set(tally.kindCode, Object.assign({}, tally, { code: tally.kindCode }));
      continue;
    }
    for (const name of SUMS) sum[name] += tally[name];
    if (tally.first !== null) sum.first = Math.min(sum.first ?? tally.first, tally.first);
    if (tally.last !== null) sum.last = Math.max(sum.last ?? tally.last, tally.last);
  }
  return [...merged.values()];
}

export function sumOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

export function countOf(tallies: readonly Tally[], test: (tally: Tally) => unknown = () => true): number {
  return sumOf(tallies, (tally) => (test(tally) ? tally.count : 0));
}

/** Items for which `name` gives nothing are left out. Ties go by name, so the order of the input never shows. */
export function countsBy<Item extends { count: number }>(
  items: readonly Item[],
  name: (item: Item) => string | undefined | false,
): Counts {
  const counts = new Map<string, number>();
  for (const item of items) {
    const key = name(item);
    if (key && item.count > 0) counts.set(key, (counts.get(key) ?? 0) + item.count);
  }
  return Object.fromEntries([...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1)));
}

export function share(count: number, of: number): Share {
  return { count, of, rate: of > 0 ? count / of : null };
}

/** A test for records of one check that have any of these decisions. */
export function decided(check: string, ...decisions: string[]): (record: Profile) => boolean {
  return (record) => record.check === check && decisions.includes(record.decision ?? "");
}
