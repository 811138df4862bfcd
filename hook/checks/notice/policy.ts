import type { DecisionOf } from "../../vocabulary.ts";
import type { PolicyInputs } from "../policy-inputs.ts";
import { decimal, type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";

export const FAILURE_KINDS = ["transient", "missing_dependency", "wrong_invocation", "needs_code_change"] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];
export type Recovery = Exclude<FailureKind, "needs_code_change">;

export interface NoticeVerdict {
  decision: DecisionOf<"notice">;
  recovery?: Recovery;
}

const KINDS = FAILURE_KINDS.map((kind) => ({ kind, signal: `failure_kind.${kind}` }) as const);

export function decideNotice(
  signals: Signals,
  thresholds: AllThresholds,
  inputs: Pick<PolicyInputs, "already_reported">,
): NoticeVerdict {
  if (!(score(signals.output_shows_failure) >= thresholds["notice.output_shows_failure"])) return { decision: "quiet" };
  const recovery = nameRecovery(signals, thresholds);
  if (score(signals.exit_status_misleads) >= thresholds["notice.exit_status_misleads"]) {
    return { decision: "emphatic", recovery };
  }
  return inputs.already_reported && !recovery ? { decision: "silent-known" } : { decision: "noticed", recovery };
}

function nameRecovery(signals: Signals, thresholds: AllThresholds): Recovery | undefined {
  const [top, second] = KINDS.map(({ kind, signal }) => ({ kind, p: score(signals[signal]) }))
    .filter(({ p }) => !Number.isNaN(p))
    .sort((left, right) => right.p - left.p);
  if (!top || top.kind === "needs_code_change" || top.p < thresholds["notice.failure_kind"]) return undefined;
  return decimal(top.p - (second?.p ?? 0)) >= thresholds["notice.failure_kind_lead"] ? top.kind : undefined;
}
