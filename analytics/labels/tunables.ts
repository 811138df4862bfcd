import { type NamedPolicy, POLICIES, type PolicyName } from "../../hook/checks/definitions.ts";
import { NEVER } from "../../hook/checks/signal-thresholds.ts";
import { decimal } from "../../hook/checks/signals.ts";
import {
  type AllThresholds,
  DEFAULT_THRESHOLDS,
  type ThresholdName,
  type Thresholds,
} from "../../hook/checks/thresholds.ts";

/** The one setting of a policy that `tune` moves. A few dozen labels cannot settle more than one. */
interface Tunable {
  setting: string;
  /** The values to try, rising. */
  values: number[];
  /** One that is switched off in `inForce` stays off, and is left out. */
  thresholdsAt(value: number, inForce: Thresholds): Thresholds;
  /** Where it stands under these thresholds. */
  read(thresholds: AllThresholds): number;
}

/** Jev answers in hundredths, so a finer step would change nothing. */
export function hundredths(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, step) => (from + step) / 100);
}

function oneThreshold(name: ThresholdName, lowest: number): Tunable {
  return {
    setting: name,
    values: hundredths(Math.round(lowest * 100), 99),
    thresholdsAt: (value) => ({ [name]: value }),
    read: (thresholds) => thresholds[name] ?? thresholds.auto,
  };
}

/** A shift from the defaults. */
function oneShift(setting: string, names: readonly ThresholdName[], readFrom: ThresholdName): Tunable {
  const usual = (name: ThresholdName): number => (DEFAULT_THRESHOLDS as AllThresholds)[name] ?? DEFAULT_THRESHOLDS.auto;
  const switchedOn = (thresholds: Thresholds) => names.filter((name) => thresholds[name] !== NEVER);
  return {
    setting,
    // No default ask threshold passes its deny threshold in this range.
    values: hundredths(-30, 30),
    thresholdsAt: (shift, inForce) =>
      Object.fromEntries(switchedOn(inForce).map((name) => [name, decimal(usual(name) + shift)])),
    read(thresholds) {
      const name = thresholds[readFrom] === NEVER ? switchedOn(thresholds)[0] : readFrom;
      return name ? decimal((thresholds[name] ?? thresholds.auto) - usual(name)) : 0;
    },
  };
}

function tunableOf({ setting, tunable }: NamedPolicy): Tunable | undefined {
  if (!tunable) return undefined;
  return "shifts" in tunable
    ? oneShift(tunable.name, tunable.shifts, tunable.readFrom)
    : oneThreshold(setting as ThresholdName, tunable.lowest);
}

/** The policies whose records can be labelled are those with a setting to tune. */
export const LABELLED_POLICIES = POLICIES.filter(({ tunable }) => tunable).map(({ name }) => name);

export const TUNABLES = Object.fromEntries(POLICIES.map((policy) => [policy.name, tunableOf(policy)])) as Record<
  PolicyName,
  Tunable
>;
