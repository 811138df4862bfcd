import { isObject, objectIn } from "../../json.ts";
import { hashOf } from "../../redact/known-values.ts";
import { keptText, SCHEDULED } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import type { CheckContext, CheckRun } from "../check-context.ts";

const KEPT = 50;
/** Claude Code puts its own text in place of a stand-in such as `<<autonomous-loop>>`. */
const LOOP_TEXT = /^# (?:Autonomous loop (?:check|tick)|\/loop tick)\b/;

export const recordSchedule: CheckRun = async (context) => {
  const prompt = context.event.tool_input?.prompt;
  if (typeof prompt !== "string") return undefined;
  const digest = digestOf(keptText(prompt));
  return context.update((session) => {
    session.set(SCHEDULED, [...session.get(SCHEDULED).filter((other) => other !== digest), digest].slice(-KEPT));
    return undefined;
  });
};

/** Whether this event's prompt, kept as `request`, was fired by a timer. */
export function isScheduled(context: CheckContext, session: Session, request: string): boolean {
  if (context.event.source?.endsWith("_wakeup")) return true;
  const digest = digestOf(request);
  if (LOOP_TEXT.test(request) || session.get(SCHEDULED).includes(digest)) return true;
  return context.beforeMasking("durable", () => durablePrompts(context).map(digestOf).includes(digest));
}

/** These outlast the session that scheduled them. */
function durablePrompts(context: CheckContext): string[] {
  const tasks = objectIn(context.readFile(`${context.machine.projectRoot}/.claude/scheduled_tasks.json`))?.tasks;
  const prompts = Array.isArray(tasks) ? tasks.filter(isObject).map(({ prompt }) => prompt) : [];
  return prompts.filter((prompt) => typeof prompt === "string").map((prompt) => keptText(prompt));
}

/** Of the whole text, since the user may repeat a timer's words and add to them. Every event reads it, so it is short. */
const digestOf = (request: string): string => `${hashOf(request.replace(/\s+/g, " "), 31) >>> 0}`;
