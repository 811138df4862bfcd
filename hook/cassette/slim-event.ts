import type { HookEvent } from "../claude-code/hook-event.ts";
import { DIALOG_TOOLS, isEditingTool } from "../claude-code/tool-names.ts";
import { isObject, type Json } from "../json.ts";
import { mapTexts, textsIn } from "../redact/map-texts.ts";
import { isUserPrompt } from "../session/prompts.ts";
import type { SessionState } from "../session/session.ts";
import type { Sieve } from "./left-out.ts";

/** What Claude Code says of a call, as against what the call printed. */
const STATUS = /^(?:interrupted|backgroundTaskId|returnCodeInterpretation|isImage|agentId)$/;
/** What the user says in a dialog is kept like a prompt, for the requests of later events. */
const APPROVAL = /^(?:answers|afkTimeoutMs|plan|isAgent|awaitingLeaderApproval)$/;
const EDIT_TARGET = /^(?:file_path|notebook_path|cell_id|cell_type|edit_mode)$/;
/** An MCP tool's argument that is longer, or has several lines, is taken for a document. */
const LONGEST_ARGUMENT = 1000;

/** These hold prompts, commands and ids. Any other slot may quote a result. */
const PLAIN_SLOTS =
  /^(?:prompts?|prompt-id|approvals|scheduled|tasks|trips|awaited|notes|told|ledger|blocked|filtered)$/;

/** The event with what the user asked and what Claude called. All other text must have been in a request. */
export function slimEvent(event: HookEvent, keepsMessage: boolean, sieve: Sieve): HookEvent {
  const { prompt, tool_input, tool_response, error, last_assistant_message: message } = event;
  const { background_tasks, session_crons } = event;
  return {
    ...event,
    prompt:
      prompt === undefined || isUserPrompt(prompt)
        ? prompt
        : siftedAfter(/^[^<]*<[\w-]+(?:>|\s(?:source=)?)/, prompt, sieve),
    tool_input: mapTexts(tool_input, (text, name) => (isBody(event, text, name) ? sieve.sift(text) : text)),
    tool_response: slimResponse(event.tool_name ?? "", tool_response, sieve),
    error: error && siftedAfter(/^Exit code -?\d+\r?\n?/, error, sieve),
    last_assistant_message: message && (keepsMessage ? message : sieve.mark(message)),
    ...mapTexts({ background_tasks, session_crons }, sieve.sift),
  };
}

function siftedAfter(start: RegExp, text: string, sieve: Sieve): string {
  const kept = start.exec(text)?.[0] ?? "";
  return kept + sieve.sift(text.slice(kept.length));
}

function isBody({ tool_name = "" }: HookEvent, text: string, name: string): boolean {
  if (isEditingTool(tool_name)) return !EDIT_TARGET.test(name);
  return tool_name.startsWith("mcp__") && (text.length > LONGEST_ARGUMENT || text.includes("\n"));
}

/** Its names and numbers are content too, so its shape is kept only when a request used some of it. */
function slimResponse(tool: string, response: Json | undefined, sieve: Sieve): Json | undefined {
  if (DIALOG_TOOLS.includes(tool) && isObject(response)) {
    return Object.fromEntries(Object.entries(response).filter(([name]) => APPROVAL.test(name)));
  }
  if (textsIn(response).some((text) => text.trim() && sieve.isShown(text))) return mapTexts(response, sieve.sift);
  if (!isObject(response) || tool.startsWith("mcp__")) return undefined;
  const status = Object.entries(response).filter(([name, value]) => STATUS.test(name) && value);
  return status.length > 0 ? mapTexts(Object.fromEntries(status), sieve.sift) : undefined;
}

export function slimState(state: SessionState, sieve: Sieve): SessionState {
  const slim = (slots: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(slots).map(([name, value]) => [
        name,
        PLAIN_SLOTS.test(name) ? value : mapTexts(value, sieve.sift),
      ]),
    );
  return { ...state, session: slim(state.session), turn: slim(state.turn) };
}
