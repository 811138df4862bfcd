import { askAll } from "../ask-all.ts";
import type { CheckRun } from "../check-context.ts";
import { finishedCall } from "../result/finished-call.ts";
import { resultText } from "../result/result-text.ts";
import { chunksToScreen } from "./chunks.ts";
import { decideScreen } from "./policy.ts";
import { SCREEN_QUESTIONS } from "./questions.ts";
import { resourceTexts } from "./resources.ts";
import { flaggedTexts } from "./wording.ts";

/** "OK" and its kin have no room for an instruction. */
const SHORTEST = 20;

/** Warns Claude and the user of a web or MCP result that gives orders to an AI agent. It never blocks. */
export const screen: CheckRun = async (context) => {
  const call = context.canAsk ? finishedCall(context) : undefined;
  if (!call) return undefined;
  if (call.readsSecret) {
    await context.log({ decision: "withheld", subject: call.summary });
    return undefined;
  }
  const chunks = context.beforeMasking("chunks", (event) => {
    const text = [resultText(event).text, ...resourceTexts(context)].join("\n");
    return text.trim().length < SHORTEST ? [] : chunksToScreen(text);
  });
  if (chunks.length === 0) return undefined;
  context.about = { subject: call.summary };

  const requests = chunks.map((content) => ({ state: { content }, questions: SCREEN_QUESTIONS }));
  const { replies, requireAll } = await askAll(context, requests);
  const signals = { injection: Math.max(...replies.map((reply) => reply?.signals.injection ?? 0)) };
  const decision = decideScreen(signals, context.settings.bars);
  // One chunk is enough to flag a result, but it takes all of them to call it clean.
  if (decision === "clean" || replies.every((reply) => !reply)) requireAll();

  const reply = decision === "flagged" ? flaggedTexts(call.tool, signals) : undefined;
  await context.log({ decision, signals, thresholds: context.thresholdsOf("screen"), emitted: reply?.context });
  return reply;
};
