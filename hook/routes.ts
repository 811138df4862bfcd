import type { CheckRun } from "./checks/check-context.ts";
import type { EventName, HookEvent } from "./event/hook-event.ts";
import type { Check } from "./log/vocabulary.ts";
import type { Settings } from "./options/settings.ts";

export interface Route {
  /** The name under which it logs. */
  check: Check;
  /** Its events. A tool event comes with patterns for whole tool names, such as `mcp__.*`. */
  on: Partial<Record<EventName, true | readonly string[]>>;
  enabled?(settings: Settings): boolean;
  /** A dynamic import, so that a check costs nothing until it runs. */
  load(): Promise<CheckRun>;
}

const GATED_TOOLS = ["Bash", "PowerShell", "Write", "Edit", "MultiEdit", "NotebookEdit", "mcp__.*"];
const AGENT_TOOLS = ["Agent", "Task"];

const gateIsOn = (settings: Settings): boolean => settings.gate !== "off";

/** Checks run side by side and are heard in this order. `npm run bundle` writes the plugin's hooks.json from it. */
export const ROUTES: readonly Route[] = [
  {
    check: "gate",
    on: { SessionStart: true },
    load: async () => (await import("./checks/session-start.ts")).sessionStart,
  },
  {
    check: "prompt",
    on: { UserPromptSubmit: true },
    load: async () => (await import("./checks/record-prompt.ts")).recordPrompt,
  },
  {
    check: "gate",
    on: { PreToolUse: AGENT_TOOLS, SubagentStart: true, PostToolUse: AGENT_TOOLS, PostToolUseFailure: AGENT_TOOLS },
    load: async () => (await import("./checks/track-subagents.ts")).trackSubagents,
  },
  {
    check: "gate",
    on: { PreToolUse: GATED_TOOLS },
    enabled: gateIsOn,
    load: async () => (await import("./checks/gate/gate.ts")).gate,
  },
  {
    check: "gate",
    on: { PostToolUse: GATED_TOOLS, PostToolUseFailure: GATED_TOOLS },
    enabled: gateIsOn,
    load: async () => (await import("./checks/gate/outcome.ts")).gateOutcome,
  },
];

export function toolMatcher(tools: readonly string[]): string {
  return `^(${tools.join("|")})$`;
}

export function takes(route: Route, event: HookEvent, settings: Settings): boolean {
  const tools = route.on[event.hook_event_name];
  if (!tools || route.enabled?.(settings) === false) return false;
  return tools === true || new RegExp(toolMatcher(tools)).test(event.tool_name ?? "");
}
