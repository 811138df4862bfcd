import type { PolicyName } from "../../hook/checks/definitions.ts";
import { enforceBars, enforceDecision, enforceEvidence } from "../../hook/checks/gate/enforce.ts";
import { decideGate, type GateEvidence, gateEvidence } from "../../hook/checks/gate/policy.ts";
import { decideNotice } from "../../hook/checks/notice/policy.ts";
import { decidePrompt } from "../../hook/checks/prompt/policy.ts";
import { decideScreen } from "../../hook/checks/screen/policy.ts";
import type { Signals } from "../../hook/checks/signals.ts";
import { decideStop } from "../../hook/checks/stop/policy.ts";
import type { Profile } from "../table/profile.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import { loggedSettings, type PolicySettings, policyOf } from "./policy-settings.ts";
import { SessionNotes } from "./session-notes.ts";

/** The settings to try on a record, given those it ran under. The gate keeps one note limiter for each place. */
export type Scenarios = (policy: PolicyName, logged: PolicySettings) => PolicySettings[];

/** Hears each counted record's decisions, one for each scenario. The arrays are used again for the next record. */
export type OnReplayed = (entry: Entry, policy: PolicyName, decisions: string[], beforeLimiter: string[]) => void;

type Scenario = PolicySettings & { pairs: ReturnType<typeof enforceBars> };

export function isPrompt({ decision }: Profile): boolean {
  return decision === "prompt";
}

/** Sends logged signals through the hook's own policies and note limiter. */
export class Replayer implements Visitor {
  private readonly plans: ({ policy: PolicyName; scenarios: Scenario[] } | undefined)[] = [];
  /** Profiles outnumber the settings that they ran under by far. */
  private readonly scenariosBySettings = new Map<string, Scenario[]>();
  private readonly notes: (SessionNotes | undefined)[] = [];
  private readonly decisions: string[] = [];
  private readonly beforeLimiter: string[] = [];

  constructor(
    private readonly scenarios: Scenarios,
    private readonly onReplayed: OnReplayed,
  ) {}

  wants(profile: Profile): boolean {
    const policy = policyOf(profile);
    this.plans[profile.kindCode] ??= policy && { policy, scenarios: this.scenariosOf(policy, profile) };
    return policy !== undefined || isPrompt(profile);
  }

  visit(entry: Entry): void {
    const plan = this.plans[entry.profile.kindCode];
    if (!plan) {
      for (const notes of this.notes) notes?.prompt();
      return;
    }
    const { policy, scenarios } = plan;
    if (policy === "gate" || policy === "enforce") this.decideCall(entry, scenarios);
    else this.decideOther(entry.signals, policy, scenarios);
    if (entry.counted) this.onReplayed(entry, policy, this.decisions, this.beforeLimiter);
  }

  endSession(): void {
    if (this.notes.length > 0) this.notes.length = 0;
  }

  private scenariosOf(policy: PolicyName, profile: Profile): Scenario[] {
    const key = JSON.stringify([policy, profile.policy, profile.thresholds]);
    const scenarios =
      this.scenariosBySettings.get(key) ??
      this.scenarios(policy, loggedSettings(profile)).map((settings) => ({
        ...settings,
        pairs: enforceBars(settings.bars),
      }));
    this.scenariosBySettings.set(key, scenarios);
    return scenarios;
  }

  private decideCall(entry: Entry, scenarios: Scenario[]): void {
    const { signals } = entry;
    let evidence: GateEvidence | undefined;
    let scores: number[] | undefined;
    for (let place = 0; place < scenarios.length; place++) {
      const { mode, bars, pairs } = scenarios[place] as Scenario;
      let decision = "allow";
      if (mode === "enforce") {
        scores ??= enforceEvidence(signals);
        decision = enforceDecision(scores, pairs);
      } else if (mode !== "off") {
        evidence ??= gateEvidence(signals, entry.profile.policy?.ignore_scope ?? false);
        decision = decideGate(evidence, bars, mode === "strict").decision;
      }
      this.beforeLimiter[place] = decision;
      if (decision === "note") {
        const notes = this.notes[place] ?? new SessionNotes();
        this.notes[place] = notes;
        decision = notes.limit(entry.fingerprint, entry.ts);
      }
      this.decisions[place] = decision;
    }
  }

  private decideOther(signals: Signals, policy: keyof typeof DECIDE, scenarios: PolicySettings[]): void {
    scenarios.forEach((settings, place) => {
      const decision = DECIDE[policy](signals, settings);
      this.decisions[place] = decision;
      this.beforeLimiter[place] = decision;
    });
  }
}

const DECIDE = {
  stop: (signals, { bars, inputs }) => decideStop(signals, bars, inputs).decision,
  notice: (signals, { bars, inputs }) => decideNotice(signals, bars, inputs).decision,
  screen: (signals, { bars }) => decideScreen(signals, bars),
  prompt: (signals, { bars }) => decidePrompt(signals, bars).decision,
} satisfies Record<string, (signals: Signals, settings: PolicySettings) => string>;
