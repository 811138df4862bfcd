import type { Signals } from "../../hook/checks/signals.ts";
import { groupBy } from "../../hook/group-by.ts";
import { gateSignals } from "../table/read-records.ts";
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

/** The same for a name that only the gate's policy can give, from a call's signals. It suits few records. */
export function countsByPolicy(where: string, name: (signals: Signals) => string | undefined): Figure<Counts> {
  return async (survey) => {
    const calls = await gateSignals(survey.table, where, `coalesce((${survey.key})::VARCHAR, '')`);
    const named = calls.map(([group, signals]) => ({ group, pair: [name(signals), 1] as const }));
    const byGroup = groupBy(named, ({ group }) => group);
    return (group) => countsOf((group === undefined ? named : (byGroup.get(group) ?? [])).map(({ pair }) => pair));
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
