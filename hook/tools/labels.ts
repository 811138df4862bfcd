/**
 * The name under which Jev sees a list's item. The caller's ids stay here: they may be private, and ids such as "2"
 * and "1" would change places as an object's keys.
 */
export const labelOf = (index: number): string => `item_${index + 1}`;

export function byLabel<T, Value>(items: readonly T[], describe: (item: T, label: string) => Value) {
  return Object.fromEntries(items.map((item, index) => [labelOf(index), describe(item, labelOf(index))]));
}
