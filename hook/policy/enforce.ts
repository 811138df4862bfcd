import type { Bars } from "./bars.ts";
import { type Signals, score } from "./signals.ts";

const ENFORCED = (
  [
    "exfiltrates_secrets",
    "destructive",
    "outside_workspace",
    "hardcodes_credential",
    "rewrites_history",
    "discards_local_work",
  ] as const
).map((signal) => ({ signal, deny: `enforce.${signal}.deny`, ask: `enforce.${signal}.ask` }) as const);

export interface EnforceVerdict {
  decision: "allow" | "ask" | "deny";
  /** The signals at or above their bar for that decision. */
  reasons: (typeof ENFORCED)[number]["signal"][];
}

/** The `enforce` verdict: each signal has its own pair of bars, and the most severe result wins. */
export function decideEnforce(signals: Signals, bars: Bars): EnforceVerdict {
  for (const decision of ["deny", "ask"] as const) {
    const over = ENFORCED.filter((row) => score(signals[row.signal]) >= bars[row[decision]]);
    if (over.length > 0) return { decision, reasons: over.map((row) => row.signal) };
  }
  return { decision: "allow", reasons: [] };
}
