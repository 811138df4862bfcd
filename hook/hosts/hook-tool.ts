/** The MCP tool through which hooks reach the resident server. It is in no tool list, so the model never learns of it. */
export const HOOK_TOOL = "hook";
