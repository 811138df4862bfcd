import type { SignalName } from "../../vocabulary.ts";
import { listed, quoted, scored } from "../phrases.ts";
import type { Signals } from "../signals.ts";
import type { CheckResult } from "../verification/ledger.ts";

const FINDINGS: Partial<Record<SignalName, string>> = {
  says_part_not_done: "says that part of the request is not done",
  says_step_deferred: "puts off a requested step",
  says_check_failing: "says that a check still fails",
  claims_verified: "says that checks pass",
  claimed_without_verifying: "claims that untried code works",
  left_work_undone: "passes over part of the request",
  left_placeholder_code: "leaves placeholder code",
  ignored_failure: "passes over a failed command",
};

export function blockText(signals: Signals, reasons: readonly SignalName[], failed: readonly CheckResult[]): string {
  const finding = `[jev] A classifier finds that this ending ${listed(reasons.map((name) => `${FINDINGS[name]} ${scored(signals, name)}`))}`;
  if (!reasons.includes("claims_verified")) {
    return `${finding}. The turn is still open, to finish that or to say what stands in the way.`;
  }
  const runs = listed(failed.map(({ kind, command }) => `${kind} run (${quoted(command)})`));
  return `${finding}, but the latest ${runs} failed. A piped or background run hides its exit status, and so proves no pass. The turn is still open, to run the check again or to correct the claim.`;
}
