import type { Signals } from "../../hook/checks/signals.ts";
import type { Ruling } from "../table/walk.ts";
import { type Counts, countsOf, type Share, shareOf, sumOf } from "./counts.ts";
import type { Figure } from "./survey.ts";

// The parts that sections build their figures from. Each `where`, `name` and `amount` is SQL over `decisions`.

export function sum(amount: string, where = "true"): Figure<number> {
  return derived(
    (survey) => survey.addUp({ amount, where, name: "NULL" }),
    (parts) => sumOf(parts, (part) => part.amount),
  );
}

export function count(where: string): Figure<number> {
  return sum("1", where);
}

/** The number of records of each name, or the sum of their `amount`. */
export function countsBy(name: string, where = "true", amount = "1"): Figure<Counts> {
  return derived(
    (survey) => survey.addUp({ amount, where, name }),
    (parts) => countsOf(parts.map((part) => [part.name, part.amount])),
  );
}

/** The same for a name that only the hook's policies can give, from a record's signals. It suits few records. */
export function countsByPolicy(
  where: string,
  name: (signals: Signals, ruling: Ruling) => string | undefined,
): Figure<Counts> {
  return async (survey) => {
    const of = await survey.walk(`${where} AND ${survey.table.counted}`, (ruling) => {
      const names: [string | undefined, number][] = [];
      return { names, visit: (_: unknown, signals: Signals) => names.push([name(signals, ruling), 1]) };
    });
    return (group) => countsOf(of(group).flatMap(({ names }) => names));
  };
}

/** The records that meet `part`, of those that meet `whole`. */
export function share(part: string, whole: string): Figure<Share> {
  return derived(figures({ part: count(part), whole: count(whole) }), (counts) => shareOf(counts.part, counts.whole));
}

/** An object of figures, as one figure. */
export function figures<Values>(parts: { [Name in keyof Values]: Figure<Values[Name]> }): Figure<Values> {
  return async (survey) => {
    const taken = await Promise.all(
      Object.entries<Figure<unknown>>(parts).map(async ([name, part]) => ({ name, of: await survey.take(part) })),
    );
    return (group) => Object.fromEntries(taken.map(({ name, of }) => [name, of(group)])) as Values;
  };
}

export function derived<From, Value>(figure: Figure<From>, change: (value: From) => Value): Figure<Value> {
  return async (survey) => {
    const of = await survey.take(figure);
    return (group) => change(of(group));
  };
}

/** Two sets of counts, such as stops by rule and stops by signal, as one. */
export function countsTogether(first: Figure<Counts>, second: Figure<Counts>): Figure<Counts> {
  return derived(figures({ first, second }), (both) => countsOf(Object.values(both).flatMap(Object.entries)));
}
