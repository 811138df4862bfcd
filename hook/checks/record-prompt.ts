import { afterPrompt } from "../policy/note-limiter.ts";
import { NOTES } from "../session/notes.ts";
import { isOwnCommand, isUserPrompt, keptText, PROMPTS, withPrompt } from "../session/prompts.ts";
import { slot } from "../session/session.ts";
import { optional, text } from "../session/shape.ts";
import type { CheckRun } from "./check-context.ts";

const PROMPT_ID = slot({ name: "prompt-id", lasts: "turn", shape: optional(text), initial: undefined });

/** Starts a turn, and keeps the prompt so that later checks know what was asked for. Its text is never logged. */
export const recordPrompt: CheckRun = async (context) => {
  const { prompt = "", prompt_id } = context.event;
  if (!isUserPrompt(prompt)) return undefined;
  const kept = keptText(prompt);
  return context.update((session) => {
    const prompts = session.get(PROMPTS);
    const deliveredTwice = prompt_id !== undefined && session.get(PROMPT_ID) === prompt_id && prompts.at(-1) === kept;
    if (deliveredTwice) return undefined;
    session.startTurn();
    session.set(PROMPT_ID, prompt_id);
    if (kept && !isOwnCommand(kept)) session.set(PROMPTS, withPrompt(prompts, kept));
    session.set(NOTES, afterPrompt(session.get(NOTES)));
    session.log({ decision: "prompt" });
    return undefined;
  });
};
