import { hash } from "node:crypto";
import type { HookEvent } from "../../claude-code/hook-event.ts";
import { slot } from "../../session/session.ts";
import { fields, list, number, text } from "../../session/shape.ts";
import type { CheckContext, CheckRun } from "../check-context.ts";
import { finishedCall } from "../result/finished-call.ts";
import { resultText } from "../result/result-text.ts";

const STUCK_AT = 3;
const MOST_CALLS = 32;

/** Since the last write. The user may change anything between prompts, so it lasts one turn. */
const REPEATS = slot({
  name: "repeats",
  lasts: "turn",
  shape: list(fields({ call: text, result: text, count: number })),
  initial: [],
});

/** Logs a call that has given the same result three times or more, with nothing written in between. */
export const countRepeats: CheckRun = async (context) => {
  const finished = finishedCall(context);
  if (!finished) return undefined;
  const { fingerprint, summary, outcome, mayWrite, readsSecret } = finished;
  const call = `${fingerprint}${context.event.agent_id ?? ""}`;
  const result =
    outcome === "unfinished" || readsSecret
      ? undefined
      : context.beforeMasking("result", (event) => hashResult(event, context));

  return context.update((session) => {
    const before = session.get(REPEATS);
    const count = 1 + (before.find((seen) => seen.call === call && seen.result === result)?.count ?? 0);
    // A call that may write clears the others, but not itself: running one script over and over is the usual loop.
    const others = mayWrite ? [] : before.filter((seen) => seen.call !== call);
    session.set(REPEATS, result ? [...others, { call, result, count }].slice(-MOST_CALLS) : others);
    if (count >= STUCK_AT) session.log({ decision: "no-progress", subject: summary, fingerprint });
    return undefined;
  });
};

/** `undefined` when two results with the same text may still differ. */
function hashResult(event: HookEvent, context: CheckContext): string | undefined {
  const { text, hasMedia } = resultText(event);
  return hasMedia ? undefined : context.keyed(hash("sha256", event.hook_event_name + text).slice(0, 12));
}
