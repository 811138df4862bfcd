import type { Json, JsonObject } from "../json.ts";

export const EVENT_NAMES = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "SubagentStart",
  "SubagentStop",
  "Stop",
] as const;

export type EventName = (typeof EVENT_NAMES)[number];

/** The payload fields that checks read, by kind. An `mcp_tool` hook is handed only the fields that it names. */
export const FIELD_KINDS = {
  session_id: "name",
  prompt_id: "name",
  transcript_path: "text",
  source: "name",
  cwd: "text",
  permission_mode: "name",
  agent_id: "name",
  agent_type: "name",
  prompt: "text",
  tool_name: "name",
  tool_use_id: "name",
  tool_input: "object",
  tool_response: "json",
  error: "text",
  is_interrupt: "flag",
  stop_hook_active: "flag",
  last_assistant_message: "text",
  background_tasks: "list",
  session_crons: "list",
} as const;

export type FieldName = keyof typeof FIELD_KINDS;

interface KindTypes {
  name: string;
  text: string;
  flag: boolean;
  object: JsonObject;
  list: readonly Json[];
  json: Json;
}

/** Claude Code's payload, the same from either host. A field that was missing, empty or of the wrong type is absent. */
export type HookEvent = { hook_event_name: EventName } & {
  [Field in FieldName]?: KindTypes[(typeof FIELD_KINDS)[Field]];
};

const COMMON = ["session_id", "prompt_id", "cwd", "permission_mode", "agent_id", "agent_type"] as const;
const TOOL = [...COMMON, "tool_name", "tool_use_id", "tool_input"] as const;
const STOP = [...COMMON, "stop_hook_active", "last_assistant_message", "background_tasks", "session_crons"] as const;

export const EVENT_FIELDS: Record<EventName, readonly FieldName[]> = {
  SessionStart: [...COMMON, "transcript_path", "source"],
  UserPromptSubmit: [...COMMON, "transcript_path", "source", "prompt"],
  PreToolUse: [...TOOL, "transcript_path"],
  PostToolUse: [...TOOL, "tool_response"],
  PostToolUseFailure: [...TOOL, "error", "is_interrupt"],
  SubagentStart: COMMON,
  SubagentStop: STOP,
  Stop: [...STOP, "transcript_path"],
};

/** The MCP tool through which hooks reach the resident server. It is in no tool list, so the model never learns of it. */
export const HOOK_TOOL = "hook";

/** With it, `hook.cjs Stop` only looks whether the server got the same event. */
export const WATCH_FLAG = "--watch-server";

/** Several checks follow each tool call, and they share the work of parsing and masking it. */
export function oncePerEvent<T, Rest extends unknown[]>(read: (event: HookEvent, ...rest: Rest) => T): typeof read {
  const known = new WeakMap<HookEvent, T>();
  return (event, ...rest) => {
    if (!known.has(event)) known.set(event, read(event, ...rest));
    return known.get(event) as T;
  };
}
