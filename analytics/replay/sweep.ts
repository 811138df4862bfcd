import type { PolicyName } from "../../hook/checks/definitions.ts";
import { policyNamed } from "../../hook/checks/definitions.ts";
import { decimal } from "../../hook/checks/signals.ts";
import { sumOf } from "../report/counts.ts";
import type { Figure } from "../report/survey.ts";
import type { Cohort } from "../table/walk.ts";
import { OUTCOMES_OF } from "./outcome.ts";
import { type PolicySettings, policyOf, withChanges, withFiringMoved } from "./policy-settings.ts";
import { type OnReplayed, Replayer, replayedRecords } from "./replayer.ts";

export const AUTOS = [0.75, 0.8, 0.85, 0.9, 0.95];

const SHIFTS = [-0.1, -0.05, 0, 0.05, 0.1];

/** The values through which a policy's table moves its setting. */
export function sweptValues(policy: PolicyName): number[] {
  const { setting, lowerValues = [] } = policyNamed(policy);
  return setting === "shift" ? SHIFTS : [...lowerValues, ...AUTOS];
}

/** One width for every row, so that their fragile calls can be compared. Jev's answers vary this much around 0.85. */
const FRAGILE_REACH = 0.05;

/** Scenario 0 is the logged settings. Each scenario has a count for each outcome, and one of fragile calls. */
const FRAGILE = Math.max(...Object.values(OUTCOMES_OF).map(({ names }) => names.length));
const CELLS = FRAGILE + 1;

type ValuesOf = (policy: PolicyName) => number[];

/** What the records of one group would have led to, as each policy's setting moves. */
export class Sweep {
  constructor(
    readonly cohorts: readonly (Cohort & { replayedBy: PolicyName | undefined; cells: Uint32Array })[],
    private readonly valuesOf: ValuesOf,
  ) {}

  cohortsOf(policy: PolicyName): Sweep["cohorts"] {
    return this.cohorts.filter(({ replayedBy }) => replayedBy === policy);
  }

  reproduction(policy: PolicyName): { judged: number; reproduced: number } {
    const judged = sumOf(this.cohortsOf(policy), ({ count }) => count);
    return { judged, reproduced: judged - this.at(policy).changed };
  }

  /** With no value, under the settings that each record ran with. */
  at(policy: PolicyName, value = Number.NaN): { outcomes: Record<string, number>; changed: number; fragile: number } {
    const own = this.cohortsOf(policy);
    const start = (1 + this.valuesOf(policy).indexOf(value)) * CELLS;
    const total = (cell: (cohort: Cohort) => number): number => sumOf(own, (one) => one.cells[start + cell(one)] ?? 0);
    const outcomes = OUTCOMES_OF[policy];
    return {
      outcomes: Object.fromEntries(outcomes.names.map((name, code) => [name, total(() => code)])),
      changed: sumOf(own, ({ count }) => count) - total(({ decision }) => outcomes.code(decision)),
      fragile: total(() => FRAGILE),
    };
  }
}

/** Replays every judged record at each value of its policy's setting. The gate's are `AUTOS` and `moreAutos`. */
export function sweep(moreAutos: readonly number[]): Figure<Sweep> {
  const around = [...new Set([...AUTOS, ...moreAutos])].map((auto) => [
    auto,
    decimal(auto - FRAGILE_REACH),
    decimal(auto + FRAGILE_REACH),
  ]);
  const gateAutos = [...new Set(around.flat())].sort((left, right) => left - right);
  const neighbours = around.map((autos) => autos.map((auto) => 1 + gateAutos.indexOf(auto)) as Neighbours);
  const valuesOf: ValuesOf = (policy) => (policy === "gate" ? gateAutos : sweptValues(policy));
  return async (survey) => {
    const replayer = new Replayer((policy, logged) => [
      logged,
      ...valuesOf(policy).map((value) => withSetting(logged, policy, value)),
    ]);
    const of = await survey.walk(replayedRecords(survey.table), (cohort) => {
      const replayedBy = policyOf(cohort);
      const cells = new Uint32Array(replayedBy ? (1 + valuesOf(replayedBy).length) * CELLS : 0);
      const visit = replayer.visitorFor(cohort, (policy) =>
        counter(policy, cells, policy === "gate" ? neighbours : []),
      );
      return { replayedBy, cells, visit };
    });
    return (group) => new Sweep(of(group), valuesOf);
  };
}

function withSetting(logged: PolicySettings, policy: PolicyName, value: number): PolicySettings {
  const { setting } = policyNamed(policy);
  return setting === "shift"
    ? withFiringMoved(policy, logged, (threshold) => threshold + value)
    : withChanges(logged, { bars: { [setting]: value } });
}

/** For an `auto` that gets a row: its scenario, and those of the values `FRAGILE_REACH` below and above. */
type Neighbours = [number, number, number];

function counter(policy: PolicyName, cells: Uint32Array, neighbours: Neighbours[]): OnReplayed {
  const policyOutcomes = OUTCOMES_OF[policy];
  const outcomes = new Uint8Array(cells.length / CELLS);
  return (_, decisions, beforeLimiter) => {
    let outcome = 0;
    for (let scenario = 0; scenario < outcomes.length; scenario++) {
      const verdict = beforeLimiter[scenario];
      // Neighbouring scenarios mostly agree.
      if (scenario === 0 || verdict !== beforeLimiter[scenario - 1]) outcome = policyOutcomes.code(verdict);
      outcomes[scenario] = outcome;
      const sent = decisions[scenario] === verdict ? outcome : policyOutcomes.code(decisions[scenario]);
      (cells[scenario * CELLS + sent] as number)++;
    }
    for (const around of neighbours) {
      const here = outcomes[around[0]];
      if (here !== outcomes[around[1]] || here !== outcomes[around[2]])
        (cells[around[0] * CELLS + FRAGILE] as number)++;
    }
  };
}
