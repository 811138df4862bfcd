import type { PolicyName } from "../../hook/checks/definitions.ts";
import { decimal } from "../../hook/checks/signals.ts";
import type { BarName } from "../../hook/checks/thresholds.ts";
import type { GateReplayRow, Replay, ReplayTable } from "../figures/sections.ts";
import { NOISE } from "../replay/noise.ts";
import { OUTCOMES_OF } from "../replay/outcome.ts";
import {
  loggedSettings,
  type PolicySettings,
  policyOf,
  withChanges,
  withEnforceBarsShifted,
} from "../replay/policy-settings.ts";
import { Replayer } from "../replay/replayer.ts";
import type { Entry } from "../table/timeline.ts";
import { countOf, countsBy, sumOf, type Tally } from "./tally.ts";

const AUTOS = [0.75, 0.8, 0.85, 0.9, 0.95];

/** The setting that each policy's table moves, and through which values. */
const SWEEPS: Record<Exclude<PolicyName, "gate">, { setting: BarName | "shift"; values: number[] }> = {
  enforce: { setting: "shift", values: [-0.1, -0.05, 0, 0.05, 0.1] },
  stop: { setting: "stop.auto", values: AUTOS },
  screen: { setting: "screen.auto", values: AUTOS },
  notice: { setting: "notice.output_shows_failure", values: AUTOS },
  prompt: { setting: "auto", values: AUTOS },
};

/** Scenario 0 is the logged settings. Each scenario has a count for each outcome, and one of fragile calls. */
const FRAGILE = 3;
const CELLS = 4;

export class ThresholdReplay {
  readonly visitor = new Replayer(
    (policy, logged) => [logged, ...this.sweep(policy, logged)],
    (entry, policy, decisions, beforeLimiter) => this.count(entry, policy, decisions, beforeLimiter),
  );
  private readonly byTally: Uint32Array[] = [];
  private readonly gateAutos: number[];
  /** For each `auto` that gets a row: its scenario, and those of the values one noise below and above. */
  private readonly neighbours: [number, number, number][];
  private readonly outcomes: Uint8Array;

  /** `moreAutos` are replayed too, for `gateRows`. */
  constructor(moreAutos: readonly number[] = []) {
    const around = [...new Set([...AUTOS, ...moreAutos])].map((auto) => [
      auto,
      decimal(auto - NOISE),
      decimal(auto + NOISE),
    ]);
    this.gateAutos = [...new Set(around.flat())].sort((left, right) => left - right);
    this.neighbours = around.map((autos) => autos.map((auto) => this.scenarioOf(auto)) as [number, number, number]);
    this.outcomes = new Uint8Array(1 + this.gateAutos.length);
  }

  figures(tallies: readonly Tally[]): Replay {
    const gate = withPolicy(tallies, "gate");
    return {
      gate: {
        ...this.reproduction(gate, "gate"),
        logged_auto: countsBy(gate, (tally) => String(loggedSettings(tally).bars.auto)),
        rows: this.gateRows(gate, AUTOS),
      },
      enforce: this.table(tallies, "enforce"),
      stop: this.table(tallies, "stop"),
      screen: this.table(tallies, "screen"),
      notice: this.table(tallies, "notice"),
      prompt: this.table(tallies, "prompt"),
    };
  }

  gateRows(tallies: readonly Tally[], autos: readonly number[]): GateReplayRow[] {
    const gate = withPolicy(tallies, "gate");
    return autos.map((auto) => {
      const scenario = this.scenarioOf(auto);
      const [notes = 0, trips = 0, silent = 0, fragile = 0] = this.totals(gate, scenario);
      return { auto, notes, trips, silent, changed: this.changed(gate, "gate", scenario), fragile };
    });
  }

  private scenarioOf(auto: number): number {
    return 1 + this.gateAutos.indexOf(auto);
  }

  private sweep(policy: PolicyName, logged: PolicySettings): PolicySettings[] {
    const { setting, values } = policy === "gate" ? { setting: "auto", values: this.gateAutos } : SWEEPS[policy];
    return values.map((value) =>
      setting === "shift" ? withEnforceBarsShifted(logged, value) : withChanges(logged, { bars: { [setting]: value } }),
    );
  }

  private count({ tallyCode }: Entry, policy: PolicyName, decisions: string[], beforeLimiter: string[]): void {
    const scenarios = 1 + (policy === "gate" ? this.gateAutos : SWEEPS[policy].values).length;
    const counts = this.byTally[tallyCode] ?? new Uint32Array(scenarios * CELLS);
    this.byTally[tallyCode] = counts;
    const { outcomes } = this;
    const policyOutcomes = OUTCOMES_OF[policy];
    let outcome = 0;
    for (let scenario = 0; scenario < scenarios; scenario++) {
      const verdict = beforeLimiter[scenario];
      // Neighbouring scenarios mostly agree.
      if (scenario === 0 || verdict !== beforeLimiter[scenario - 1]) outcome = policyOutcomes.code(verdict);
      outcomes[scenario] = outcome;
      const cell =
        scenario * CELLS + (decisions[scenario] === verdict ? outcome : policyOutcomes.code(decisions[scenario]));
      counts[cell] = (counts[cell] as number) + 1;
    }
    if (policy !== "gate") return;
    for (const around of this.neighbours) {
      const here = outcomes[around[0]];
      if (here === outcomes[around[1]] && here === outcomes[around[2]]) continue;
      const cell = around[0] * CELLS + FRAGILE;
      counts[cell] = (counts[cell] as number) + 1;
    }
  }

  private table(tallies: readonly Tally[], policy: keyof typeof SWEEPS): ReplayTable {
    const own = withPolicy(tallies, policy);
    const { setting, values } = SWEEPS[policy];
    const { names } = OUTCOMES_OF[policy];
    const rows = values.map((value, place) => {
      const totals = this.totals(own, 1 + place);
      const outcomes = Object.fromEntries(names.map((name, code) => [name, totals[code] as number]));
      return { value, outcomes, changed: this.changed(own, policy, 1 + place) };
    });
    return { ...this.reproduction(own, policy), setting, outcomes: names, rows };
  }

  private reproduction(tallies: readonly Tally[], policy: PolicyName): { judged: number; reproduced: number } {
    return { judged: countOf(tallies), reproduced: countOf(tallies) - this.changed(tallies, policy, 0) };
  }

  private changed(tallies: readonly Tally[], policy: PolicyName, scenario: number): number {
    return sumOf(
      tallies,
      (tally) => tally.count - this.cell(tally, scenario, OUTCOMES_OF[policy].code(tally.decision)),
    );
  }

  private totals(tallies: readonly Tally[], scenario: number): number[] {
    return Array.from({ length: CELLS }, (_, cell) => sumOf(tallies, (tally) => this.cell(tally, scenario, cell)));
  }

  private cell({ code }: Tally, scenario: number, cell: number): number {
    return this.byTally[code]?.[scenario * CELLS + cell] ?? 0;
  }
}

function withPolicy(tallies: readonly Tally[], policy: PolicyName): Tally[] {
  return tallies.filter((tally) => policyOf(tally) === policy);
}
