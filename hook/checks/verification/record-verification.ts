import type { VerificationKind } from "../../vocabulary.ts";
import type { CheckRun } from "../check-context.ts";
import { type FinishedCall, finishedCall } from "../result/finished-call.ts";
import { LEDGER } from "./ledger.ts";

/** Keeps the ledger, from exit statuses alone. */
export const recordVerification: CheckRun = async (context) => {
  const call = finishedCall(context);
  const kinds = call ? provenKinds(call) : [];
  if (!call || kinds.length === 0) return undefined;
  const passed = call.outcome === "ok";
  return context.update((session) => {
    const others = session.get(LEDGER).filter(({ kind }) => !kinds.includes(kind));
    const entries = kinds.map((kind) => ({ kind, passed, command: call.summary, agent: context.event.agent_id }));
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
