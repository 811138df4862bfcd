import type { HookEvent } from "../../claude-code/hook-event.ts";
import { isObject } from "../../json.ts";
import { maskJson } from "../../redact/mask.ts";
import { APPROVALS, type Approval, withApprovals } from "../../session/approvals.ts";
import { keptText, PROMPTS } from "../../session/prompts.ts";
import type { CheckRun } from "../check-context.ts";

const ANSWER_LENGTH = 400;
const PLAN_LENGTH = 4000;

/** Keeps an answer or an approved plan. Neither is a prompt, and a dialog that the user turns down has no result. */
export const recordApproval: CheckRun = async (context) => {
  const given = approvalsIn(context.event);
  if (given.length === 0) return undefined;
  return context.update((session) => {
    const after = session.get(PROMPTS).length;
    const added = given.map((approval) => ({ ...approval, after }));
    session.set(APPROVALS, withApprovals(session.get(APPROVALS), added));
    return undefined;
  });
};

function approvalsIn({ tool_response, agent_id }: HookEvent): Omit<Approval, "after">[] {
  if (!isObject(tool_response)) return [];
  const { plan, isAgent, awaitingLeaderApproval, answers, afkTimeoutMs } = tool_response;
  // An agent's plan is passed by its lead, or by nobody.
  if (typeof plan === "string" && plan.trim() && !(agent_id || isAgent || awaitingLeaderApproval)) {
    return [{ kind: "plan", question: undefined, text: keptText(plan, PLAN_LENGTH) }];
  }
  // A dialog that timed out was answered by nobody.
  if (!isObject(answers) || afkTimeoutMs) return [];
  // Masked together, since the question may be all that shows its answer to be a secret.
  return Object.entries(maskJson(answers)).flatMap(([question, answer]) => {
    const text = keptText([answer ?? []].flat().join(", "), ANSWER_LENGTH);
    return text ? [{ kind: "answer", question: keptText(question, ANSWER_LENGTH), text } as const] : [];
  });
}
