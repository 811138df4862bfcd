import { OUTCOMES_OF } from "../replay/outcome.ts";
import { policyOf, withChanges } from "../replay/policy-settings.ts";
import { Replayer, replayedRecords } from "../replay/replayer.ts";
import type { Table } from "../table/table.ts";
import { walk } from "../table/walk.ts";
import { type ListedCall, listedCalls } from "./listed-calls.ts";

interface Outcomes {
  logged: string;
  /** The outcome from each `auto` on, up to the next one here. */
  steps: [auto: number, outcome: string][];
}

/** A call that the gate would have treated otherwise at some `auto`. */
export interface ChangedCall extends ListedCall, Outcomes {}

/** @internal For each of the rising `autos`, at least the `most` latest calls that it changes. Newest first. */
export async function changedCalls(table: Table, autos: readonly number[], most: number): Promise<ChangedCall[]> {
  const { gate } = OUTCOMES_OF;
  const found: { position: number; time: number; logged: number; replayed: Uint8Array }[] = [];
  const replayer = new Replayer((_, logged) => autos.map((auto) => withChanges(logged, { bars: { auto } })));
  await walk(table, { where: await replayedRecords(table) }, (cohort) => {
    if ((policyOf(cohort) ?? "gate") !== "gate") return undefined;
    const logged = gate.code(cohort.decision);
    return replayer.visitorFor(cohort, () => ({ position, time }, decisions) => {
      if (decisions.every((decision) => gate.code(decision) === logged)) return;
      const replayed = Uint8Array.from(decisions, (decision) => gate.code(decision));
      found.push({ position, time: Number.isNaN(time) ? -Number.MAX_VALUE : time, logged, replayed });
    });
  });
  found.sort((left, right) => right.time - left.time || right.position - left.position);
  const latest = autos.flatMap((_, place) =>
    found.filter(({ logged, replayed }) => replayed[place] !== logged).slice(0, most),
  );
  const nameOf = (code: number | undefined): string => gate.names[code as number] as string;
  const outcomes = latest.map(({ position, logged, replayed }): [number, Outcomes] => {
    const steps = autos.flatMap((auto, place): Outcomes["steps"] =>
      replayed[place] === replayed[place - 1] ? [] : [[auto, nameOf(replayed[place])]],
    );
    return [position, { logged: nameOf(logged), steps }];
  });
  return listedCalls(table, new Map(outcomes));
}
