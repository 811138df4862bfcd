import { afterFailure, afterTool, beforeBash, beforeTool } from "./hook-hosts.ts";

export const REQUEST = "Fix the rounding of the cart total and get the tests to pass";

export const ran = (command, stdout = "", response = {}, more = {}) =>
  afterTool(beforeBash(command, more), { stdout, stderr: "", interrupted: false, ...response });

export const failed = (command, output = "1 failed", more = {}) =>
  afterFailure(beforeBash(command, more), `Exit code 1\n${output}`);

export const fetched = (result, tool = "mcp__wiki__get_page") =>
  afterTool(beforeTool(tool, { page: "Home" }), typeof result === "string" ? [{ type: "text", text: result }] : result);

export const edited = (file_path, new_string = "b", more = {}) =>
  afterTool(beforeTool("Edit", { file_path, old_string: "a", new_string }, more));

/** A Read of `content`, or of the lines of it that `range` asks for. */
export function read(file_path, content, range = {}, more = {}) {
  const all = content.split("\n");
  const { offset: startLine = 1, limit = all.length } = range;
  const lines = all.slice(startLine - 1, startLine - 1 + limit);
  const file = {
    filePath: file_path,
    content: lines.join("\n"),
    numLines: lines.length,
    startLine,
    totalLines: all.length,
  };
  return afterTool(beforeTool("Read", { file_path, ...range }, more), { type: "text", file });
}

export const ending = (
  last_assistant_message = "I changed the rounding, and the tax part is still to do.",
  more = {},
) => ({
  hook_event_name: "Stop",
  last_assistant_message,
  ...more,
});

/** The events with which a subagent comes to have this task. */
export const startOfSubagent = (agent_id, task) => [
  beforeTool("Agent", { prompt: task }, { tool_use_id: `launch-${agent_id}` }),
  { hook_event_name: "SubagentStart", agent_id, agent_type: "general-purpose" },
];

export const endOfSubagent = (agent_id, more = {}) =>
  ending(undefined, { hook_event_name: "SubagentStop", agent_id, agent_type: "general-purpose", ...more });

/** Sends events in turn, and gives what each reply tells. */
export async function play(rig, ...events) {
  const replies = [];
  for (const event of events.flat()) replies.push(await rig.send(event));
  return replies;
}
