import type { HookEvent } from "../../claude-code/hook-event.ts";
import { DEFAULT_AGENT_TYPE } from "../../claude-code/tool-names.ts";
import { isObject } from "../../json.ts";
import { keptText } from "../../session/prompts.ts";
import { SUBAGENT_TASKS, type SubagentTask } from "../../session/subagent-tasks.ts";
import type { CheckRun } from "../check-context.ts";

const KEPT_TASKS = 20;

/**
 * Works out which task each subagent was given, since it never saw the user's prompt. The call that starts one has the
 * task, SubagentStart has the agent's id and type, and only the call's result has both.
 */
export const trackSubagents: CheckRun = (context) =>
  context.update((session) => {
    session.set(SUBAGENT_TASKS, nextTasks(session.get(SUBAGENT_TASKS), context.event).slice(-KEPT_TASKS));
    return undefined;
  });

function nextTasks(tasks: SubagentTask[], event: HookEvent): SubagentTask[] {
  if (event.hook_event_name === "SubagentStart") return afterStart(tasks, event);
  const { prompt, subagent_type } = event.tool_input ?? {};
  const callId = event.tool_use_id ?? "";
  if (event.hook_event_name !== "PreToolUse") {
    const agent = isObject(event.tool_response) ? event.tool_response.agentId : undefined;
    return afterResult(tasks, callId, typeof agent === "string" ? agent : undefined);
  }
  if (typeof prompt !== "string") return tasks;
  const type = typeof subagent_type === "string" ? keptText(subagent_type) : DEFAULT_AGENT_TYPE;
  return [
    ...tasks,
    { callId, promptId: event.prompt_id ?? "", type, text: keptText(prompt), agents: [], waiting: true },
  ];
}

function afterStart(tasks: SubagentTask[], { agent_id, agent_type, prompt_id = "" }: HookEvent): SubagentTask[] {
  if (!agent_id || tasks.some((task) => task.agents.includes(agent_id))) return tasks;
  // A launch that was denied has no result, so its task would wait for ever if it could outlast its prompt.
  const candidates = tasks.filter((task) => task.waiting && task.promptId === prompt_id && task.type === agent_type);
  return tasks.map((task) =>
    candidates.includes(task)
      ? { ...task, agents: [...task.agents, agent_id].slice(-KEPT_TASKS), waiting: candidates.length > 1 }
      : task,
  );
}

function afterResult(tasks: SubagentTask[], callId: string, agent: string | undefined): SubagentTask[] {
  return tasks.map((task) =>
    task.callId === callId
      ? { ...task, agents: agent ? [agent] : task.agents, waiting: false }
      : { ...task, agents: task.agents.filter((other) => other !== agent) },
  );
}
