import type { Json, JsonObject } from "../json.ts";
import type { EventName } from "./hook-event.ts";

/** What a check has to say. Nothing here can grant permission, because a classifier can be talked into things. */
export interface Reply {
  /** PreToolUse: stop the call, or put it to the user. */
  permission?: { decision: "deny" | "ask"; reason: string };
  /** Text for Claude. It starts with `[jev]` and states facts, since commands set off Claude's injection defences. */
  context?: string;
  /** Text for the user. Claude does not see it. */
  message?: string;
  /** Stop and SubagentStop: why the turn goes on. */
  block?: string;
  /** PostToolUse: what Claude reads instead of the result, in the tool's own response shape. */
  output?: Json;
}

/** Deny wins over ask, and every text is kept, in check order. */
export function mergeReplies(replies: readonly (Reply | undefined)[]): Reply {
  if (!replies.some(Boolean)) return {};
  const joined = (pick: (reply: Reply) => string | undefined): string | undefined =>
    [...new Set(replies.flatMap((reply) => (reply && pick(reply)) || []))].join("\n") || undefined;
  const reason = joined((reply) => reply.permission?.reason);
  const denied = replies.some((reply) => reply?.permission?.decision === "deny");
  return {
    permission: reason ? { decision: denied ? "deny" : "ask", reason } : undefined,
    context: joined((reply) => reply.context),
    message: joined((reply) => reply.message),
    block: joined((reply) => reply.block),
    output: replies.find((reply) => reply?.output !== undefined)?.output,
  };
}

/** The reply in Claude Code's protocol: one JSON object, or "" when there is nothing to say. */
export function replyText(event: EventName, reply: Reply): string {
  const specific: JsonObject = {
    permissionDecision: reply.permission?.decision,
    permissionDecisionReason: reply.permission?.reason,
    additionalContext: reply.context,
    updatedToolOutput: reply.output,
  };
  const isSpecific = Object.values(specific).some((value) => value !== undefined);
  const text = JSON.stringify({
    decision: reply.block && "block",
    reason: reply.block,
    systemMessage: reply.message,
    hookSpecificOutput: isSpecific ? { hookEventName: event, ...specific } : undefined,
  });
  return text === "{}" ? "" : text;
}
