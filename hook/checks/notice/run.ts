import { isObject } from "../../json.ts";
import type { CommandDescription } from "../../rules/shell/describe-command.ts";
import type { CheckRun } from "../check-context.ts";
import { fromCommandOutput } from "../result/command-output.ts";
import { announcesFailure, mentionsFailure } from "../result/failure-words.ts";
import { finishedCall } from "../result/finished-call.ts";
import { decideNotice } from "./policy.ts";
import { NOTICE_QUESTIONS } from "./questions.ts";
import { noticeText } from "./wording.ts";

/** Points out a failure that a command's exit status hides, and names the way out when the cause is plain. */
export const notice: CheckRun = async (context) => {
  const call = context.canAsk ? finishedCall(context) : undefined;
  if (!call?.command || call.command.inspection || call.outcome === "unfinished") return undefined;
  const already_reported = call.outcome === "failed";
  const { command } = call;
  const output = fromCommandOutput(context, (text) => {
    // A command that fails in silence, or whose output stays here, still has its status, such as 127 for a missing program.
    if (already_reported) return text || (call.exitStatus ? `Exit code ${call.exitStatus}` : "");
    return mayHideFailure(command, text) ? text : "";
  });
  if (!output) return undefined;

  context.about = { subject: call.summary, fingerprint: call.fingerprint };

  const response = context.event.tool_response;
  const excuse = isObject(response) ? response.returnCodeInterpretation : undefined;
  const exit_status = call.exitStatus ?? (already_reported ? "not 0" : `not 0, but taken to mean: ${excuse}`);
  const { signals, call: request } = await context.ask(
    { command: call.summary, exit_status, output },
    NOTICE_QUESTIONS,
  );

  const policy = { already_reported };
  const verdict = decideNotice(signals, context.settings.bars, policy);
  const emitted = noticeText(call, signals, verdict);
  const reasons = verdict.recovery && [verdict.recovery];
  const thresholds = context.thresholdsOf("notice");
  await context.log({ decision: verdict.decision, signals, policy, thresholds, reasons, emitted, ...request });
  return { context: emitted };
};

function mayHideFailure({ statusHidden, endsInCheck, disclosure }: CommandDescription, output: string): boolean {
  if (disclosure === "failures" && !endsInCheck) return true;
  return statusHidden || (endsInCheck ? announcesFailure(output) : mentionsFailure(output));
}
