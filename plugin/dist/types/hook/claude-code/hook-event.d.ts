import type { Json, JsonObject } from "../json.js";
export declare const EVENT_NAMES: readonly ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "SubagentStart", "SubagentStop", "Stop"];
export type EventName = (typeof EVENT_NAMES)[number];
/** The payload fields that checks read, by kind. An `mcp_tool` hook is handed only the fields that it names. */
export declare const FIELD_KINDS: {
    readonly session_id: "name";
    readonly prompt_id: "name";
    readonly transcript_path: "text";
    readonly source: "name";
    readonly cwd: "text";
    readonly permission_mode: "name";
    readonly agent_id: "name";
    readonly agent_type: "name";
    readonly prompt: "text";
    readonly tool_name: "name";
    readonly tool_use_id: "name";
    readonly tool_input: "object";
    readonly tool_response: "json";
    readonly error: "text";
    readonly is_interrupt: "flag";
    readonly stop_hook_active: "flag";
    readonly last_assistant_message: "text";
    readonly background_tasks: "list";
    readonly session_crons: "list";
};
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
export type HookEvent = {
    hook_event_name: EventName;
} & {
    [Field in FieldName]?: KindTypes[(typeof FIELD_KINDS)[Field]];
};
export declare const EVENT_FIELDS: Record<EventName, readonly FieldName[]>;
/** The MCP tool through which hooks reach the resident server. It is in no tool list, so the model never learns of it. */
export declare const HOOK_TOOL = "hook";
/** With it, `hook.cjs Stop` only looks whether the server got the same event. */
export declare const WATCH_FLAG = "--watch-server";
/** Several checks follow each tool call, and they share the work of parsing and masking it. */
export declare function oncePerEvent<T, Rest extends unknown[]>(read: (event: HookEvent, ...rest: Rest) => T): typeof read;
export {};
