import { isObject, objectIn } from "../../json.ts";
import { keptText, SCHEDULED } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import type { CheckContext, CheckRun } from "../check-context.ts";

const KEPT = 50;
const KNOWN_BY = 120;
/** Claude Code puts its own text in place of a stand-in such as `<<autonomous-loop>>`. */
const LOOP_TEXT = /^# (?:Autonomous loop (?:check|tick)|\/loop tick)\b/;

export const recordSchedule: CheckRun = async (context) => {
  const prompt = context.event.tool_input?.prompt;
  if (typeof prompt !== "string") return undefined;
  const start = startOf(keptText(prompt));
  return context.update((session) => {
    session.set(SCHEDULED, [...session.get(SCHEDULED).filter((other) => other !== start), start].slice(-KEPT));
    return undefined;
  });
};

/** Whether this event's prompt, kept as `request`, was fired by a timer. */
export function isScheduled(context: CheckContext, session: Session, request: string): boolean {
  if (context.event.source?.endsWith("_wakeup")) return true;
  if (LOOP_TEXT.test(request) || session.get(SCHEDULED).includes(startOf(request))) return true;
  return context.beforeMasking("durable", () => durablePrompts(context).map(startOf).includes(startOf(request)));
}

/** These outlast the session that scheduled them. */
function durablePrompts(context: CheckContext): string[] {
  const tasks = objectIn(context.readFile(`${context.machine.projectRoot}/.claude/scheduled_tasks.json`))?.tasks;
  const prompts = Array.isArray(tasks) ? tasks.filter(isObject).map(({ prompt }) => prompt) : [];
  return prompts.filter((prompt) => typeof prompt === "string").map((prompt) => keptText(prompt));
}

const startOf = (request: string): string => request.slice(0, KNOWN_BY).toWellFormed();
