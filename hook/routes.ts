import type { CheckRun } from "./checks/check-context.ts";
import type { EventName, HookEvent } from "./claude-code/hook-event.ts";
import {
  AGENT_TOOLS,
  EDITING_TOOLS,
  MCP_TOOLS,
  READING_TOOLS,
  SHELL_TOOLS,
  WEB_TOOLS,
} from "./claude-code/tool-names.ts";
import type { Settings } from "./options/settings.ts";
import type { Check } from "./vocabulary.ts";

export interface Route {
  /** The name under which it logs. */
  check: Check;
  /** Its events. A tool event comes with patterns for whole tool names, such as `mcp__.*`. */
  on: Partial<Record<EventName, true | readonly string[]>>;
  enabled?(settings: Settings): boolean;
  /** A dynamic import, so that a check costs nothing until it runs. */
  load(): Promise<CheckRun>;
}

const GATED_TOOLS = [...SHELL_TOOLS, ...EDITING_TOOLS, ...MCP_TOOLS];
const WORKING_TOOLS = [...GATED_TOOLS, ...WEB_TOOLS, ...READING_TOOLS];

const after = (tools: readonly string[]): Route["on"] => ({ PostToolUse: tools, PostToolUseFailure: tools });

const gateIsOn = (settings: Settings): boolean => settings.gate !== "off";

/** Checks run side by side and are heard in this order. `npm run bundle` writes the plugin's hooks.json from it. */
export const ROUTES: readonly Route[] = [
  {
    check: "gate",
    on: { SessionStart: true },
    load: async () => (await import("./checks/gate/session-start.ts")).sessionStart,
  },
  {
    check: "prompt",
    on: { UserPromptSubmit: true },
    load: async () => (await import("./checks/prompt/record-prompt.ts")).recordPrompt,
  },
  {
    check: "gate",
    on: { PreToolUse: AGENT_TOOLS, SubagentStart: true, ...after(AGENT_TOOLS) },
    load: async () => (await import("./checks/gate/track-subagents.ts")).trackSubagents,
  },
  {
    check: "gate",
    on: { PreToolUse: GATED_TOOLS },
    enabled: gateIsOn,
    load: async () => (await import("./checks/gate/run.ts")).gate,
  },
  {
    check: "gate",
    on: after(GATED_TOOLS),
    enabled: gateIsOn,
    load: async () => (await import("./checks/gate/outcome.ts")).gateOutcome,
  },
  {
    check: "screen",
    on: after([...WEB_TOOLS, ...MCP_TOOLS]),
    enabled: (settings) => settings.screen_results,
    load: async () => (await import("./checks/screen/run.ts")).screen,
  },
  {
    check: "verification",
    on: after([...SHELL_TOOLS, ...EDITING_TOOLS]),
    load: async () => (await import("./checks/verification/run.ts")).recordVerification,
  },
  {
    check: "notice",
    on: after(SHELL_TOOLS),
    enabled: (settings) => settings.failure_notice,
    load: async () => (await import("./checks/notice/run.ts")).notice,
  },
  {
    check: "progress",
    on: after(WORKING_TOOLS),
    load: async () => (await import("./checks/progress/run.ts")).countRepeats,
  },
  {
    check: "stop",
    on: after(WORKING_TOOLS),
    enabled: (settings) => settings.stop_check,
    load: async () => (await import("./checks/stop/record-step.ts")).recordStep,
  },
  {
    check: "stop",
    on: { Stop: true, SubagentStop: true },
    enabled: (settings) => settings.stop_check,
    load: async () => (await import("./checks/stop/run.ts")).stop,
  },
  {
    check: "prompt",
    on: { UserPromptSubmit: true },
    enabled: (settings) => settings.route_prompts,
    load: async () => (await import("./checks/prompt/run.ts")).classifyPrompt,
  },
  {
    check: "context",
    on: { UserPromptSubmit: true },
    load: async () => (await import("./checks/hints/run.ts")).hints,
  },
  {
    check: "filter",
    on: { PostToolUse: ["Bash", ...READING_TOOLS, ...MCP_TOOLS] },
    enabled: (settings) => settings.filter,
    load: async () => (await import("./checks/filter/run.ts")).filter,
  },
  {
    check: "filter",
    on: { PreToolUse: EDITING_TOOLS },
    enabled: (settings) => settings.filter,
    load: async () => (await import("./checks/filter/guard-edit.ts")).guardEdit,
  },
];

export function toolMatcher(tools: readonly string[]): string {
  return `^(${tools.join("|")})$`;
}

const patterns = new WeakMap<readonly string[], RegExp>();

export function takes(route: Route, event: HookEvent, settings: Settings): boolean {
  const tools = route.on[event.hook_event_name];
  if (!tools || route.enabled?.(settings) === false) return false;
  if (tools === true) return true;
  const pattern = patterns.get(tools) ?? new RegExp(toolMatcher(tools));
  patterns.set(tools, pattern);
  return pattern.test(event.tool_name ?? "");
}
