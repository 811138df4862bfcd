// Patterns for whole tool names, as routes and Claude Code's matchers take them.

export const SHELL_TOOLS = ["Bash", "PowerShell"];
export const EDITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
export const READING_TOOLS = ["Read", "Grep", "Glob"];
export const WEB_TOOLS = ["WebFetch", "WebSearch"];
export const AGENT_TOOLS = ["Agent", "Task"];
export const DIALOG_TOOLS = ["AskUserQuestion", "ExitPlanMode"];
export const SCHEDULING_TOOLS = ["CronCreate", "ScheduleWakeup"];
export const RESOURCE_TOOL = "ReadMcpResourceTool";
export const MCP_TOOLS = ["mcp__.*"];
export const GATED_TOOLS = [...SHELL_TOOLS, ...EDITING_TOOLS, ...MCP_TOOLS];
export const WORKING_TOOLS = [...GATED_TOOLS, ...WEB_TOOLS, ...READING_TOOLS];

/** What an Agent call starts when it names no type. */
export const DEFAULT_AGENT_TYPE = "general-purpose";

export const isEditingTool = (tool: string): boolean => EDITING_TOOLS.includes(tool);

/** Without a regular expression, which every process would have to compile. A pattern's only wildcard is a last `.*`. */
export function isTool(pattern: string, tool: string): boolean {
  return pattern.endsWith(".*") ? tool.startsWith(pattern.slice(0, -2)) : tool === pattern;
}
