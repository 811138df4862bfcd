import type { PolicyName } from "../../hook/checks/definitions.ts";
import { NEVER } from "../../hook/checks/signal-thresholds.ts";
import { decimal } from "../../hook/checks/signals.ts";
import { type BarName, barNamesOf } from "../../hook/checks/thresholds.ts";
import { OUTCOMES_OF, SILENT } from "../replay/outcome.ts";
import { type PolicySettings, policyOf, withChanges } from "../replay/policy-settings.ts";
import type { Ruling } from "../table/walk.ts";
import type { LabelledCheck } from "./label.ts";

export type LabelledPolicy = LabelledCheck | "enforce";

/** The policy found cause to speak, and kept quiet only because Claude had been told enough. */
const HELD_BACK = new Set<string | undefined>(["silent-dup", "silent-cap", "silent-known"]);

/** The bars that make a policy fire less as they rise. */
const FIRING_BARS: Record<LabelledPolicy, BarName[]> = {
  gate: ["auto"],
  enforce: barNamesOf("enforce").filter((name) => name.startsWith("enforce.")),
  stop: barNamesOf("stop").filter((name) => name !== "auto" && name !== "stop.asks_user"),
  notice: ["notice.output_shows_failure"],
  screen: ["screen.auto"],
};

/** The policy behind a record that can be labelled: one whose scores a bar was held against. */
export function labelledPolicyOf(ruling: Ruling): LabelledPolicy | undefined {
  const policy = policyOf(ruling);
  return policy === "prompt" ? undefined : policy;
}

export function checkOf(policy: LabelledPolicy): LabelledCheck {
  return policy === "enforce" ? "gate" : policy;
}

export function fires(policy: PolicyName, decision: string | undefined): boolean {
  return OUTCOMES_OF[policy].of(decision) !== SILENT || HELD_BACK.has(decision);
}

/** The settings with each firing bar moved. A bar that is switched off stays off. */
export function withFiringBars(
  policy: LabelledPolicy,
  logged: PolicySettings,
  move: (bar: number) => number,
): PolicySettings {
  const moved = FIRING_BARS[policy].map((name) => {
    const bar = logged.bars[name] ?? logged.bars.auto;
    return [name, bar === NEVER ? bar : decimal(move(bar))];
  });
  return withChanges(logged, { bars: Object.fromEntries(moved) });
}
