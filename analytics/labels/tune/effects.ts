import type { Thresholds } from "../../../hook/checks/thresholds.ts";
import type { Logs } from "../../load/load-logs.ts";
import { SILENT } from "../../replay/outcome.ts";
import { REPLAYED_CHECKS } from "../../replay/policy-settings.ts";
import { replayLogs } from "../../replay/replay-logs.ts";

/** How often one outcome, such as the gate's trips, comes about in all the judged records, labelled or not. */
export interface Effect {
  check: string;
  outcome: string;
  from: number;
  to: number;
}

/** The outcomes of each check in which these thresholds would change any. */
export async function effectsOf(logs: Logs, thresholds: Thresholds): Promise<Effect[]> {
  const before = await replayLogs(logs, { bars: {} }, 0);
  const after = await replayLogs(logs, { bars: thresholds }, 0);
  return REPLAYED_CHECKS.flatMap((check) => {
    const { judged: _judged, changed: _changed, ...counts } = before[check];
    const now: Record<string, number> = after[check];
    const effects = Object.entries(counts)
      .filter(([outcome]) => outcome !== SILENT)
      .map(([outcome, from]) => ({ check, outcome, from, to: now[outcome] ?? 0 }));
    return effects.some(({ from, to }) => from !== to) ? effects : [];
  });
}
