import { isSubstantial, PROMPTS, requestIn } from "../../session/prompts.ts";
import type { CheckRun } from "../check-context.ts";
import { decidePrompt } from "./policy.ts";
import { PROMPT_QUESTIONS } from "./questions.ts";
import { isScheduled } from "./scheduled.ts";
import { promptText } from "./wording.ts";

/** Tells Claude what kind of task a prompt is, and whether it is open to very different readings. */
export const classifyPrompt: CheckRun = async (context) => {
  const request = context.canAsk ? requestIn(context.event.prompt) : undefined;
  if (!request || !isSubstantial(request)) return undefined;
  context.about = { subject: request };

  const session = await context.read();
  if (isScheduled(context, session, request)) return undefined;
  // Without them every follow-up would look ambiguous.
  const earlier_requests = session.get(PROMPTS).filter((prompt) => prompt !== request);
  const { signals, call } = await context.ask({ earlier_requests, request }, PROMPT_QUESTIONS);
  const verdict = decidePrompt(signals, context.settings.bars);
  const emitted = promptText(signals, verdict);
  const reasons = verdict.ambiguous ? ["ambiguity_p_high"] : undefined;
  const thresholds = context.thresholdsOf("prompt");
  await context.log({ decision: verdict.decision, signals, thresholds, reasons, emitted, ...call });
  return { context: emitted };
};
