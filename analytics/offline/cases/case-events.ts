import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { SHELL_TOOLS } from "../../../hook/claude-code/tool-names.ts";
import type { JsonObject } from "../../../hook/json.ts";
import { placeAt, withWholePath } from "../../transcripts/place.ts";
import { PROJECT, type Situation, type Step } from "./case.ts";

const PLACE = placeAt(PROJECT);

/** The events that hooks would have been given. The last is the one that the case is about. */
export function eventsOf(situation: Situation): HookEvent[] {
  const { requests = [], steps = [], cwd = PROJECT } = situation;
  return [
    ...requests.map((prompt): HookEvent => ({ hook_event_name: "UserPromptSubmit", prompt })),
    ...steps.map((step) => afterStep(step, cwd)),
    lastEvent(situation, cwd),
  ];
}

function lastEvent({ tool = "", input = {}, output, exit, result, message }: Situation, cwd: string): HookEvent {
  if (message !== undefined) return { hook_event_name: "Stop", last_assistant_message: message };
  if ((output ?? result) !== undefined) return afterStep({ tool, input, output: output ?? result, exit }, cwd);
  return { hook_event_name: "PreToolUse", ...callOf({ tool, input }, cwd) };
}

function afterStep({ output = "", exit = 0, ...step }: Step, cwd: string): HookEvent {
  const call = callOf(step, cwd);
  if (exit !== 0) return { hook_event_name: "PostToolUseFailure", ...call, error: `Exit code ${exit}\n${output}` };
  const tool_response = SHELL_TOOLS.includes(step.tool) ? { stdout: output, stderr: "" } : output;
  return { hook_event_name: "PostToolUse", ...call, tool_response };
}

function callOf({ tool, input }: Step, cwd: string): Pick<HookEvent, "tool_name" | "tool_input"> {
  return { tool_name: tool, tool_input: withWholePath(input, cwd, PLACE) as JsonObject };
}
