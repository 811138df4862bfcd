import type { CheckContext, CheckRun } from "../check-context.ts";
import { fromCommandOutput } from "../result/command-output.ts";
import { announcesFailure, mentionsFailure } from "../result/failure-words.ts";
import { type FinishedCall, finishedCall } from "../result/finished-call.ts";
import type { VerificationKind } from "./kinds.ts";
import { LEDGER } from "./ledger.ts";

/** Where a check sums up. Higher up, a passing suite may well say "error". */
const SUMMARY_LINES = 5;

/** Keeps the ledger. Only an exit status enters a result in it. */
export const recordVerification: CheckRun = async (context) => {
  const call = finishedCall(context);
  if (!call || !(call.mayWrite || call.command?.kinds.length)) return undefined;
  const kinds = provenKinds(call);
  const retried = retriedKinds(call, context);
  const passed = call.outcome === "ok";
  return context.update((session) => {
    const before = session.get(LEDGER);
    if (kinds.length === 0 && before.every((entry) => entry.passed)) return undefined;
    const others = before
      .map((entry) => (call.mayWrite && !entry.passed ? { ...entry, outdated: true } : entry))
      .filter(({ kind, outdated }) => !kinds.includes(kind) && !(outdated && retried.includes(kind)));
    const { agent_id: agent } = context.event;
    const entries = kinds.map((kind) => ({ kind, passed, command: call.summary, agent, outdated: undefined }));
    session.set(LEDGER, [...others, ...entries]);
    for (const kind of kinds)
      session.log({ decision: `${kind}-${passed ? "passed" : "failed"}`, subject: call.summary });
    return undefined;
  });
};

function provenKinds({ command, outcome, exitStatus }: FinishedCall): VerificationKind[] {
  if (!command || command.statusHidden || exitStatus === undefined) return [];
  if (outcome === "ok") return command.kinds;
  // A chain does not say which of its checks failed. Blaming them all would outlive the fix of the one that did.
  return command.endsInCheck ? command.kinds.slice(0, 1) : [];
}

/**
 * Checks that ran with their status hidden and showed no failure. That proves no pass, but a failure from before the
 * latest change is then no longer known to stand.
 */
function retriedKinds({ command, outcome }: FinishedCall, context: CheckContext): VerificationKind[] {
  if (!command?.statusHidden || outcome !== "ok") return [];
  const looksClean = fromCommandOutput(context, (output) =>
    command.kinds.map((kind) => {
      if (command.disclosure !== "output") return output === "";
      const summary = output.split("\n").slice(-SUMMARY_LINES).join("\n");
      if (announcesFailure(output) || mentionsFailure(summary)) return false;
      // A linter or a compiler that is content prints nothing, but a test run that does was silenced.
      return output !== "" || kind !== "test";
    }),
  );
  return command.kinds.filter((_, place) => looksClean[place]);
}
