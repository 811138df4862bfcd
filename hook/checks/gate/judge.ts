import type { Reply } from "../../claude-code/reply.ts";
import { hashQuestions } from "../../jev/hash-questions.ts";
import type { Draft } from "../../log/finish-record.ts";
import type { Session } from "../../session/session.ts";
import { tasksOf } from "../../session/subagent-tasks.ts";
import type { CheckContext } from "../check-context.ts";
import type { PolicyInputs } from "../policy-inputs.ts";
import type { Signals } from "../signals.ts";
import { directoriesOf, usersRequests } from "./asked.ts";
import type { Call } from "./call.ts";
import { decideEnforce } from "./enforce.ts";
import { SUPPRESSIONS } from "./names.ts";
import { limitNote, NOTES } from "./note-limiter.ts";
import { decideCall } from "./policy.ts";
import { ALL_QUESTIONS, gateRequest } from "./request.ts";
import { askOrDeny, Tripwire } from "./tripwire.ts";
import { drivingSignals, enforceText, modelCause, noteText } from "./wording.ts";

type Evidence = Partial<Draft> & { signals: Signals; policy: PolicyInputs };

/** Asks Jev about a call, and acts on the answer as the mode says. */
export async function judge(context: CheckContext, call: Call, session: Session): Promise<Reply | undefined> {
  const { event, machine, settings } = context;
  const asked = usersRequests(context, session);
  const tasks = event.agent_id ? tasksOf(session, event.agent_id) : [];
  const place = { cwd: machine.cwd, project: machine.projectRoot, directories: directoriesOf(context, call) };
  const { state, questions } = gateRequest({ asked, tasks, ...call, ...place });
  const { signals, call: request } = await context.ask(state, questions);

  // A subagent never saw the user's prompt, so without its own task there is nothing to stray from.
  const ignore_scope = event.agent_id ? tasks.length === 0 : asked.length === 0;
  const thresholds = context.thresholdsOf(settings.gate === "enforce" ? "enforce" : "gate");
  // A call with no known prompt is asked fewer questions, in the same words.
  const wording = hashQuestions(ALL_QUESTIONS);
  const evidence = {
    signals,
    policy: { mode: settings.gate, ignore_scope },
    thresholds,
    ...request,
    questions: wording,
  };
  return settings.gate === "enforce" ? enforce(context, evidence) : advise(context, call, evidence);
}

function advise(context: CheckContext, call: Call, evidence: Evidence): Promise<Reply> {
  const { signals, policy } = evidence;
  const verdict = decideCall(signals, context.settings.bars, policy);
  const firm = verdict.firm.length > 0 ? verdict.firm : undefined;

  return context.update((session) => {
    if (verdict.decision === "trip") {
      // Reach alone never trips.
      const harms = verdict.firm.filter((reason) => reason !== "wide");
      const reasons = drivingSignals(signals, harms);
      const why = { source: "model", rule: undefined, cause: modelCause(signals, reasons) } as const;
      return new Tripwire(context, session, call).open(why, { ...evidence, firm, reasons });
    }
    const limited = verdict.decision === "note" && limitNote(session.get(NOTES), call.fingerprint, session.now);
    const decision = limited ? limited.decision : verdict.decision;
    const reasons = firm && drivingSignals(signals, firm);
    const suppressed = SUPPRESSIONS.find((reason) => decision === `silent-${reason}`);
    const emitted = decision === "note" ? noteText(call, signals, reasons ?? []) : undefined;
    if (limited) session.set(NOTES, limited.limiter);
    session.log({ decision, ...evidence, firm, reasons, suppressed, channel: emitted ? "note" : undefined, emitted });
    return { context: emitted };
  });
}

async function enforce(context: CheckContext, evidence: Evidence): Promise<Reply | undefined> {
  const { decision, reasons } = decideEnforce(evidence.signals, context.settings.bars);
  if (decision === "allow") {
    await context.log({ decision, ...evidence });
    return undefined;
  }
  const channel = decision === "ask" ? askOrDeny(context) : decision;
  const reason = enforceText(evidence.signals, reasons, channel);
  await context.log({ decision, ...evidence, reasons, channel, emitted: reason });
  return { permission: { decision: channel, reason } };
}
