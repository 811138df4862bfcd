import { isUserPrompt, PROMPTS, requestIn, TURN_PROMPT, withPrompt } from "../../session/prompts.ts";
import { slot } from "../../session/session.ts";
import { optional, text } from "../../session/shape.ts";
import type { CheckRun } from "../check-context.ts";
import { afterPrompt, NOTES } from "../gate/note-limiter.ts";

const PROMPT_ID = slot({ name: "prompt-id", lasts: "turn", shape: optional(text), initial: undefined });

/** Starts a turn, and keeps the prompt so that later checks know what was asked for. */
export const recordPrompt: CheckRun = async (context) => {
  const { prompt = "", prompt_id } = context.event;
  if (!isUserPrompt(prompt)) return undefined;
  const request = requestIn(prompt);
  return context.update((session) => {
    const deliveredTwice =
      prompt_id !== undefined && session.get(PROMPT_ID) === prompt_id && session.get(TURN_PROMPT) === request;
    if (deliveredTwice) return undefined;
    session.startTurn();
    session.set(PROMPT_ID, prompt_id);
    session.set(TURN_PROMPT, request);
    if (request) session.set(PROMPTS, withPrompt(session.get(PROMPTS), request));
    session.set(NOTES, afterPrompt(session.get(NOTES)));
    session.log({ decision: "prompt" });
    return undefined;
  });
};
