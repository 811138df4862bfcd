import { decimal } from "./signals.ts";

/** Above every probability, even after a replay has shifted it. A policy file spells it "never". */
export const NEVER = 2;

const FIRM_NO = "1 - auto";

/** A threshold as it is shown beside a signal. Nothing is decided from these. */
export interface SignalThreshold {
  name: string;
  value: number;
}

export const atAuto = (value: number): SignalThreshold => ({ name: "auto", value });
export const atOwn = (value: number): SignalThreshold => ({ name: "threshold", value });
export const atFirmNo = (auto: number): SignalThreshold => ({ name: FIRM_NO, value: decimal(1 - auto) });

/** A firm no is met from above, and every other threshold from below. */
export function meets(signal: number, { name, value }: SignalThreshold): boolean {
  return name === FIRM_NO ? signal <= value : signal >= value;
}
