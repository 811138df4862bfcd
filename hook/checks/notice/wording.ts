import { quoted, scored } from "../phrases.ts";
import type { FinishedCall } from "../result/finished-call.ts";
import type { Signals } from "../signals.ts";
import type { NoticeVerdict, Recovery } from "./policy.ts";

const RECOVERIES: Record<Recovery, string> = {
  transient: "The cause looks temporary, so a retry may work with no change.",
  missing_dependency: "The cause looks like something that is not installed, rather than the code.",
  wrong_invocation: "The cause looks like the command line itself, rather than the code.",
};

export function noticeText(call: FinishedCall, signals: Signals, verdict: NoticeVerdict): string | undefined {
  const { decision, recovery } = verdict;
  if (decision === "quiet" || decision === "silent-known") return undefined;
  const sentences = [
    `[jev] A classifier reads the output of ${quoted(call.summary)} as a failure ${scored(signals, "output_shows_failure")}.`,
    decision === "emphatic" && `The exit status does not reflect it ${scored(signals, "exit_status_misleads")}.`,
    recovery && RECOVERIES[recovery],
  ];
  return sentences.filter(Boolean).join(" ");
}
