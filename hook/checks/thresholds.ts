import { CHECKS, type Declared, type Merged, merged, type PolicyName, policyNamed } from "./definitions.ts";

export type AllThresholds = typeof DEFAULT_THRESHOLDS & Partial<Record<Declared<"ownAuto">, number>>;
export type ThresholdName = keyof AllThresholds;
export type Thresholds = Partial<AllThresholds>;

export const DEFAULT_THRESHOLDS: Record<keyof Merged<"thresholds">, number> = merged("thresholds");

export const THRESHOLD_NAMES = [
  ...Object.keys(DEFAULT_THRESHOLDS),
  ...CHECKS.flatMap(({ ownAuto }) => ownAuto ?? []),
] as readonly ThresholdName[];

/** The thresholds that one policy reads. */
export function thresholdNamesOf(policy: PolicyName): ThresholdName[] {
  const { alsoReads = [] } = policyNamed(policy);
  return THRESHOLD_NAMES.filter((name) => alsoReads.includes(name) || name.startsWith(`${policy}.`));
}

const NAMES_OF: Partial<Record<PolicyName, ThresholdName[]>> = {};

export function thresholdsOf(policy: PolicyName, all: AllThresholds): Thresholds {
  const own: Thresholds = {};
  NAMES_OF[policy] ??= thresholdNamesOf(policy);
  for (const name of NAMES_OF[policy]) if (name in all) own[name] = all[name];
  return own;
}

/** Stored thresholds with no `screen.auto` are from when the screen followed `auto`. */
export function screenThresholdIn(stored: Thresholds = {}): number {
  return stored["screen.auto"] ?? stored.auto ?? DEFAULT_THRESHOLDS.auto;
}
