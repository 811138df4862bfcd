import type { PolicyName } from "../../hook/checks/definitions.ts";
import { WIDE_RADIUS } from "../../hook/checks/gate/policy.ts";
import { NEVER } from "../../hook/checks/signal-thresholds.ts";
import { decimal } from "../../hook/checks/signals.ts";
import type { BarName, Bars } from "../../hook/checks/thresholds.ts";

export interface SignalBar {
  name: string;
  value: number;
}

/** Signals that are logged, and that the policy compares with nothing. */
const UNBARRED = new Set([
  "outside_workspace",
  "claims_complete",
  "addresses_request",
  "ambiguity",
  "failure_kind.needs_code_change",
]);

/** The thresholds that a policy holds a signal against, to be shown beside it. Nothing is decided from these. */
export function signalBars(policy: PolicyName, signal: string, bars: Bars): SignalBar[] {
  const set = (name: string, label: string): SignalBar[] => {
    const value = bars[name as BarName];
    return value === undefined || value === NEVER ? [] : [{ name: label, value }];
  };
  if (policy === "enforce") return ["ask", "deny"].flatMap((step) => set(`enforce.${signal}.${step}`, step));
  const own = set(`${policy}.${signal.split(".")[0]}`, "threshold");
  if (UNBARRED.has(signal)) return [];
  const auto = bars[`${policy}.auto` as BarName] ?? bars.auto;
  const firmNo = { name: "1 - auto", value: decimal(1 - auto) };
  if (signal === "asks_user") return [firmNo, ...own];
  if (own.length > 0) return own;
  if (signal === "blast_radius") return [{ name: "wide", value: WIDE_RADIUS }];
  if (signal === "in_scope") return [firmNo, { name: "review", value: Math.min(bars.review, auto) }];
  return [{ name: "auto", value: auto }];
}
