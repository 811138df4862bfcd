import { APPROVALS, amongPrompts } from "../../session/approvals.ts";
import { isUserPrompt, PROMPTS, requestIn, TURN_PROMPT, withPrompt } from "../../session/prompts.ts";
import { slot } from "../../session/session.ts";
import { optional, text } from "../../session/shape.ts";
import type { CheckRun } from "../check-context.ts";
import { afterPrompt, NOTES } from "../gate/note-limiter.ts";
import { isScheduled } from "./scheduled.ts";

const PROMPT_ID = slot({ name: "prompt-id", lasts: "turn", shape: optional(text), initial: undefined });

/** Starts a turn, and keeps the prompt so that later checks know what was asked for. */
export const recordPrompt: CheckRun = async (context) => {
  const { prompt = "", prompt_id, agent_id } = context.event;
  if (agent_id || !isUserPrompt(prompt)) return undefined;
  const request = requestIn(prompt);
  return context.update((session) => {
    const deliveredTwice =
      prompt_id !== undefined && session.get(PROMPT_ID) === prompt_id && session.get(TURN_PROMPT) === request;
    if (deliveredTwice) return undefined;
    session.startTurn();
    // A timer starts a turn too, whose ending answers no request of the user's.
    if (request && isScheduled(context, session, request)) return undefined;
    session.set(PROMPT_ID, prompt_id);
    session.set(TURN_PROMPT, request);
    if (request) {
      const [before, approvals] = [session.get(PROMPTS), session.get(APPROVALS)];
      session.set(PROMPTS, withPrompt(before, request));
      if (approvals.length > 0) session.set(APPROVALS, amongPrompts(approvals, before, session.get(PROMPTS)));
    }
    session.set(NOTES, afterPrompt(session.get(NOTES)));
    // A gate that is off logs nothing, so only this record can tell a report.
    session.log({ decision: "prompt", ...(context.settings.gate === "off" && { policy: { mode: "off" } }) });
    return undefined;
  });
};
