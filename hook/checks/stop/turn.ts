import type { HookEvent } from "../../claude-code/hook-event.ts";
import type { JsonObject } from "../../json.ts";
import { isSubstantial, PROMPTS, TURN_PROMPT } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import { tasksOf } from "../../session/subagent-tasks.ts";
import { type CheckResult, LEDGER } from "../verification/ledger.ts";
import { DIGEST } from "./digest.ts";

export interface Turn {
  /** What Jev is shown besides the final message. Each part has a limit of its own, so none can crowd out another. */
  state: JsonObject;
  /** The request, for the log. */
  summary: string;
  checks: CheckResult[];
}

/** What the stopping agent was asked and what it did, or `undefined` when it is not known what it was asked. */
export function readTurn(session: Session, { hook_event_name, agent_id }: HookEvent): Turn | undefined {
  const isSubagent = hook_event_name === "SubagentStop";
  const [request, rival] = isSubagent ? tasksOf(session, agent_id ?? "") : [session.get(TURN_PROMPT)];
  if (!request || rival !== undefined) return undefined;

  // The main agent answers for its subagents' work too.
  const isOwn = ({ agent }: { agent?: string }): boolean => !isSubagent || agent === agent_id;
  const steps = session
    .get(DIGEST)
    .filter(isOwn)
    .map(({ agent: _, minor: __, ...step }) => step);
  const earlier = isSubagent ? [] : session.get(PROMPTS).filter((prompt) => prompt !== request);
  const referredTo = isSubstantial(request) ? undefined : earlier.findLast(isSubstantial);
  return {
    state: { earlier_requests: earlier, request, steps },
    summary: referredTo ? `${request} (after: ${referredTo})` : request,
    checks: session.get(LEDGER).filter(isOwn),
  };
}
