import { type PolicyName, policyNamed } from "../../hook/checks/definitions.ts";
import { firingRanges } from "../../hook/checks/gate/policy.ts";
import { decimal } from "../../hook/checks/signals.ts";
import { thresholdNamesOf } from "../../hook/checks/thresholds.ts";
import { JUDGED, not } from "../report/conditions.ts";
import { sumOf } from "../report/counts.ts";
import type { Figure } from "../report/survey.ts";
import { signalOf } from "../table/columns.ts";
import { rowsOf } from "../table/sql-text.ts";
import type { Cohort } from "../table/walk.ts";
import { OUTCOMES_OF, SILENT } from "./outcome.ts";
import { loggedAuto, type PolicySettings, policyOf, withChanges, withFiringMoved } from "./policy-settings.ts";
import { type OnReplayed, Replayer, replayedRecords, type Scenarios } from "./replayer.ts";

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

/** The counts for the records of one group, policy and logged outcome, whatever settings they ran under. */
interface Tally {
  policy: PolicyName;
  logged: number;
  cells: Uint32Array;
  /** All that it counts. Those that no scenario can make speak are not replayed, and so are in no cell. */
  records: number;
  onReplayed: OnReplayed;
}

type Swept = Cohort & { tally?: Tally };

/** What the records of one group would have led to, as each policy's setting moves. */
export class Sweep {
  private readonly tallies: Tally[];

  constructor(
    readonly cohorts: readonly Swept[],
    private readonly valuesOf: ValuesOf,
  ) {
    this.tallies = [...new Set(cohorts.map(({ tally }) => tally))].filter((tally) => tally !== undefined);
  }

  cohortsOf(policy: PolicyName): readonly Cohort[] {
    return this.cohorts.filter(({ tally }) => tally?.policy === policy);
  }

  reproduction(policy: PolicyName): { judged: number; reproduced: number } {
    const judged = sumOf(this.cohortsOf(policy), ({ count }) => count);
    return { judged, reproduced: judged - this.at(policy).changed };
  }

  /** With no value, under the settings that each record ran with. */
  at(policy: PolicyName, value = Number.NaN): { outcomes: Record<string, number>; changed: number; fragile: number } {
    const own = this.tallies.filter((tally) => tally.policy === policy);
    const start = (1 + this.valuesOf(policy).indexOf(value)) * CELLS;
    const { names } = OUTCOMES_OF[policy];
    const silent = names.indexOf(SILENT);
    const ledTo = ({ cells, records }: Tally, code: number): number =>
      code === silent
        ? cells.subarray(start, start + silent).reduce((left, spoke) => left - spoke, records)
        : (cells[start + code] as number);
    const totals = names.map((_, code) => sumOf(own, (tally) => ledTo(tally, code)));
    return {
      outcomes: Object.fromEntries(names.map((name, code) => [name, totals[code] as number])),
      changed: sumOf(totals, (total) => total) - sumOf(own, (tally) => ledTo(tally, tally.logged)),
      fragile: sumOf(own, ({ cells }) => cells[start + FRAGILE] as number),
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
    const replayer = new Replayer(scenariosOver(valuesOf));
    const tallies = new Map<string, Tally>();
    const tallyOf = ({ group, decision }: Cohort, policy: PolicyName): Tally => {
      const logged = OUTCOMES_OF[policy].code(decision);
      return remembered(tallies, `${policy} ${logged} ${group}`, () => {
        const cells = new Uint32Array((1 + valuesOf(policy).length) * CELLS);
        return {
          policy,
          logged,
          cells,
          records: 0,
          onReplayed: counter(policy, cells, policy === "gate" ? neighbours : []),
        };
      });
    };
    const visited = (cohorts: readonly Cohort[]): string => maySpeak(cohorts, gateAutos[0] as number);
    const of = await survey.walk({ where: await replayedRecords(survey.table), visited }, (cohort) => {
      const policy = policyOf(cohort);
      const tally = policy && tallyOf(cohort, policy);
      if (tally) tally.records += cohort.count;
      return { tally, visit: replayer.visitorFor(cohort, () => (tally as Tally).onReplayed) };
    });
    const sweeps = new Map<string | undefined, Sweep>();
    return (group) => remembered(sweeps, group, () => new Sweep(of(group), valuesOf));
  };
}

/** SQL that leaves out the calls about which the gate stays silent, as logged and at every `auto` from `lowestSwept` up. */
function maySpeak(cohorts: readonly Cohort[], lowestSwept: number): string {
  const gated = cohorts.filter(({ check, scored }) => check === "gate" && scored);
  const lowest = gated.reduce((least, cohort) => Math.min(least, loggedAuto(cohort)), lowestSwept);
  const isStrict = gated.some(({ policy }) => policy?.mode === "strict");
  const enforced = new Set(gated.flatMap((cohort) => (policyOf(cohort) === "enforce" ? cohort.settings : [])));
  return [
    not(JUDGED),
    ...firingRanges(lowest, isStrict).map(
      ([signal, from, to]) => `${signalOf("gate", signal)} BETWEEN '${from}' AND '${to}'`,
    ),
    ...(enforced.size > 0 ? [`settings_hash IN ${rowsOf([...enforced], "UBIGINT")}`] : []),
  ].join(" OR ");
}

/** Settings that differ only in the one that is swept share their scenarios. */
function scenariosOver(valuesOf: ValuesOf): Scenarios {
  const shared = new Map<string, PolicySettings[]>();
  return (policy, logged) => {
    const { setting } = policyNamed(policy);
    const others = thresholdNamesOf(policy).map((name) => name === setting || logged.bars[name]);
    const swept = remembered(shared, JSON.stringify([policy, logged.inputs, others]), () =>
      valuesOf(policy).map((value) => withSetting(logged, policy, value)),
    );
    return [logged, ...swept];
  };
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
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
