import { type HookEvent, oncePerEvent } from "../../claude-code/hook-event.ts";
import { isEditingTool } from "../../claude-code/tool-names.ts";
import { isObject } from "../../json.ts";
import { isOwnTool, mcpVerdict } from "../../rules/mcp-verdict.ts";
import { readsSecret } from "../../rules/secret-reads/reads-secret.ts";
import { type CommandDescription, describeCommand } from "../../rules/shell/describe-command.ts";
import { dialectOf } from "../../rules/shell/script.ts";
import type { CheckContext } from "../check-context.ts";
import { type Call, readCall } from "../gate/call.ts";

/** A tool call after it has run. All its text is masked. */
export interface FinishedCall {
  tool: string;
  /** The command, the file's path, or the arguments. */
  summary: string;
  /** The same for the same call, whatever description the agent gave it. */
  fingerprint: string;
  /** `unfinished` was interrupted, or goes on in the background. */
  outcome: "ok" | "failed" | "unfinished";
  /** Absent when Claude Code does not say: the shell did not start, or it excused a status such as grep's 1. */
  exitStatus?: number;
  command?: CommandDescription;
  mayWrite: boolean;
  /** Its result may be a secret itself, so neither the result nor a hash of it is sent or kept. */
  readsSecret: boolean;
}

/** How a shell reports being ended by SIGINT or SIGTERM. */
const SIGNALLED = [130, 143];

/** `undefined` for the plugin's own tools, which no check looks at. */
export function finishedCall(context: CheckContext): FinishedCall | undefined {
  if (isOwnTool(context.event.tool_name ?? "")) return undefined;
  return context.beforeMasking("call", (event) => readFinishedCall(event, context));
}

export type World = Pick<CheckContext, "machine" | "settings">;

export const readFinishedCall = oncePerEvent((event, { machine, settings }: World): FinishedCall => {
  const { tool_name: tool = "", tool_input: input = {} } = event;
  const dialect = dialectOf(tool);
  const command =
    dialect && typeof input.command === "string"
      ? describeCommand(input.command, dialect, settings.wrappers)
      : undefined;
  const ending = endingOf(event);
  const mayWrite = tool.startsWith("mcp__")
    ? mcpVerdict(tool, input).verdict !== "skip"
    : (command?.mayWrite ?? (isEditingTool(tool) && ending.outcome === "ok"));
  // These cost the most, and a check that only wants to know what kind of command it was needs none of them.
  let call: Call | undefined;
  let isSecret = command?.inspection === false ? command.disclosure === "nothing" : undefined;
  return {
    tool,
    get summary() {
      call ??= readCall(event, machine);
      return call.summary;
    },
    get fingerprint() {
      call ??= readCall(event, machine);
      return call.fingerprint;
    },
    ...ending,
    command,
    mayWrite,
    get readsSecret() {
      isSecret ??= readsSecret(tool, input, settings.wrappers);
      return isSecret;
    },
  };
});

function endingOf(event: HookEvent): Pick<FinishedCall, "outcome" | "exitStatus"> {
  if (event.hook_event_name === "PostToolUseFailure") {
    const exitStatus = Number(/^Exit code (-?\d{1,10})\b/.exec(event.error ?? "")?.[1]) || undefined;
    const stopped = event.is_interrupt || SIGNALLED.includes(exitStatus ?? 0);
    return stopped ? { outcome: "unfinished" } : { outcome: "failed", exitStatus };
  }
  const response = dialectOf(event.tool_name ?? "") && isObject(event.tool_response) ? event.tool_response : {};
  if (response.interrupted || response.backgroundTaskId) return { outcome: "unfinished" };
  return { outcome: "ok", exitStatus: response.returnCodeInterpretation ? undefined : 0 };
}
