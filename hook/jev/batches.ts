// Asking about many items: they are cut into batches, and each batch is one request that names its items by place.

/** Consecutive runs of items, each within both limits. An item that is too large alone gets a run of its own. */
export function batchesOf<Item extends object>(
  items: readonly (Item & { tokens?: number })[],
  most: number,
  mostTokens = Infinity,
): Item[][] {
  const batches: Item[][] = [];
  let used = 0;
  for (const item of items) {
    const { tokens = 0 } = item;
    const last = batches.at(-1);
    used += tokens;
    if (last && last.length < most && used <= mostTokens) last.push(item);
    else {
      batches.push([item]);
      used = tokens;
    }
  }
  return batches;
}

/**
 * The name under which Jev sees a list's item. The caller's ids stay here: they may be private, and ids such as "2"
 * and "1" would change places as an object's keys.
 */
export const labelOf = (index: number, noun = "item"): string => `${noun}_${index + 1}`;

export function byLabel<Item, Value>(
  items: readonly Item[],
  describe: (item: Item, label: string) => Value,
  noun?: string,
): Record<string, Value> {
  return Object.fromEntries(items.map((item, index) => [labelOf(index, noun), describe(item, labelOf(index, noun))]));
}
