import { CHECKS, type Declared, type Merged, merged, type PolicyName, policyNamed } from "./definitions.ts";

export type Bars = typeof DEFAULT_BARS & Partial<Record<Declared<"ownAuto">, number>>;
export type BarName = keyof Bars;
export type Thresholds = Partial<Bars>;

export const DEFAULT_BARS: Record<keyof Merged<"thresholds">, number> = merged("thresholds");

export const BAR_NAMES = [
  ...Object.keys(DEFAULT_BARS),
  ...CHECKS.flatMap(({ ownAuto }) => ownAuto ?? []),
] as readonly BarName[];

/** The thresholds that one policy reads. */
export function barNamesOf(policy: PolicyName): BarName[] {
  const { alsoReads = [] } = policyNamed(policy);
  return BAR_NAMES.filter((name) => alsoReads.includes(name) || name.startsWith(`${policy}.`));
}

export function thresholdsOf(policy: PolicyName, all: Bars): Thresholds {
  return Object.fromEntries(barNamesOf(policy).flatMap((name) => (name in all ? [[name, all[name]]] : [])));
}
