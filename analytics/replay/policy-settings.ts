import { type Check, inOrder, POLICIES, type PolicyName, policyNamed } from "../../hook/checks/definitions.ts";
import type { GateMode } from "../../hook/checks/gate/names.ts";
import type { PolicyInputs } from "../../hook/checks/policy-inputs.ts";
import { NEVER } from "../../hook/checks/signal-thresholds.ts";
import { decimal } from "../../hook/checks/signals.ts";
import { type AllThresholds, DEFAULT_THRESHOLDS, screenThresholdIn } from "../../hook/checks/thresholds.ts";
import type { PolicyChanges } from "../../hook/options/policy-file.ts";
import { PEERS } from "../load/formats/peers.ts";
import type { Ruling } from "../table/walk.ts";

/** What a record can be decided under. */
export interface PolicySettings {
  mode: GateMode;
  bars: AllThresholds;
  inputs: PolicyInputs;
}

/** The policies as replays list them. */
export const REPLAYED = inOrder(POLICIES, "gate", "enforce", "stop", "screen");

/** A check that has policies. Its usual one bears its name. */
export type JudgingCheck = Check & PolicyName;

export const checkOf = (policy: PolicyName): JudgingCheck => policyNamed(policy).check as JudgingCheck;

export const REPLAYED_CHECKS = [...new Set(REPLAYED.map(({ name }) => checkOf(name)))];

/** The policy that decided a record, or `undefined` when there is nothing to replay. */
export function policyOf(ruling: Ruling): PolicyName | undefined {
  const peer = PEERS.find(({ name }) => name === ruling.imported_from);
  if (!ruling.scored || peer?.decidedOtherwise?.(ruling)) return undefined;
  return POLICIES.find(({ check, applies }) => check === ruling.check && applies?.(ruling.policy ?? {}) !== false)
    ?.name;
}

/** What a record ran under. A log that does not say ran on the defaults. */
export function loggedSettings({ policy = {}, thresholds }: Pick<Ruling, "policy" | "thresholds">): PolicySettings {
  const bars = { ...DEFAULT_THRESHOLDS, ...thresholds, "screen.auto": screenThresholdIn(thresholds) };
  return { mode: policy.mode ?? "advisory", bars, inputs: policy };
}

/** The same for `auto` alone, which is far quicker. */
export const loggedAuto = ({ thresholds }: Pick<Ruling, "thresholds">): number =>
  thresholds?.auto ?? DEFAULT_THRESHOLDS.auto;

export function withChanges(settings: PolicySettings, { gate, bars }: PolicyChanges): PolicySettings {
  return { mode: gate ?? settings.mode, bars: { ...settings.bars, ...bars }, inputs: settings.inputs };
}

/** The settings with each of a policy's firing thresholds moved. One that is switched off stays off. */
export function withFiringMoved(
  policy: PolicyName,
  logged: PolicySettings,
  move: (threshold: number) => number,
): PolicySettings {
  const moved = policyNamed(policy).firing.map((name) => {
    const threshold = logged.bars[name] ?? logged.bars.auto;
    return [name, threshold === NEVER ? threshold : decimal(move(threshold))];
  });
  return withChanges(logged, { bars: Object.fromEntries(moved) });
}
