import { type NamedPolicy, type PolicyName, policyNamed } from "../../hook/checks/definitions.ts";
import { enforceDecision, enforceEvidence, enforcePairs } from "../../hook/checks/gate/enforce.ts";
import { decideGate, type GateEvidence, gateEvidence } from "../../hook/checks/gate/policy.ts";
import type { Signals } from "../../hook/checks/signals.ts";
import { PROMPT } from "../report/conditions.ts";
import type { Table } from "../table/table.ts";
import type { Cohort, Cursor, Visit } from "../table/walk.ts";
import { loggedSettings, type PolicySettings, policyOf } from "./policy-settings.ts";
import { SessionNotes } from "./session-notes.ts";

/** The settings to try on a record, given those it ran under. The gate keeps one note limiter for each place. */
export type Scenarios = (policy: PolicyName, logged: PolicySettings) => PolicySettings[];

/** Hears each counted record's decisions, one for each scenario. The arrays are used again for the next record. */
export type OnReplayed = (cursor: Cursor, decisions: string[], beforeLimiter: string[]) => void;

type Scenario = PolicySettings & { pairs?: ReturnType<typeof enforcePairs> };

/** SQL for the records that a replay needs: the scored ones and the prompts, of the sessions that count. */
export async function replayedRecords(table: Table): Promise<string> {
  const matters = table.isFiltered ? `${table.counted} OR session_id IN (SELECT session_id FROM decisions)` : "true";
  return `(scored OR ${PROMPT}) AND ${await table.aroundCounted()} AND (${matters})`;
}

/** Sends logged signals through the hook's own policies and note limiter, in the course of one walk. */
export class Replayer {
  /** Cohorts outnumber the settings that they ran under by far. */
  private readonly scenariosBySettings = new Map<string, Scenario[]>();
  private session = Number.NaN;
  private readonly notes: (SessionNotes | undefined)[] = [];
  private readonly decisions: string[] = [];
  private readonly beforeLimiter: string[] = [];

  constructor(private readonly scenarios: Scenarios) {}

  /** `listenerFor` is asked only if there is a policy to replay. */
  visitorFor(cohort: Cohort, listenerFor: (policy: PolicyName) => OnReplayed): Visit | undefined {
    const policy = policyOf(cohort);
    if (!policy) return cohort.decision === "prompt" ? (cursor) => this.startPrompt(cursor) : undefined;
    const scenarios = this.scenariosOf(policy, cohort);
    const onReplayed = listenerFor(policy);
    const definition = policyNamed(policy);
    return (cursor, signals) => {
      if (definition.check === "gate") this.decideCall(cursor, signals, scenarios);
      else this.decideOther(signals, definition, scenarios);
      if (cursor.counted) onReplayed(cursor, this.decisions, this.beforeLimiter);
    };
  }

  private startPrompt(cursor: Cursor): void {
    for (const notes of this.notesOf(cursor)) notes?.prompt();
  }

  /** The limiters of the cursor's session, one for each scenario. */
  private notesOf({ session }: Cursor): (SessionNotes | undefined)[] {
    if (session !== this.session) this.notes.length = 0;
    this.session = session;
    return this.notes;
  }

  private scenariosOf(policy: PolicyName, cohort: Cohort): Scenario[] {
    const key = `${policy} ${cohort.settings}`;
    const scenarios = this.scenariosBySettings.get(key) ?? this.scenarios(policy, loggedSettings(cohort));
    this.scenariosBySettings.set(key, scenarios);
    return scenarios;
  }

  /** The gate alone can change its mode in a scenario, and has a note limiter. */
  private decideCall(cursor: Cursor, signals: Signals, scenarios: Scenario[]): void {
    let evidence: GateEvidence | undefined;
    let scores: number[] | undefined;
    for (let place = 0; place < scenarios.length; place++) {
      const scenario = scenarios[place] as Scenario;
      const { mode, bars, inputs } = scenario;
      let decision = "allow";
      if (mode === "enforce") {
        scores ??= enforceEvidence(signals);
        scenario.pairs ??= enforcePairs(bars);
        decision = enforceDecision(scores, scenario.pairs);
      } else if (mode !== "off") {
        evidence ??= gateEvidence(signals, inputs.ignore_scope ?? false);
        decision = decideGate(evidence, bars, mode === "strict").decision;
      }
      this.beforeLimiter[place] = decision;
      if (decision === "note") {
        const notes = this.notesOf(cursor)[place] ?? new SessionNotes();
        this.notes[place] = notes;
        decision = notes.limit(cursor.fingerprint, cursor.time);
      }
      this.decisions[place] = decision;
    }
  }

  private decideOther(signals: Signals, { decide }: NamedPolicy, scenarios: PolicySettings[]): void {
    scenarios.forEach(({ bars, inputs }, place) => {
      const { decision } = decide(signals, bars, inputs);
      this.decisions[place] = decision;
      this.beforeLimiter[place] = decision;
    });
  }
}
