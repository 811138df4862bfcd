import { type Session, slot } from "./session.ts";
import { boolean, fields, list, type TypeOf, text } from "./shape.ts";

const TASK = fields({
  callId: text,
  promptId: text,
  type: text,
  text,
  /** The subagents that may be doing it. */
  agents: list(text),
  /** A subagent that starts now may be this task's. */
  waiting: boolean,
});

export type SubagentTask = TypeOf<typeof TASK>;

export const SUBAGENT_TASKS = slot({ name: "tasks", lasts: "session", shape: list(TASK), initial: [] });

/** One task when it is known, none when it was not seen, and several when subagents of one type started together. */
export function tasksOf(session: Session, agentId: string): string[] {
  return session
    .get(SUBAGENT_TASKS)
    .filter((task) => task.agents.includes(agentId))
    .map((task) => task.text);
}
