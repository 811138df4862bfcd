import type { PolicyName } from "../../hook/checks/definitions.ts";
import type { GateMode } from "../../hook/checks/gate/names.ts";
import type { PolicyInputs } from "../../hook/checks/policy-inputs.ts";
import { decimal } from "../../hook/checks/signals.ts";
import { type Bars, barNamesOf, DEFAULT_BARS } from "../../hook/checks/thresholds.ts";
import type { PolicyChanges } from "../../hook/options/policy-file.ts";
import type { Ruling } from "../table/walk.ts";

/** What a record can be decided under. */
export interface PolicySettings {
  mode: GateMode;
  bars: Bars;
  inputs: PolicyInputs;
}

/** The policy that decided a record, or `undefined` when there is nothing to replay. */
export function policyOf({ check, decision, scored, policy, imported_from }: Ruling): PolicyName | undefined {
  // jevwire's `claims-block` comes from reading the project's files, and no bar moves it.
  if (!scored || decision === "claims-block") return undefined;
  if (check === "gate") return policy?.mode === "enforce" ? "enforce" : "gate";
  // jevwire keeps only the confidence of a prompt's kind, not the probabilities that our policy reads.
  if (check === "prompt") return imported_from ? undefined : check;
  return check === "stop" || check === "screen" || check === "notice" ? check : undefined;
}

/** What a record ran under. A log that does not say ran on the defaults. */
export function loggedSettings({ policy = {}, thresholds }: Pick<Ruling, "policy" | "thresholds">): PolicySettings {
  return { mode: policy.mode ?? "advisory", bars: { ...DEFAULT_BARS, ...thresholds }, inputs: policy };
}

export function withChanges(settings: PolicySettings, { gate, bars }: PolicyChanges): PolicySettings {
  return { mode: gate ?? settings.mode, bars: { ...settings.bars, ...bars }, inputs: settings.inputs };
}

export function withEnforceBarsShifted(settings: PolicySettings, shift: number): PolicySettings {
  const names = barNamesOf("enforce").filter((name) => name.startsWith("enforce."));
  const bars = Object.fromEntries(names.map((name) => [name, decimal((settings.bars[name] as number) + shift)]));
  return withChanges(settings, { bars });
}
