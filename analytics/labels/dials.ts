import { decimal } from "../../hook/checks/signals.ts";
import { type BarName, type Bars, barNamesOf, DEFAULT_BARS, type Thresholds } from "../../hook/checks/thresholds.ts";
import type { LabelledPolicy } from "./firing.ts";

/** The one setting of a policy that `tune` moves. A few dozen labels cannot settle more than one. */
interface Dial {
  setting: string;
  /** The values to try, rising. */
  values: number[];
  barsAt(value: number): Thresholds;
  /** Where the dial stands under these thresholds. */
  read(bars: Bars): number;
}

/** Jev answers in hundredths, so a finer step would change nothing. */
export function hundredths(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, step) => (from + step) / 100);
}

function oneBar(name: BarName, lowest: number): Dial {
  return {
    setting: name,
    values: hundredths(lowest, 99),
    barsAt: (value) => ({ [name]: value }),
    read: (bars) => bars[name] ?? bars.auto,
  };
}

const ASK_BARS = barNamesOf("enforce").filter((name) => name.endsWith(".ask")) as (keyof typeof DEFAULT_BARS)[];

export const DIALS: Record<LabelledPolicy, Dial> = {
  // These two also take `1 - bar` as a firm no, which means nothing under 0.5.
  gate: oneBar("auto", 50),
  stop: oneBar("stop.auto", 50),
  notice: oneBar("notice.output_shows_failure", 5),
  screen: oneBar("screen.auto", 5),
  // A label does not say whether to ask or to deny, so the deny thresholds stay. No default ask threshold passes one in this range.
  enforce: {
    setting: "shift of the ask thresholds",
    values: hundredths(-30, 30),
    barsAt: (shift) => Object.fromEntries(ASK_BARS.map((name) => [name, decimal(DEFAULT_BARS[name] + shift)])),
    read: (bars) => decimal(bars["enforce.destructive.ask"] - DEFAULT_BARS["enforce.destructive.ask"]),
  },
};
